"""Watches a folder, runs its files through the chain, and writes them to the index."""
