"""Japanese Riichi mahjong under Tenhou's rules, as a rule pack: ``mahjong_spi.load("riichi")``."""
