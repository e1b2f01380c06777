"""Place names: the gazetteer, the names in a text, and what they are used for."""
