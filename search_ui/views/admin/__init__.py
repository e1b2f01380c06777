"""The admin's pages: the index, the rules of folders, and the access log."""
