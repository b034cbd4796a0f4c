from mahjong_core.sharing import HANDS_KEPT, Recap


def spelling():
    """A recap that joins letters, and the entries that it has been given."""
    given = []

    def extend(key, word, letters):
        given.extend(letters)
        return word + "".join(letters)

    return Recap("", extend), given


def test_a_history_that_has_grown_is_read_only_from_where_it_was():
    recap, given = spelling()
    assert [recap.of(0, tuple(word)) for word in ("pun", "pung", "pung")] == ["pun", "pung", "pung"]
    assert given == list("pung")


def test_a_shorter_or_another_history_is_read_afresh():
    recap, _ = spelling()
    words = ["pung", "pun", "kong", "", "kongs"]
    assert [recap.of(0, tuple(word)) for word in words] == words


def test_only_so_many_hands_are_remembered():
    recap, given = spelling()
    for key in (*range(HANDS_KEPT + 1), 0):
        recap.of(key, ("a",))
    assert len(given) == HANDS_KEPT + 2
