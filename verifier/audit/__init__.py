"""Whole histories, checked from public evidence. Nothing here imports a model."""
