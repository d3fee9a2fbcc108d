"""The panels of Double Up."""
