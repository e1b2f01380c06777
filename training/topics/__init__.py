"""Trains and scores topic models."""
