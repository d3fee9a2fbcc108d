"""Pictures and words for ONE UP."""
