"""Geometries and GIS files."""
