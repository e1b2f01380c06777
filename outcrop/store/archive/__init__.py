"""What the archive holds: files, documents, records and corrections."""
