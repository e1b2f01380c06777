"""Long measurements. Each takes the folder of the public data as its argument."""
