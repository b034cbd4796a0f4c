"""The replay page in a real browser."""

import re
from dataclasses import replace

import pytest

from mahjong_host.watch.page import page_of, record_page
from mahjong_host.watch.recording import Recording
from mahjong_spi import (
    Badge,
    Choice,
    Counter,
    Estimate,
    Figure,
    Mark,
    MatchSetup,
    Notes,
    Record,
    RecordedHand,
    load,
    seed_from,
)
from tests import example_pack
from tests.pack.matches import NAMES, PACK, SCENARIOS
from tests.watch.pages import reviewed_page, stored_page
from tests.watch.screens import MARKUP, SCREENS, SIDEWAYS, UPRIGHT, misplaced, names_of

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def mcr(tmp_path_factory):
    return stored_page(tmp_path_factory.mktemp("mcr"), PACK, bot="efficient", options={"hands": 3})


def faces_in_hands(page):
    return [page.locator(f'[data-player="{p}"] .hand [data-kind]').count() for p in range(4)]


def place(page):
    return page.url.partition("#")[2]


def test_keys_and_buttons_step_and_jump_and_the_address_follows(show, mcr):
    page = show(mcr)
    page.keyboard.press("ArrowRight")
    page.click("#forward")
    assert place(page) == "hand=1&step=2&eyes=all"
    page.click("#back")
    assert page.locator(".river .tile").count() == 1
    page.keyboard.press("ArrowDown")
    page.click("#next-hand")
    page.click("#previous-hand")
    assert place(page) == "hand=2&step=0&eyes=all"
    page.keyboard.press("ArrowLeft")
    playwright.expect(page.locator("#result")).to_be_visible()


def test_play_runs_until_it_is_paused(show, mcr):
    page = show(mcr)
    page.clock.install()
    page.keyboard.press("Space")
    page.clock.run_for(2500)
    page.click("#play")
    paused = place(page)
    page.clock.run_for(5000)
    assert paused == place(page) != "hand=1&step=0&eyes=all"


def test_a_link_opens_at_its_step_and_a_bad_one_at_the_nearest(show, mcr):
    assert show(mcr, "hand=2&step=7&eyes=3").inner_text("#link").startswith("7 / ")
    assert place(show(mcr, "hand=99&step=x&eyes=nobody")) == "hand=3&step=0&eyes=all"


def test_each_seats_eyes_see_their_own_hand_at_the_bottom(show, mcr):
    page = show(mcr)
    assert faces_in_hands(page) == [14, 13, 13, 13]
    page.select_option("#eyes", "2")
    assert faces_in_hands(page) == [0, 0, 13, 0]
    assert page.get_attribute(".seat.bottom", "data-player") == "2"
    assert page.inner_text("#thoughts") == ""
    page.select_option("#eyes", "spectator")
    assert faces_in_hands(page) == [0, 0, 0, 0]


def test_each_claimed_tile_lies_sideways(show, tmp_path):
    page = show(stored_page(tmp_path, PACK, options={"hands": 1}), "step=999")
    recording = page.locator("#recording").text_content()
    claims = sum(recording.count(f" {verb} ") for verb in ("chows", "pungs", "kongs"))
    assert page.locator(".seat .sideways").count() == claims > 2


def test_the_chart_has_a_line_for_each_player_with_a_point_for_each_hand(show, mcr):
    lines = show(mcr).locator("#chart polyline").all()
    assert [len(line.get_attribute("points").split()) for line in lines] == [4] * 4


def test_keys_mean_the_same_after_a_picker_is_used(show, mcr):
    page = show(mcr)
    page.focus("#hand")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    assert re.fullmatch(r"hand=2&step=\d\d+&eyes=all", place(page))
    page.keyboard.press("Home")
    page.keyboard.press("e")
    assert place(page) == "hand=2&step=0&eyes=0"
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-pressed") == "true"


def test_back_undoes_a_jump_but_not_each_step(show, mcr):
    page = show(mcr, "step=5")
    page.keyboard.press("ArrowRight")
    page.select_option("#hand", "2")
    page.keyboard.press("ArrowRight")
    page.go_back()
    assert place(page) == "hand=1&step=6&eyes=all"
    assert page.inner_text("#link").startswith("6 / ")


def test_a_slow_click_on_a_result_during_autoplay_shows_it_on_a_phone(show, mcr):
    page = show(mcr, screen=UPRIGHT)
    page.clock.install()
    page.click("#play")
    page.locator("#hands a").nth(1).hover()
    page.mouse.down()
    page.clock.run_for(1500)
    page.mouse.up()
    page.clock.run_for(9000)
    assert place(page).startswith("hand=2&")
    playwright.expect(page.locator("#result")).to_be_in_viewport(ratio=1)


