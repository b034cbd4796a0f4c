"""Games from other sites, read by whichever pack knows their format, and played on its engine."""
