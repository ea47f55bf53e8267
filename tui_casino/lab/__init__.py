"""Simulation: the real rules, with no ledger."""
