"""Coordinates, sheets and frames, as documents print them."""
