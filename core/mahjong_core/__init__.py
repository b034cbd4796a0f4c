"""What all variants of mahjong share. It imports no pack, and nothing of the host."""
