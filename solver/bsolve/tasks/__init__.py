"""The jobs that users ask for, built on the model, the techniques and the validator."""
