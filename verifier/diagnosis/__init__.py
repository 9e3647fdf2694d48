"""The innocent causes of a mismatch. A hint names one, and never changes the verdict."""
