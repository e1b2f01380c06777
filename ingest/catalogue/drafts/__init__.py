"""Catalogues that were uploaded, from their first preview to their import."""
