"""The panels of ONE UP."""
