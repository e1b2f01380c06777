"""Signing in, a person's own account, and the admin's pages for all accounts."""
