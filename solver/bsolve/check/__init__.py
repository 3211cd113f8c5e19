"""The ship counter and the validator. They check the model and the techniques, so they share no code with either."""
