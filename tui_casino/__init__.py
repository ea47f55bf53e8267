"""A provably fair casino for the terminal."""
