"""A table as it is stored. Its shape is part of the plugin contract."""

from outcrop.enricher import UNSURE as UNSURE
from outcrop.enricher import Cell as Cell
from outcrop.enricher import Table as Table

TABLES = "tables"
