"""The builder gives up its weakest suit, claims all that it can, and keeps tiles that fit."""

from mahjong_spi import Action, Choice, Estimate, PrivateView


def build(private: PrivateView, actions: tuple[Action, ...]) -> Choice:
    faces = private.faces

    def use(tile: int) -> int:
        rank, suit = faces[tile]
        others = [int(face[0]) for t, face in faces.items() if t != tile and face[1] == suit]
        return sum(max(0, 3 - abs(other - int(rank))) for other in others)

    def strength(suit: str) -> int:
        return sum(1 + use(tile) for tile, face in faces.items() if face[1] == suit)

    verb = actions[0].key.split()[0]
    if verb == "exchange":
        weakest = min(actions, key=lambda action: strength(faces[action.tiles[0]][1]))
        loose = sorted(weakest.tiles, key=use)[:3]
        return Choice(weakest.picking(loose), ("These are the loosest of its weakest suit.",))
    if verb == "void":
        return Choice(min(actions, key=lambda a: strength(a.key[-1])), ("It is the weakest suit.",))
    if verb != "discard":
        return Choice(actions[0], ("It takes every win, kong and pung.",))
    ranked = sorted(actions, key=lambda action: use(action.tiles[0]))
    estimates = (
        Estimate(a.label, {"use": use(a.tiles[0])}, a.key, (faces[a.tiles[0]],)) for a in ranked
    )
    return Choice(ranked[0], ("It fits the hand least.",), tuple(estimates))
