"""Staking systems: their rules, and what a sitting under one costs. No Django."""
