"""SQLite files beside the store, with what can be made again."""
