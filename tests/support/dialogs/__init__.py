"""Seeded pastes of known truth, made without the verifier, and its score on them."""
