"""From what someone typed to the engine's clauses."""
