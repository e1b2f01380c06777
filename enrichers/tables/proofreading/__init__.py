"""Checks a scanned table against its ink: for words that OCR missed, and cells that look wrong."""
