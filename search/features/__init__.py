"""Documents and boreholes as layers that a GIS reads page by page."""
