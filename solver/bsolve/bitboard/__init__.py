"""A board part-way through, as Python ints: its frame, the position, and the legal placements."""
