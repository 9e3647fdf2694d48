"""Hash chains: their formulas, their checkpoints, and walking to find a round on one."""
