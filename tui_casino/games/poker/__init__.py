"""No-limit Texas Hold'em. Seats count from the left of the button, so the last one has it."""
