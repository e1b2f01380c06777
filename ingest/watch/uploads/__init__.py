"""Files that people send through the browser: their names, saving them, and what becomes of them."""
