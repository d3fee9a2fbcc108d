"""ONE UP's search, on bit masks. Nothing here is public; the readable engine stays the authority."""
