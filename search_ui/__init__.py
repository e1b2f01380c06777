"""The Flask app: pages, JSON API, templates and static files."""
