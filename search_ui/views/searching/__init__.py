"""What the pages that search share: wrong input, and the map."""
