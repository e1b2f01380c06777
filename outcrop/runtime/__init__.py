"""What Outcrop runs on: processes, the cache, bundled services and neural networks."""
