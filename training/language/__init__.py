"""Word vectors and language models of an archive's own text."""
