"""The verifier. `verifier.api` is its entry for Python programs, and the rest is private."""
