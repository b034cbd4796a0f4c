"""The game: 36 bamboo tiles, a hand of sets and a pair, and claims to pung or to win."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from mahjong_spi import Mark, Notes, ZoneKind
from mahjong_spi.helpers import PASS, Answer, HandRules

HAND_SIZE = {"standard": 7, "short": 4}
POINTS = 2


def complete(ranks: list[int]) -> bool:
    """Whether sorted ranks make sets and one pair."""
    if not ranks:
        return True
    low = ranks[0]
    if len(ranks) % 3 == 2 and ranks[1] == low and complete(ranks[2:]):
        return True
    if ranks[1:3] == [low, low] and complete(ranks[3:]):
        return True
    rest = ranks[1:]
    for wanted in (low + 1, low + 2):
        if wanted not in rest:
            return False
        rest.remove(wanted)
    return complete(rest)


class BambooHand(HandRules):
    delays_ms: ClassVar = {"claim": 5_000}
    winning_tile: int | None = None

    def begin(self) -> None:
        self.tiles.deal(HAND_SIZE[str(self.profile)])
        self.draw(self.turn)

    def choices(self, player: int) -> list[Answer]:
        hand, face = self.tiles.hand(player), self.tiles.face
        if self.in_play is None and player == self.turn:
            wins = self.tiles.drawn is not None and self.wins_with(hand)
            discards = [Answer("discard", f"Discard {face(tile)}", (tile,)) for tile in hand]
            return [Answer("win", "Win"), *discards] if wins else discards
        if self.in_play is None or player == self.turn:
            return []
        tile, claims = self.in_play, []
        if self.wins_with([*hand, tile]):
            claims.append(Answer("win", f"Win on {face(tile)}", (tile,), priority=2))
        alike = [held for held in hand if face(held) == face(tile)]
        if len(alike) >= 2:
            claims.append(Answer("pung", f"Pung {face(tile)}", (*alike[:2], tile), priority=1))
        return [*claims, PASS] if claims or self.options["always_ask"] else []

    def settle(self, answers: Mapping[int, Answer]) -> None:
        self.in_play = None
        if not answers:
            self.draw((self.turn + 1) % len(self.names))
            return
        player, answer = next(iter(answers.items()))  # of two winners, the nearer
        if answer.verb == "win":
            self.win(player, answer.tiles)
        elif answer.verb == "pung":
            self.tiles.meld(answer.tiles, player, "pung")
            self.tell("pung", f"{self.names[player]} pungs", player, answer.tiles)
            self.phase, self.turn = "discard", player
        else:
            self.discard(player, answer.tiles[0])

    def notes(self, viewer: int | None) -> Notes:
        tile = self.winning_tile
        return Notes(marks={} if tile is None else {tile: (Mark.WINNING,)})

    def draw(self, player: int) -> None:
        if not self.tiles.wall:
            self.end("Nobody wins")
            return
        self.tell("draw", f"{self.names[player]} draws", player, [self.tiles.draw(player)])
        self.phase, self.turn = "discard", player

    def discard(self, player: int, tile: int) -> None:
        self.tiles.move([tile], ZoneKind.RIVER, player)
        self.tell(
            "discard", f"{self.names[player]} discards {self.tiles.face(tile)}", player, [tile]
        )
        self.phase, self.in_play = "claim", tile

    def win(self, player: int, claimed: tuple[int, ...]) -> None:
        """The discarder pays; after a self-draw, everyone does."""
        self.tiles.move(claimed, ZoneKind.HAND, player)
        self.tiles.reveal(self.tiles.hand(player))
        self.winning_tile = self.tiles.hand(player)[-1]
        others = [other for other in range(len(self.names)) if other != player]
        self.pay([self.turn] if claimed else others, player, POINTS, "Complete hand")
        way = f"on {self.names[self.turn]}'s discard" if claimed else "by self-draw"
        self.end(f"{self.names[player]} wins {way}", [player])

    def wins_with(self, tiles: Iterable[int]) -> bool:
        return complete(sorted(int(face[0]) for face in self.tiles.faces(tiles)))
