"""Tiles as small ints, and any number of them packed into one int.

Tiles run in Botzone's order: characters (W) 0-8, bamboo (T) 9-17, dots (B) 18-26, the winds
(F) 27-30, the red, green and white dragons (J) 31-33, then the flowers (H) 34-41.

The core defines all of this. Whatever version 1.0 had here can still be imported from here.
"""

from mahjong_core.counts import HALF_BITS as HALF_BITS
from mahjong_core.counts import HALF_MASK as HALF_MASK
from mahjong_core.counts import ONE as ONE
from mahjong_core.counts import SUIT_BITS as SUIT_BITS
from mahjong_core.counts import SUIT_MASK as SUIT_MASK
from mahjong_core.counts import Counts, pack_counts, unpack_counts
from mahjong_core.counts import count_of as count_of
from mahjong_core.tiles import BY_CODE, CODES, Tile, Wind
from mahjong_core.tiles import FIRST_DRAGON as FIRST_DRAGON
from mahjong_core.tiles import FIRST_FLOWER as FIRST_FLOWER
from mahjong_core.tiles import FIRST_WIND as FIRST_WIND
from mahjong_core.tiles import FLOWERS as FLOWERS
from mahjong_core.tiles import KINDS as KINDS
from mahjong_core.tiles import KNITS as KNITS
from mahjong_core.tiles import ORPHANS as ORPHANS
from mahjong_core.tiles import SHORT_NAMES as SHORT_NAMES

__all__ = ["BY_CODE", "CODES", "Counts", "Tile", "Wind", "pack_counts", "unpack_counts"]
