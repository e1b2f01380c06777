"""Query parsing, retrieval, fusion and facets."""
