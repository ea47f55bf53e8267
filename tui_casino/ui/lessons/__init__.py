"""Hands-on lessons, which run on the real engine."""
