"""Rebuilds the shipped figure models."""
