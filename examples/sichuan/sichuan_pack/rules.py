"""One hand: the exchange, the void suits, and play until three have won or the wall ends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from mahjong_spi import Badge, Mark, Notes, ZoneKind
from mahjong_spi.helpers import PASS, Answer, HandRules
from sichuan_pack.scoring import doubles, is_complete

SUITS = {"m": "characters", "s": "bamboo", "p": "dots"}
KONG_POINTS = {"kong": 2, "concealed kong": 2, "added kong": 1}


class SichuanHand(HandRules):
    delays_ms: ClassVar = {"claim": 5_000}

    def begin(self) -> None:
        self.voids: dict[int, str] = {}
        self.winners: dict[int, int] = {}  # each with the winning tile
        self.after_kong = False
        self.tiles.deal(13)
        self.phase = "exchange"

    # What a player may do

    def choices(self, player: int) -> Sequence[Answer]:
        if self.phase == "exchange":
            return [
                Answer(f"exchange {suit}", f"Pass three {name}", tiles, pick=3)
                for suit, name in SUITS.items()
                if len(tiles := self.of_suit(player, suit)) >= 3
            ]
        if self.phase == "void":
            return [Answer(f"void {suit}", f"Void in {name}") for suit, name in SUITS.items()]
        if self.in_play is None:
            return list(self.turn_choices(player)) if player == self.turn else []
        if player == self.turn or player in self.winners:
            return []
        claims = list(self.claims(player, self.in_play))
        return [*claims, PASS] if claims or self.options["always_ask"] else []

    def turn_choices(self, player: int) -> Iterator[Answer]:
        hand, face = self.tiles.hand(player), self.tiles.face
        if self.tiles.drawn is not None and self.can_win(player, hand):
            yield Answer("win", "Win", (self.tiles.drawn,))
        if self.tiles.drawn is not None and self.tiles.wall:
            for name in dict.fromkeys(self.tiles.faces(hand)):
                if len(alike := self.alike(player, name)) == 4:
                    yield Answer("concealed kong", f"Concealed kong of {name}", alike)
            for pung in self.tiles.melds(player):
                if alike := self.alike(player, face(pung[0])):
                    yield Answer("added kong", f"Add to the pung of {face(pung[0])}", pung + alike)
        for tile in self.of_suit(player, self.voids[player]) or hand:
            yield Answer("discard", f"Discard {face(tile)}", (tile,))

    def claims(self, player: int, tile: int) -> Iterator[Answer]:
        face = self.tiles.face(tile)
        alike = self.alike(player, face)
        if self.can_win(player, (*self.tiles.hand(player), tile)):
            yield Answer("win", f"Win on {face}", (tile,), priority=2)
        if len(alike) == 3 and self.tiles.wall:
            yield Answer("kong", f"Kong {face}", (*alike, tile), priority=1)
        if len(alike) >= 2:
            yield Answer("pung", f"Pung {face}", (*alike[:2], tile), priority=1)

    def can_win(self, player: int, tiles: Sequence[int]) -> bool:
        faces = self.tiles.faces(tiles)
        return all(face[1] != self.voids[player] for face in faces) and is_complete(faces)

    def alike(self, player: int, face: str) -> tuple[int, ...]:
        """The player's copies of a face that could be melded: none, of the void suit."""
        held = self.of_suit(player, face[1]) if face[1] != self.voids[player] else ()
        return tuple(tile for tile in held if self.tiles.face(tile) == face)

    def of_suit(self, player: int, suit: str) -> tuple[int, ...]:
        return tuple(tile for tile in self.tiles.hand(player) if self.tiles.face(tile)[1] == suit)

    # What comes of it

    def settle(self, answers: Mapping[int, Answer]) -> None:
        self.in_play = None
        if not answers:
            self.draw(self.playing_after(self.turn)[0])
            return
        player, answer = next(iter(answers.items()))
        if self.phase == "exchange":
            self.exchange(answers)
        elif self.phase == "void":
            self.name_voids(answers)
        elif answer.verb == "win":
            self.win(list(answers), answer.tiles[0])
        elif answer.verb == "discard":
            self.discard(player, answer.tiles[0])
        else:
            self.meld(player, answer.verb, answer.tiles)

    def exchange(self, answers: Mapping[int, Answer]) -> None:
        """To the next player, the opposite one and the one before, a hand each in turn."""
        step = 1 + len(self.past) % 3
        for giver, answer in answers.items():
            taker = (giver + step) % 4
            self.tiles.move(answer.tiles, ZoneKind.HAND, taker)
            text = f"{self.names[giver]} passes three tiles to {self.names[taker]}"
            self.tell("exchange", text, giver)
        self.phase = "void"

    def name_voids(self, answers: Mapping[int, Answer]) -> None:
        for player, answer in answers.items():
            self.voids[player] = suit = answer.verb[-1]
            self.tell("void", f"{self.names[player]} is void in {SUITS[suit]}", player)
        self.draw(self.turn)

    def draw(self, player: int, after_kong: bool = False) -> None:
        if not self.tiles.wall or len(self.winners) == 3:
            names = " and ".join(self.names[winner] for winner in self.winners)
            self.end(f"Won by {names}" if names else "Nobody wins", self.winners)
            return
        tile = self.tiles.draw(player, from_end=after_kong)
        self.tell("draw", f"{self.names[player]} draws", player, [tile])
        self.phase, self.turn, self.after_kong = "turn", player, after_kong

    def discard(self, player: int, tile: int) -> None:
        self.tiles.move([tile], ZoneKind.RIVER, player)
        self.tell(
            "discard", f"{self.names[player]} discards {self.tiles.face(tile)}", player, [tile]
        )
        self.phase, self.in_play, self.after_kong = "claim", tile, False

    def meld(self, player: int, kind: str, tiles: tuple[int, ...]) -> None:
        self.tiles.meld(tiles, player, kind)
        text = f"{self.names[player]}: {kind} of {self.tiles.face(tiles[0])}"
        self.tell("pung" if kind == "pung" else "kong", text, player, tiles)
        if kind == "pung":
            self.phase, self.turn = "turn", player
        else:
            self.pay(self.payers(player), player, KONG_POINTS[kind], text)
            self.draw(player, after_kong=True)

    def win(self, winners: list[int], tile: int) -> None:
        for player in winners:
            hand = self.tiles.hand(player)
            melded = [face for meld in self.tiles.melds(player) for face in self.tiles.faces(meld)]
            found = doubles(self.tiles.faces({*hand, tile}), melded, self.after_kong)
            points = min(2 ** sum(times for _, times in found), int(self.options["limit"]))
            named = ", ".join(f"{name} x{2**times}" for name, times in found) or "a plain hand"
            way = "by self-draw" if player == self.turn else f"on {self.names[self.turn]}'s discard"
            text = f"{self.names[player]} wins {way} with {named}"
            self.pay(self.payers(player), player, points, text)
            self.tiles.reveal(hand)
            self.tell("win", text, player, [tile])
            self.winners[player] = tile
        self.tiles.move([tile], ZoneKind.ASIDE, winners[0])
        self.draw(self.playing_after(winners[-1])[0])

    def payers(self, player: int) -> list[int]:
        """The discarder pays for a claim. In a player's own turn, all who are still playing do."""
        return self.playing_after(player) if player == self.turn else [self.turn]

    def playing_after(self, player: int) -> list[int]:
        others = [(player + step) % 4 for step in (1, 2, 3)]
        return [other for other in others if other not in self.winners]

    def notes(self, viewer: int | None) -> Notes:
        voids = [Badge(player, f"Void in {SUITS[suit]}") for player, suit in self.voids.items()]
        wins = [Badge(p, f"Has won on {self.tiles.face(tile)}") for p, tile in self.winners.items()]
        return Notes((*voids, *wins), dict.fromkeys(self.winners.values(), (Mark.WINNING,)))
