import json

import pytest

from mahjong_spi import MatchSetup, PackError, RequestError, new_seed, seed_from
from mahjong_spi.descriptor_file import read_descriptor

OPTIONS = {
    "hands": {"type": "integer", "default": 2, "minimum": 1, "maximum": 4},
    "open": {"type": "boolean", "default": False},
    "wind": {"type": "string", "default": "east", "enum": ["east", "west"]},
}
PROFILE = {
    "id": "duel",
    "name": "Duel",
    "players": [2],
    "copies": {"dots": 4, "b": 1},
    "zero_sum": True,
    "options": {"properties": OPTIONS},
}
DOCUMENT = {
    "format": 1,
    "id": "tiny",
    "name": "Tiny",
    "version": "0.1",
    "contract": ">=1,<2",
    "state_schema": 1,
    "max_state_bytes": 100,
    "tiles": [{"id": "a", "suit": "dots"}, {"id": "b", "suit": "dots"}, {"id": "c"}],
    "profiles": [PROFILE],
    "bots": ["first"],
    "events": ["deal"],
}


def read(**changes):
    return read_descriptor({"rulepack.json": json.dumps(DOCUMENT | changes).encode()}.__getitem__)


def test_copies_are_given_by_suit_or_by_face():
    assert read().profile().copies == {"a": 4, "b": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_descriptor_saved_on_windows_reads_the_same(encoding):
    text = json.dumps(DOCUMENT, indent=1).replace("\n", "\r\n")
    assert read_descriptor(lambda _: text.encode(encoding)) == read()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "format 2 is unknown"),
        ({"id": "Not An Id"}, "an id is"),
        ({"version": "one"}, "version"),
        ({"contract": "1.0"}, "specifier"),
        ({"bots": []}, "bots must have"),
        ({"name": 5}, "name: expected `str`, got `int`"),
        ({"tiles": "missing.json"}, "missing.json is missing"),
        ({"tiles": "../up.json"}, "same folder"),
        ({"max_state_bytes": 2**30}, "max_state_bytes"),
        ({"name": "x" * 300_000}, "over the limit"),
        ({"profiles": [PROFILE, PROFILE]}, "none twice"),
        ({"profiles": [PROFILE | {"players": [5]}]}, "two to four"),
        ({"profiles": [PROFILE | {"copies": {"z": 1}}]}, "neither a face nor a suit"),
        ({"profiles": [PROFILE | {"options": {"properties": {"x": {"type": "null"}}}}]}, "boolean"),
    ],
)
def test_a_faulty_descriptor_is_refused_with_its_cause(changes, cause):
    with pytest.raises(PackError, match=cause):
        read(**changes)


def test_resolving_fills_in_the_defaults():
    setup = read().resolve(MatchSetup(["A", "B"], seed_from(1), options={"open": True}))
    assert (setup.players, setup.profile) == (("A", "B"), "duel")
    assert setup.options == {"hands": 2, "open": True, "wind": "east"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": ("A",)}, "needs 2 players, not 1"),
        ({"players": "AB"}, "list of names"),
        ({"players": ("A", "A")}, "two players are named"),
        ({"players": ("A", " ")}, "1 to 64"),
        ({"players": ("A", "x" * 65)}, "1 to 64"),
        ({"players": ("A", "\udc80")}, "not valid Unicode"),
        ({"seed": 5}, "32 bytes"),
        ({"seed": b""}, "32 bytes"),
        ({"profile": "melee"}, "no profile 'melee'; it has: duel"),
        ({"options": {"hnads": 1}}, "no option 'hnads'"),
        ({"options": {"hands": 5}}, "from 1 to 4, not 5"),
        ({"options": {"hands": True}}, "whole number"),
        ({"options": {"open": 1}}, "true or false"),
        ({"options": {"wind": "up"}}, "one of east, west"),
    ],
)
def test_a_faulty_setup_is_refused_with_its_cause(changes, cause):
    with pytest.raises(RequestError, match=cause):
        read().resolve(MatchSetup(**{"players": ("A", "B"), "seed": seed_from(1)} | changes))


def test_options_are_read_as_people_type_them():
    option = read().profile().option
    assert option("open").parse(" Yes") is True
    assert option("hands").parse("3") == 3
    with pytest.raises(RequestError, match="not 'many'"):
        option("hands").parse("many")


def test_new_seeds_differ_and_stay_out_of_the_repr():
    assert new_seed() != new_seed()
    assert "seed" not in repr(MatchSetup((), seed_from(1)))


def with_options(schema):
    return read(profiles=[PROFILE | {"options": schema}]).profile()


@pytest.mark.parametrize("bounds", [{}, {"minimum": 4, "maximum": 16}])
def test_an_integers_enum_is_enforced(bounds):
    hands = {"type": "integer", "default": 4, "enum": [4, 8, 16]} | bounds
    option = with_options({"properties": {"hands": hands}}).option("hands")
    assert (option.parse("8"), option.values) == (8, (4, 8, 16))
    with pytest.raises(RequestError, match="one of 4, 8, 16, not 7"):
        option.check(7)


def test_keywords_that_nothing_checks_are_named():
    hands = OPTIONS["hands"] | {"multipleOf": 2, "title": "Hands"}
    schema = {"type": "object", "properties": {"hands": hands}, "allOf": []}
    assert with_options(schema).unenforced == ("allOf", "hands.multipleOf")
    assert read().profile().unenforced == ()


@pytest.mark.parametrize(
    ("contract", "fits"), [("==1.0", True), ("~=1.0.0", True), (">=1.1,<2", True), (">=1.2", False)]
)
def test_a_pack_for_this_contract_or_an_earlier_one_fits(contract, fits):
    assert read(contract=contract).compatible is fits


def test_a_deciding_figure_must_say_which_way_is_better():
    figure = {"id": "rank", "name": "Rank", "unit": "rank", "decides": True}
    assert read(figures=[figure | {"better": "lower"}]).figures[0].better == "lower"
    with pytest.raises(PackError, match="which is better"):
        read(figures=[figure])
