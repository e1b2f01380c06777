"""Runs queued documents through the chain, on local workers or a cluster."""
