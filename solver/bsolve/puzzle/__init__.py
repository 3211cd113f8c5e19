"""Puzzles, fleets, grids and placements: data and geometry, with no engine."""
