"""Playing a hand by its actions' keys, and keeping the script of what was played."""

from riichi_rulepack.errors import RulesError
from riichi_rulepack.faces import BY_NAME, Face
from riichi_rulepack.moves import Act, Event
from riichi_rulepack.pack.actions import after_action, discard_key, key_of
from riichi_rulepack.play import HandState


class Scripted:
    """A hand in play. ``script`` has each actor and key so far, as the contract wants them."""

    def __init__(self, hand: HandState) -> None:
        self.hand = hand
        self.script: list[tuple[int, str]] = []

    def play(self, seat: int, key: str) -> bool:
        """Play the action, if it is legal."""
        after = after_action(self.hand, seat, key)
        if after is not None:
            self.hand = after
            self.script.append((seat, key))
        return after is not None

    def discard(self, seat: int, face: Face, *, as_drawn: bool) -> bool:
        """``as_drawn`` only chooses among like tiles."""
        faces = self.hand.wall.faces
        alike = [piece for piece in self.hand.discardable(seat) if faces[piece] == face]
        return bool(alike) and self.play(seat, discard_key(alike[-1 if as_drawn else 0]))

    def let_pass(self) -> None:
        """Those who are still asked about the tile on offer decline it."""
        for seat in self.hand.to_act() if self.hand.claiming else ():
            self.play(seat, key_of(Event(Act.PASS, seat)))


def script_of(hand: HandState, moves: str) -> tuple[tuple[tuple[int, str], ...], HandState]:
    """Play moves such as ``0 riichi; 0 N; 2 pon:N,N``: a seat, then a key or a tile to discard.

    Passes may be left out, except after the last move.
    """
    table = Scripted(hand)
    for move in moves.split(";"):
        seat, word = int(move.split()[0]), move.split()[1]
        for _ in range(2):
            face = BY_NAME.get(word)
            if table.play(seat, word) if face is None else table.discard(seat, face, as_drawn=True):
                break
            table.let_pass()
        else:
            raise RulesError(f"{move.strip()} is not legal")
    return tuple(table.script), table.hand
