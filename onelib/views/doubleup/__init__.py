"""Pictures and words for Double Up."""
