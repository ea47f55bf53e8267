"""Whatever decides from a view: which move to make, and what to stake next."""