def test_a_draw_is_told_once_and_marked(show, mcr):
    page = show(mcr, "step=1")
    while not page.locator(".drawn").count():
        page.keyboard.press("ArrowRight")
    (drawn,) = names_of(page.locator(".hand .drawn.apart"))
    tile, drawer = drawn.removesuffix(", just drawn"), page.inner_text(".turn .name")
    assert page.inner_text("#now").endswith(f"{drawer} draws {tile}.")
    page.select_option("#eyes", label=drawer)
    assert page.inner_text("#now").count(tile) == 1
    page.select_option("#eyes", "spectator")
    assert page.inner_text("#now").endswith(f"{drawer} draws a tile.")


def test_a_result_shows_the_hand_as_tiles_and_marks_the_winner_and_the_winning_tile(show):
    win = SCENARIOS["three players win on one discard"]
    record = Record("", "A site", NAMES, (RecordedHand("", win.state, win.script),))
    page = show(record_page(PACK, record), "step=999&eyes=spectator")
    assert page.locator("#result .tile[data-kind]").count() == 14
    assert page.locator("#result .winning").count() == page.locator(".won .winning").count() == 1
    assert "Winner" in page.inner_text(".won .plate")
    assert "Total" in page.inner_text("#result")
    assert not re.search(r"\d[mps]\b", page.inner_text("#result"))


