"""Follows the watched folder, and keeps reading and indexing going."""
