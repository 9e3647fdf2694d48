"""Many rounds of any operator, checked from public evidence. Nothing here imports a model."""
