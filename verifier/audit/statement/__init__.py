"""How a player did, and why: the result of a history, split into the edge and luck."""
