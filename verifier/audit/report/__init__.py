"""An audit as one page to save, print and hand over. No Django."""
