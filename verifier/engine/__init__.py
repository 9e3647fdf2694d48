"""What all schemes share: declarations, claims, verdicts. It sees only public evidence."""
