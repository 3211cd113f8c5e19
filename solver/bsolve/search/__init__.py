"""Finding solutions: solving, uniqueness, listing, counting and forced cells."""
