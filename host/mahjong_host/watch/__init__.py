"""Showing a match in a browser, from any pack's views, events and tile manifest.

``static/draw`` draws a table. ``static/replay`` and ``static/live`` are the pages that use it.
"""
