"""Exact arithmetic and the machinery of rules. Nothing here imports Django or reads a clock."""
