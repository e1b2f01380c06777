"""What an archive consists of, as plain typed objects and pure functions. Nothing here does I/O."""
