"""Which hands win, and how often each is doubled. A face is a rank and a suit, such as ``5p``."""

from collections import Counter


def is_complete(concealed: list[str]) -> bool:
    """Whether the tiles make sets and a pair, or seven pairs."""
    return _is_seven_pairs(concealed) or _is_sets_and_pair(sorted(concealed, key=_by_suit))


def doubles(concealed: list[str], melded: list[str], after_kong: bool) -> list[tuple[str, int]]:
    """The name and the number of doublings of all that a complete hand has."""
    counts = Counter(concealed + melded)
    groups = sorted(Counter(concealed).values())
    found = {
        "All Pungs": groups == [2] + [3] * (len(groups) - 1),
        "Full Flush": 2 * (len({face[1] for face in counts}) == 1),
        "Seven Pairs": 2 * _is_seven_pairs(concealed),
        "Four of a Kind": list(counts.values()).count(4),
        "Kong's Replacement": after_kong,
    }
    return [(name, int(times)) for name, times in found.items() if times]


def _is_seven_pairs(faces: list[str]) -> bool:
    return len(faces) == 14 and all(count % 2 == 0 for count in Counter(faces).values())


def _is_sets_and_pair(faces: list[str]) -> bool:
    """The lowest tile begins the pair, a pung or a run: try each."""
    if not faces:
        return True
    low = faces[0]
    run = [f"{int(low[0]) + step}{low[1]}" for step in range(3)]
    for group in ([low] * 3, run, *([[low] * 2] if len(faces) % 3 == 2 else [])):
        if all(faces.count(face) >= group.count(face) for face in group):
            rest = faces.copy()
            for face in group:
                rest.remove(face)
            if _is_sets_and_pair(rest):
                return True
    return False


def _by_suit(face: str) -> str:
    return face[::-1]
