"""Counting and drawing solutions without the model. `choices`, `reckoning` and `darts` load NumPy only on need."""
