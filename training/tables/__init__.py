"""Trains the network that finds tables, and reads the public sets of tables."""
