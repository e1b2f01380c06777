"""The built-in enrichers. Each is a plugin like any other."""
