"""The admin's tools for the index: analyze, explain and compare."""
