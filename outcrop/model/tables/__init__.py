"""Tables: their grid, how they run over pages, what is searched, and people's corrections."""
