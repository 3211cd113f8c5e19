"""Reasoning for people: explanations, advice to a player, and grades."""
