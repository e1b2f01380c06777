"""The evidence for a site, and how it is weighed."""
