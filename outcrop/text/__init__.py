"""Dates, words and delimited text as people write them."""
