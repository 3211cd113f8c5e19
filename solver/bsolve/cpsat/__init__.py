"""The one CP-SAT model, running it and embedding it. No other package imports OR-Tools."""
