import random

import pytest
from click.testing import CliRunner

from mahjong_host.cli import main
from mahjong_host.watch.page import record_page
from mahjong_host.watch.recording import PUBLIC, Recording
from mahjong_spi import (
    Choice,
    HandResult,
    Record,
    RecordedHand,
    RecordError,
    RequestError,
    seed_from,
)
from tests.pack.matches import NAMES, PACK, SCENARIOS, after, create, eager_steps
from tests.watch.pages import recording_in, reviewed_page, stored_page


def frames(recording):
    return [frame for hand in recording["hands"] for frame in hand["frames"]]


def layers(recording):
    return {viewer for frame in frames(recording) for viewer in frame["set"]}


def thinkers(recording):
    return {thought["player"] for f in frames(recording) for thought in f.get("thoughts", ())}


def recorded(eyes, *states):
    recording = Recording(PACK, eyes)
    for state in states:
        recording.add(state)
    return recording.hands, recording.shared


def test_a_finished_match_holds_every_hand_and_thought_but_not_the_seed(tmp_path):
    page = stored_page(tmp_path, PACK, options={"hands": 1})
    recording = recording_in(page)
    assert layers(recording) == {PUBLIC, "0", "1", "2", "3"}
    assert thinkers(recording) == {0, 1, 2, 3}
    assert seed_from(5).hex() not in page


def test_a_page_for_one_player_holds_only_their_tiles_and_thoughts(tmp_path):
    recording = recording_in(stored_page(tmp_path, PACK, eyes=2, options={"hands": 1}))
    assert layers(recording) == {PUBLIC, "2"}
    assert thinkers(recording) == {2}


def test_a_page_of_an_unfinished_match_holds_only_what_a_spectator_saw(tmp_path):
    recording = recording_in(stored_page(tmp_path, PACK, moves=150))
    assert (recording["eyes"], layers(recording), thinkers(recording)) == ([], {PUBLIC}, set())
    assert not any("You draw" in str(text) for text in recording["shared"])


@pytest.mark.parametrize("eyes", [(), (1,)])
def test_a_recording_is_the_same_whatever_the_hidden_tiles_are(eyes):
    states = [t.state for t in eager_steps(create(hands=2).state, random.Random(2))][::9]
    others = [PACK.resample(state, 1, seed_from(n)) for n, state in enumerate(states)]
    assert recorded(eyes, *states) == recorded(eyes, *others)
    assert recorded((0,), *states) != recorded((0,), *others)


def test_another_players_secret_answer_leaves_no_trace():
    asked, answered = (after("three players win on one discard", n) for n in (1, 2))
    choice = Choice(PACK.legal_actions(asked, 3)[0], ("A legal win.",))

    def with_answer(eyes):
        recording = Recording(PACK, eyes)
        recording.add(asked)
        recording.think(3, "simple", choice)
        recording.add(answered)
        return recording.hands, recording.shared

    assert with_answer((1,)) == recorded((1,), asked)
    assert with_answer((3,)) != recorded((3,), asked)


def test_a_player_who_is_not_in_the_match_is_refused(tmp_path):
    with pytest.raises(RequestError, match="players are 0 to 3, not 4"):
        stored_page(tmp_path, PACK, eyes=4, moves=1)


@pytest.mark.slow
def test_sixteen_hands_with_estimates_are_under_two_megabytes(tmp_path):
    page = stored_page(tmp_path, PACK, bot=PACK.descriptor.bots[0])
    assert len(recording_in(page)["hands"]) == 16
    assert len(page.encode()) < 2_000_000


class TestReview:
    def test_each_mistake_is_at_a_step_where_its_seat_is_to_move(self, tmp_path):
        page, review = reviewed_page(tmp_path)
        recording = recording_in(page)
        mistakes = recording["review"]["mistakes"]
        assert len(mistakes) == len(review.mistakes) > 1
        for mistake in mistakes:
            frame = recording["hands"][mistake["hand"]]["frames"][mistake["step"]]
            (thought,) = frame["thoughts"]
            played = recording["shared"][thought["label"]]
            assert mistake["played"]["label"].startswith(played)

    def test_an_unfinished_match_shows_no_more_than_the_reviewed_seat_saw(self, tmp_path):
        assert layers(recording_in(reviewed_page(tmp_path, moves=4)[0])) == {PUBLIC, "1"}

    def test_one_players_page_cannot_hold_anothers_review(self, tmp_path):
        with pytest.raises(RequestError, match="player 2 cannot hold player 1's review"):
            reviewed_page(tmp_path, eyes=2, moves=1)


class TestRecord:
    WIN = SCENARIOS["three players win on one discard"]
    WON = RecordedHand("First", WIN.state, WIN.script)

    def recording(self, *hands, player=None):
        record = Record("r1", "A site", NAMES, hands, ("A house rule.",))
        return recording_in(record_page(PACK, record, player))

    def test_each_hand_has_its_own_title_and_the_scores_carry_on(self):
        once, twice = self.recording(self.WON), self.recording(self.WON, self.WON)
        assert [hand["title"] for hand in twice["hands"]] == ["First", "First"]
        assert twice["results"]["scores"] == [2 * score for score in once["results"]["scores"]]
        assert any(once["results"]["scores"])

    def test_a_ruling_ends_its_hand_and_is_paid(self):
        foul = HandResult("Foul", "Ann declares a false win.", (), (-30, 10, 10, 10))
        hand = RecordedHand(
            "Foul", self.WIN.state, ((0, "win"),), problems=("No win.",), ruling=foul
        )
        recording = self.recording(hand)
        assert frames(recording)[-1]["set"][PUBLIC]["result"]["summary"] == foul.summary
        assert recording["results"]["scores"] == [-30, 10, 10, 10]
        assert recording["remarks"] == ["A house rule.", "Foul: No win."]

    def test_it_can_hold_one_players_tiles_alone(self):
        assert layers(self.recording(self.WON, player=2)) == {PUBLIC, "2"}

    def test_a_record_with_no_hands_is_refused(self):
        with pytest.raises(RecordError, match="no hands"):
            self.recording()


class TestCommand:
    @pytest.fixture
    def replay(self, tmp_path):
        stored_page(tmp_path, PACK, moves=30)
        return lambda *more: CliRunner().invoke(main, ["replay", str(tmp_path / "club.db"), *more])

    def test_it_writes_the_page_and_says_whose_it_is(self, replay, tmp_path):
        result = replay("--html", str(tmp_path / "out.html"), "--seat", "1")
        assert result.exit_code == 0
        assert "what Anders saw" in result.stderr
        assert recording_in((tmp_path / "out.html").read_text(encoding="utf-8"))["eyes"] == [1]

    def test_it_never_writes_over_the_journal(self, replay, tmp_path):
        result = replay("--html", str(tmp_path / "club.db"))
        assert (result.exit_code, replay().exit_code) == (2, 0)

    def test_a_missing_folder_is_one_line(self, replay, tmp_path):
        result = replay("--html", str(tmp_path / "nowhere" / "out.html"))
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)

    def test_a_seat_needs_a_page(self, replay):
        assert replay("--seat", "1").exit_code == 2
