"""Trains the quick networks of OCR, with PP-OCR as their teacher."""
