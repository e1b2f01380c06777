"""Where a file itself says that it lies."""
