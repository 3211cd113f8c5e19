"""One module a puzzle format, each listed in `formats/registry.py`, and what they share."""
