"""What the house signed, held against the rules and against itself."""
