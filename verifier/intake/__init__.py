"""From what a person brings to evidence. Nothing here knows a formula, or fetches anything."""