def test_pointing_at_a_tile_lights_its_copies(show, mcr):
    page = show(mcr, "step=40")
    tile = page.locator(".bottom .hand .tile").first
    tile.hover()
    name = tile.get_attribute("aria-label").split(",")[0]
    copies = [n for n in names_of(page.locator(".felt .tile")) if n.split(",")[0] == name]
    assert names_of(page.locator(".alike")) == copies
    assert len(copies) > 1


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Random play, which fills rivers and makes many melds, between players with long names."""
    names = ("W" * 40, "麻" * 40, "Bartholomew Featherstonehaugh the Younger", "م" * 40)
    return stored_page(tmp_path_factory.mktemp("crowded"), PACK, names=names, options={"hands": 1})


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_a_crowded_table_and_its_controls_fit_the_screen(show, crowded, screen):
    page = show(crowded, "step=999", screen)
    assert misplaced(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    for control in ("#hand", "#eyes", "#step", "#play", "#link"):
        playwright.expect(page.locator(control)).to_be_in_viewport(ratio=1)
    assert page.locator("#hand").bounding_box()["width"] >= 200
    assert page.locator("#step").bounding_box()["width"] >= 240
    assert min(b.bounding_box()["height"] for b in page.locator("button:visible").all()) >= 40


@pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS])
def test_the_controls_stay_still_from_step_to_step(show, mcr, screen):
    page, places = show(mcr, screen=screen), []
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "End"):
        page.keyboard.press(key)
        places.append([page.locator(c).bounding_box() for c in ("#hand", "#eyes", "#step")])
    assert places[1:] == places[:-1]


def test_the_panel_says_what_decided_even_when_the_figures_look_equal(show):
    pack = example_pack.load()
    faces = tuple(replace(face, short=f"{face.rank}s") for face in pack.descriptor.faces)
    figures = (
        Figure("rank", "Rank", "The expected place.", "rank", "lower", decides=True),
        Figure("points", "Points", "", "points", "higher", decides=True),
        Figure("win", "Win", "", "chance", "higher"),
    )
    pack.descriptor = replace(pack.descriptor, faces=faces, figures=figures)
    chosen = {"rank": 2.50012, "points": -9.6, "win": 0.157}
    estimates = (
        Estimate("Discard", chosen, faces=(faces[0].id,), goal="A run", needs=(faces[1].id,)),
        Estimate("discard 3s", {"rank": 2.50034, "points": -1.9, "win": 0.2}),
    )
    state = pack.create(MatchSetup(NAMES[:2], seed_from(1))).state
    recording = Recording(pack, (0,))
    recording.add(state)
    recording.think(0, "tidy", Choice(pack.legal_actions(state, 0)[0], (), estimates))
    page = show(page_of(pack, recording, pack.results(state), name="", source=""))
    assert page.inner_text(".decided") == (
        "Rank decided, where lower is better: 2.5001 against 2.5003 for the next move. "
        "Another move is better by points (−1.9 against −9.6), which counts only between equals."
    )
    rows = page.locator(".estimates tr")
    assert rows.nth(1).locator("td").all_inner_texts()[1:4] == ["2.500", "−9.6", "15.7%"]
    assert names_of(page.locator(".estimates .tile")) == [face.name for face in faces[:3]]
    assert "3s" not in rows.nth(2).inner_text()
    assert "A run" in page.inner_text(".goal")
    assert "The expected place. Lower is better." in page.text_content(".legend")


def test_notes_show_and_private_ones_only_to_their_player(show, tmp_path):
    class Noted(example_pack.module().Bamboo):
        def notes(self, state, viewer):
            badges, marks = [Badge(0, "Ready")], {}
            if viewer == 1:
                badges.append(Badge(1, "Furiten", private=True))
                marks = {state.hands[1][0]: (Mark.BONUS,)}
            return Notes(tuple(badges), marks, (Counter("Sticks", 2),))

    page = show(stored_page(tmp_path, Noted(), names=NAMES[:2]), "eyes=1")
    assert sorted(page.locator(".badge").all_inner_texts()) == ["Furiten", "Ready"]
    assert page.locator(".bottom .bonus").count() == 1
    assert page.inner_text(".counters") == "Sticks 2"
    page.select_option("#eyes", "0")
    assert page.locator(".badge").all_inner_texts() == ["Ready"]
    assert page.locator(".bonus").count() == 0


def test_every_face_has_a_picture_of_its_own_and_a_red_five_counts_as_a_five(show):
    pack = load("riichi")
    faces = pack.descriptor.faces
    state = pack.create(MatchSetup(NAMES, seed_from(1))).state
    recording = Recording(pack, (0,))
    recording.add(state)
    every_face = Estimate("All", {}, goal="All", needs=tuple(face.id for face in faces))
    recording.think(0, "plain", Choice(pack.legal_actions(state, 0)[0], (), (every_face,)))
    page = show(page_of(pack, recording, pack.results(state), name="", source=""))
    pictures = page.locator(".goal .body").evaluate_all(
        "(nodes) => nodes.map((node) => getComputedStyle(node, '::before').backgroundImage)"
    )
    assert len(set(pictures)) == len(faces) == 37
    kinds = page.locator(".goal .tile").evaluate_all("(nodes) => nodes.map((n) => n.dataset.kind)")
    assert len(set(kinds)) == 34


def test_a_review_flags_its_mistakes_and_a_key_goes_round_them(show, tmp_path):
    text, review = reviewed_page(tmp_path)
    page = show(text)
    assert "The judge is a bot (estimator)" in page.inner_text("#review")
    assert page.locator("#flags a").count() == len(review.mistakes) > 1
    first = place(page)
    for mistake in sorted(review.mistakes, key=lambda mistake: mistake.decision):
        for side, move in ((".played", mistake.played), (".best", mistake.best)):
            assert move.label in page.inner_text(side)
            assert move.goal in page.inner_text(side)
            assert page.locator(f"{side} .move .tile").count() == len(move.faces)
        page.keyboard.press("n")
    assert place(page) == first
    page.locator("#review a").first.click()
    assert f"{review.mistakes[0].cost:.3f}" in page.inner_text("#mistake h2")
    for mistake in review.mistakes:
        page.goto(f"{page.url.partition('#')[0]}#hand={mistake.hand}&step={mistake.step}")
        assert f"{mistake.cost:.3f}" in page.inner_text("#mistake h2")
        assert mistake.played.label in page.inner_text(".played")


@pytest.mark.parametrize("players", [2, 3])
def test_another_pack_shows_with_its_estimates(show, tmp_path, players):
    names = ("Ann", "Bo", "Cy")[:players]
    page = show(stored_page(tmp_path, example_pack.load(), names=names, bot="tidy"))
    assert page.locator(".seat:not([hidden])").count() == players
    assert "neighbours" in page.inner_text("#thoughts")


def test_names_and_a_packs_labels_stay_text(show, tmp_path):
    class Hostile(example_pack.module().Bamboo):
        def public_view(self, state):
            return super().public_view(state)._replace(title=MARKUP)

        def choose(self, *arguments):
            return replace(super().choose(*arguments), reasons=(MARKUP,))

    pack = Hostile()
    faces = [
        replace(f, name=MARKUP, short=MARKUP, suit="constructor") for f in pack.descriptor.faces
    ]
    pack.descriptor = replace(pack.descriptor, name=MARKUP, faces=tuple(faces))
    page = show(stored_page(tmp_path, pack, names=(MARKUP, "$style")))
    assert page.locator("img").count() == 0
    assert page.title() == f"friday: {MARKUP}"
    for part in ("#thoughts", "#standings", "#hand", "#rules"):
        assert MARKUP in page.inner_text(part)
