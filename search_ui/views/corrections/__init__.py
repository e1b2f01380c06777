"""What archivists correct, review and undo."""
