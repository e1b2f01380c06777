"""What a search offers beside its hits: filters, completions, spellings and related words."""
