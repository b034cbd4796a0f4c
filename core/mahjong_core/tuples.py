"""Building named tuples on hot paths."""

from typing import Final

make: Final = tuple.__new__
"""``make(Record, fields)`` skips the class's constructor, which doubles the cost.

Nothing checks the fields, so give all of them, in order.
"""
