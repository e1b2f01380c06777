"""An archive's existing catalogue: reading it, and joining its records to files."""
