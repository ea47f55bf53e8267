"""Hands-on lessons, which run on the real engine."""

LEARN = "learn/"
"""In place of a first table, this opens the lessons. The name of one may follow it."""
