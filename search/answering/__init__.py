"""Finds the page of a document, and the sentence on it, that answers a query."""
