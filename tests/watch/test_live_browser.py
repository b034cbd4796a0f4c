"""The lobby and the live table in a real browser, against a real server on loopback."""

import ast
import json
import os
import re
import subprocess
import sys
import time

import pytest

from tests import example_pack
from tests.examples.packs import EXAMPLES
from tests.watch.people import CHOICES, HAND, PLAYABLE, Person, Tapper, Typist
from tests.watch.screens import MARKUP, NEXT_FRAME, SCREENS, misplaced, names_of

expect = pytest.importorskip("playwright.sync_api").expect
servers = pytest.importorskip("tests.web.servers")
pytestmark = pytest.mark.slow
expect.set_options(timeout=servers.PATIENCE * 1000)

NAMES = ["Ann", "Bo", "Cy", "Di"]
# For each pack: its bot, and the options for a short match whose result stays up.
PACKS = {
    "mcr": ("efficient", {"hands": 1}),
    "riichi": ("plain", {"length": "east", "pause_ms": 600_000}),
    "sichuan": ("builder", {"hands": 1}),
    "bamboo": ("tidy", {"hands": 1}),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    with pytest.MonkeyPatch.context() as patch:
        for example in ("bamboo", "sichuan"):
            example_pack.pip_install(EXAMPLES / example, folder / "site")
        patch.setenv("PYTHONPATH", str(folder / "site"), prepend=os.pathsep)
        patch.setenv("RULEPACK_HOME", str(folder / "home"))
        with servers.Server("--db", folder / "club.db", "--pace", 0.02, "--workers", 0) as server:
            yield server


@pytest.fixture
def person(browser):
    """Gives people with browsers of their own, none of which may report an error."""
    people, troubles = [], []

    def person(kind=Person, **device):
        people.append(kind(browser, troubles, **device))
        return people[-1]

    person.troubles = troubles
    yield person
    for each in people:
        each.context.close()
    assert troubles == []


def links(server, pack="mcr", people=1, players=NAMES, **terms):
    """Make a table, and give the people's links followed by the one to watch."""
    bot, options = PACKS[pack]
    bots = [None] * people + [bot] * (len(players) - people)
    terms = {"options": options, "timed": False, **terms}
    made = server.create(pack=pack, players=players, bots=bots, **terms)
    paths = [seat["page"] for seat in made["seats"] if seat]
    return [server.url + path for path in (*paths, made["watch"])]


def play_until(done, *people):
    give_up = time.monotonic() + 10 * servers.PATIENCE
    while not done():
        assert time.monotonic() < give_up, "the table has stalled"
        for each in people:
            if each.asked and not done():
                each.move()
        people[0].page.wait_for_timeout(30)


def has(person, selector):
    return lambda: person.page.locator(selector).count() > 0


def discards(person):
    return [names_of(person.page.locator(f'[data-player="{p}"] .river .tile')) for p in range(4)]


def scrolls(page):
    root = "document.documentElement"
    return page.evaluate(f"{root}.scrollHeight > innerHeight || {root}.scrollWidth > innerWidth")


@pytest.mark.parametrize("pack", PACKS)
def test_two_people_and_bots_play_a_whole_hand_across_a_killed_server(server, person, pack):
    # Bamboo seats three at most.
    first, second, _ = links(server, pack, 2, NAMES[:3] if pack == "bamboo" else NAMES)
    ann, bo = person(Typist).open(first), person(Tapper).open(second)

    # A hand of Bamboo can be over within a turn, so it is interrupted before the first.
    turns = 0 if pack == "bamboo" else 2
    play_until(lambda: len(discards(ann)[0]) >= turns and has(ann, PLAYABLE)(), ann, bo)
    before = ann.hand, discards(ann)
    server.kill()
    for each in (ann, bo):
        expect(each.page.locator("#prompt")).to_contain_text("Connection lost")
    server.start()
    expect(ann.page.locator(PLAYABLE).first).to_be_visible()
    assert (ann.hand, discards(ann)) == before

    play_until(has(ann, ".payments"), ann, bo)
    expect(bo.page.locator("#sheet h2")).to_have_text(ann.page.inner_text("#sheet h2"))
    assert discards(ann) == discards(bo)
    assert ann.page.locator(".winning-hand").count() == ann.page.locator(".seat.won").count()
    for screen in SCREENS.values():
        bo.page.set_viewport_size(screen)
        bo.page.evaluate(NEXT_FRAME)
        assert misplaced(bo.page) == []
        assert not scrolls(bo.page)


def test_one_click_in_the_lobby_starts_a_game_against_bots(server, person):
    ann = person()
    ann.page.goto(server.url)
    ann.page.get_by_role("button", name="Play", exact=True).click()
    ann.page.wait_for_selector(HAND)
    assert ann.page.locator(".bot").count() == ann.page.locator(".plate:visible").count() - 1


def test_a_member_plays_with_one_click_where_a_site_has_mounted_the_tables(person, tmp_path):
    command = [sys.executable, "-m", "uvicorn", "club:app", "--app-dir", EXAMPLES, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--no-access-log"], cwd=tmp_path, **pipes) as site:
        try:
            password = ast.literal_eval(site.stdout.readline())["Bo"]
            url = next(found[0] for line in site.stderr if (found := re.search(r"http\S+", line)))
            bo = person()
            bo.context.request.post(url, form={"name": "Bo", "password": password})
            bo.page.goto(f"{url}/mahjong")
            bo.page.get_by_label("Mahjong Competition Rules").check()
            bo.page.get_by_role("button", name="Play", exact=True).click()
            expect(bo.page.locator(".bottom .name")).to_have_text("Bo")
            play_until(lambda: discards(bo)[0], bo)
        finally:
            site.terminate()


def test_the_lobby_gives_links_and_the_table_waits_for_each_friend(server, person):
    ann = person(permissions=["clipboard-read", "clipboard-write"])
    page = ann.page
    page.goto(server.url)
    page.get_by_label("Mahjong Competition Rules").check()
    page.get_by_label("Player 1: name").fill(MARKUP)
    page.get_by_label("Player 2: name").fill("Bo")
    page.get_by_label("Player 2: played by").select_option("Person")
    page.get_by_text("Options of these rules").click()
    page.get_by_label("Hands").fill("3")
    page.get_by_label("Turn (seconds)").fill("90")
    page.click("#create")
    page.get_by_role("link", name="Sit down").click()
    expect(page.locator("#sheet h2")).to_have_text("Waiting for Bo")
    assert not ann.asked
    assert page.is_hidden("#clock")

    page.get_by_label("Bo: copy the link").click()
    bo = person().open(page.evaluate("navigator.clipboard.readText()"))
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    expect(page.locator("#clock")).to_have_text(re.compile(r"^(90|[3-8]\d)$"))
    assert "hand 1 of 3" in page.inner_text(".centre")
    assert bo.page.text_content(".seat.left .name") == MARKUP
    assert bo.page.locator("img").count() == 0


def test_the_lobby_says_why_a_table_is_refused(server, person):
    page = person().page
    page.goto(server.url)
    for player in (1, 2):
        page.get_by_label(f"Player {player}: name").fill("Ann")
    page.click("#create")
    expect(page.get_by_role("alert")).to_contain_text("Two players are named 'Ann'")
    assert "400" in person.troubles.pop()


def test_a_first_touch_only_raises_a_tile_and_lights_its_copies(server, person):
    ann = person(Tapper).open(links(server)[0])
    ann.page.wait_for_selector(PLAYABLE)
    hand = ann.hand
    ann.touch(0)
    ann.touch(5)
    expect(ann.page.locator("#prompt")).to_have_text(f"Tap again: Discard {hand[5]}")
    assert ann.page.locator(".alike").count() == hand.count(hand[5])
    assert min(ann.page.locator(HAND).first.bounding_box()[s] for s in ("width", "height")) >= 44
    ann.touch(5)
    expect(ann.page.locator("#news")).not_to_be_empty()
    ann.page.click("#menu")
    assert ann.page.text_content("#sheet").count("Ann discards") == 1
    assert f"Ann discards {hand[5]}" in ann.page.text_content("#sheet")


def test_a_reload_and_a_second_tab_show_the_same_seat(server, person):
    link = links(server, people=2)
    person().open(link[1])
    ann = person().open(link[0])
    ann.page.wait_for_selector(PLAYABLE)
    hand = ann.hand
    again = person().open(link[0])
    assert again.hand == hand
    again.play(0)
    expect(ann.page.locator(HAND)).to_have_count(13)
    assert ann.open(link[0]).hand == again.hand


def test_everyone_sees_a_bot_stand_in_and_the_player_can_come_back(server, person):
    first, second, watch = links(server, people=2)
    ann, bo, spectator = person().open(first), person().open(second), person().open(watch)
    bo.page.click("#menu")
    bo.page.get_by_text("Let a bot play for me").click()
    for each in (ann, bo, spectator):
        expect(each.page.locator('[data-player="1"] .plate')).to_contain_text("Away")
    assert spectator.page.locator(".hand [data-kind], button.tile").count() == 0
    bo.page.get_by_text("I'm back").click()
    expect(ann.page.locator('[data-player="1"] .plate')).not_to_contain_text("Away")


def test_a_hint_names_a_move_and_points_at_its_tile(server, person):
    ann = person(Typist).open(links(server, hints=True)[0])
    ann.page.wait_for_selector(PLAYABLE)
    ann.page.keyboard.press("h")
    expect(ann.page.locator("#sheet h2 .tile")).to_have_count(1)
    (hinted,) = names_of(ann.page.locator(".tile.hinted"))
    assert f"Discard {hinted.split(',')[0]}" in ann.page.inner_text("#sheet h2")
    assert person().open(links(server)[0]).page.is_hidden("#hint")


def test_a_claim_is_a_button_that_shows_its_tiles_and_all_has_a_name(server, person):
    """With `always_ask`, the page also has to pass for the player when they can do nothing else."""
    options = {"hands": 16, "always_ask": True, "pause_ms": 0}
    ann = person().open(links(server, options=options)[0])
    chow = ann.page.get_by_role("button", name="Chow").first
    play_until(chow.count, ann)
    (in_play,) = names_of(ann.page.locator(".river .in_play"))
    shown = names_of(chow.locator(".tile"))
    assert len(shown) == 3
    assert in_play.split(",")[0] in shown
    assert "1: " in ann.page.get_by_role("status").text_content()
    assert names_of(ann.page.locator(CHOICES))[-1] == "Pass"
    for role in ("button", "img", "group", "region"):
        named = ann.page.get_by_role(role, name=re.compile(r"\w"))
        assert named.count() == ann.page.get_by_role(role).count() > 0, role
    for screen in SCREENS.values():
        ann.page.set_viewport_size(screen)
        ann.page.evaluate(NEXT_FRAME)
        assert misplaced(ann.page) == []


def test_moves_that_differ_only_in_their_tile_share_a_button(server, person):
    """No pack of ours offers "Riichi and discard this" as one move, so the offers are added."""
    ann, sent = person(Typist), []

    def between(socket):
        def add_offers(text):
            message = json.loads(text)
            discards = {o["label"]: o for o in message["offers"] if "Discard" in o["label"]}
            message["offers"][:0] = [
                {**offer, "token": label, "label": f"Riichi, {label}"}
                for label, offer in list(discards.items())[:2]
            ]
            socket.send(json.dumps(message))

        socket.connect_to_server().on_message(add_offers)
        socket.on_message(lambda text: sent.append(json.loads(text)["token"]))

    ann.page.route_web_socket(re.compile("/socket"), between)
    ann.open(links(server)[0])
    ann.page.get_by_role("button", name="Riichi", exact=True).click()
    expect(ann.page.locator(PLAYABLE)).to_have_count(2)
    tile = ann.page.locator(PLAYABLE).first
    name = tile.get_attribute("aria-label").split(",")[0]
    tile.click()
    play_until(lambda: sent, ann)
    assert sent == [f"Discard {name}"]


def test_the_end_gives_the_standings_and_leads_to_the_replay_and_the_review(server, person):
    ann = person(Typist).open(links(server, "bamboo", players=NAMES[:2])[0])
    play_until(has(ann, ".payments"), ann)
    ann.page.keyboard.press("Enter")
    expect(ann.page.locator("#sheet .standings .name")).to_have_count(2)
    ann.page.get_by_role("link", name="Watch the replay").press("Enter")
    expect(ann.page.locator("#standings-title")).to_have_text("Final standings")
    ann.page.go_back()
    ann.page.get_by_role("button", name="Continue").press("Enter")
    ann.page.get_by_role("link", name="Review my game").press("Enter")
    expect(ann.page.locator("#review")).to_contain_text("Review of Ann's play")
