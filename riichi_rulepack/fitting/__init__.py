"""Fit the estimator's tables to games that show every hand, and play such games."""
