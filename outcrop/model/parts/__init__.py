"""Plates and appendices: which report a file belongs to, and what it takes from that."""
