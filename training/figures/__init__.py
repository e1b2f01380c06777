"""Trains and scores the models that find figures and tell their types."""
