"""The rules of each table. Nothing here has a clock, randomness or a ledger."""
