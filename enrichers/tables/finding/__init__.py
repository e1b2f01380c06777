"""Finds where tables stand, from the words and rules of a page."""
