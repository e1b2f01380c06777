"""The programs that Outcrop installs and runs for itself: OpenSearch, Tika and Tesseract."""
