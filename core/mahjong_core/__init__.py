"""What mahjong variants share: tiles, packed counts, shanten and the bots' method."""
