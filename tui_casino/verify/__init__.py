"""A record goes in and a verdict comes out. Nothing here knows of the house or its ledger."""
