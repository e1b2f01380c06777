"""What is shown of the matches: pages, snippets, facets, suggestions and exports."""
