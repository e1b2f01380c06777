"""Pictures of pages: whole, in parts and in tiles."""
