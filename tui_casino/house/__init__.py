"""Takes bets and moves, keeps the seeds, and audits."""
