"""Routes for programs: the JSON API and monitoring."""
