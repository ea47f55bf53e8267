"""Hold'em's opponents and coach. Only `equity` and `ranges` load NumPy, and only once asked."""
