"""Seeds, commitments, and the stream of words that they give."""
