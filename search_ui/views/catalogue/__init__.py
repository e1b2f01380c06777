"""The pages on which archivists import catalogues."""
