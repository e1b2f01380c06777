"""Index definitions as data files, and the rows that a document becomes."""
