"""The built-in readers, and opening a file with whichever reader takes it."""
