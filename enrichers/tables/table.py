"""Names the field of tables, for those who need it without the enricher."""

TABLES = "tables"
