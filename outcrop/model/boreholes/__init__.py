"""What the core does with borehole logs: lithology, depth to rock, and corrections."""
