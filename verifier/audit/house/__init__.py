"""The checks on this house's own exports."""
