"""Human techniques on bitboards: deducing, explaining and grading."""
