"""hOCR, ALTO and PAGE files: what another program, or a person, has read on a scan."""
