"""What each table brings to the frame: a board, settings, art and help."""
