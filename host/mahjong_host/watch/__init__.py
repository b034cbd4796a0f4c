"""Watching a stored match: one web page, made from any pack's views, events and tile manifest."""
