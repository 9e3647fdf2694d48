"""An audit, with what only our own house has: its export, receipts, witness log and tables."""
