"""Servers that share a PostgreSQL journal, with no sticky sessions."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import WebSocketException

from mahjong_host import Audit, Journal, Table, to_json
from tests import example_pack
from tests.live.tables import BOT, PACK, PLAYERS
from tests.web.servers import PATIENCE, Server, receive

pytestmark = pytest.mark.slow

MATCHES = 50
KILLS = 6
MOVES_PER_KILL = 40


@pytest.fixture
def url(postgres, tmp_path, monkeypatch):
    example_pack.expose(tmp_path / "site", monkeypatch)
    return postgres.new_database()


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


class Person:
    """Plays a seat through whichever server answers, as behind a load balancer."""

    def __init__(self, match, player, path, permits):
        self.match, self.player, self.path, self._permits = match, player, path, permits
        self.events, self.acknowledged, self.finished = [], [], False
        self._sent, self._random = None, random.Random(path)

    def play(self, servers, stop):
        while not (self.finished or stop.wait(0.2)):
            path = f"{self.path}?after={len(self.events)}"
            server = self._random.choice(servers)
            with suppress(OSError, WebSocketException), server.connect(path) as socket:
                self._converse(socket, stop)

    def _converse(self, socket, stop):
        while not (self.finished or stop.is_set()):
            message = receive(socket)
            if "error" in message:
                assert message["error"]["code"] == "unavailable", message
                return
            self.events += message["events"]
            self.finished = message["finished"]
            if self._sent and self._sent not in message["offers"]:
                self.acknowledged.append((self._sent["decision"], self._sent["key"]))
                self._sent = None
            if message["offers"]:
                if not self._sent:  # or else it is not known what became of that one
                    self._permits.acquire()
                    self._sent = self._random.choice(message["offers"])
                socket.send(json.dumps({"token": self._sent["token"]}))


def test_three_servers_play_fifty_matches_through_kills_and_a_database_restart(url, postgres):
    chance, stop, people = random.Random(1), threading.Event(), []
    # Moves are let through in bursts, so that each blow falls amid play on a machine of any speed.
    permits = threading.Semaphore(0)
    arguments = "--db", url, "--pace", 0.3, "--workers", 0, "--limit", "away=600"
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(*arguments)) for _ in range(3)]
        for number in range(MATCHES):
            bots = [BOT] * 3 if number % 10 == 0 else [None, None, BOT]
            links = chance.choice(servers).create(
                pack="bamboo", players=PLAYERS, bots=bots, options={"hands": 2}, timed=False
            )
            seats = enumerate(links["seats"])
            people += [
                Person(links["match"], n, seat["socket"], permits) for n, seat in seats if seat
            ]
        threads = stack.enter_context(ThreadPoolExecutor(len(people)))
        stack.callback(permits.release, len(people))
        stack.callback(stop.set)
        plays = [threads.submit(person.play, servers, stop) for person in people]
        for kill in range(KILLS):
            permits.release(MOVES_PER_KILL)
            due = kill * MOVES_PER_KILL + chance.randrange(1, MOVES_PER_KILL // 2)
            wait_until(lambda due=due: sum(len(person.acknowledged) for person in people) >= due)
            if kill == KILLS // 2:
                postgres.restart()
            chance.choice(servers).restart()
        permits.release(100 * len(people))
        for play in plays:
            play.result(3 * PATIENCE)
        journal = stack.enter_context(Journal(url))
        wait_until(lambda: not journal.page(finished=False))
        assert [server.log for server in servers if "Traceback" in server.log] == []

        steps = {match: list(Audit(journal, match, PACK)) for match in journal.matches()}
        assert len(steps) == MATCHES
        for person in people:
            made = [s.action[:2] for s in steps[person.match] if s.actor == person.player]
            assert made == person.acknowledged
            events = to_json(Table.open(journal, person.match, PACK).events(person.player))
            assert [(e["number"], e["text"]) for e in person.events] == [
                (e["number"], e["text"]) for e in events
            ]


def test_when_a_server_dies_another_takes_over_a_table_whose_players_are_all_away(url):
    arguments = "--db", url, "--workers", 0, "--limit", "away=1"
    with Server(*arguments) as first, Journal(url) as journal:
        links = first.create(pack="bamboo", players=PLAYERS, bots=[None, BOT, BOT], match="m")
        with first.connect(links["seats"][0]["socket"]) as socket:
            receive(socket)
        table = Table.open(journal, "m", PACK)
        wait_until(lambda: table.sequence > 1)
        with Server(*arguments):
            first.kill()
            stood_at = table.sequence
            wait_until(lambda: table.sequence > stood_at + 2)


def test_people_on_two_servers_see_each_other_and_only_one_server_runs_the_table(url):
    arguments = "--db", url, "--workers", 0
    with Server(*arguments) as first, Server(*arguments) as second, Journal(url) as journal:
        ann, bo, _ = first.create(pack="bamboo", players=PLAYERS, bots=[None, None, BOT])["seats"]
        with first.connect(ann["socket"]) as at_first, second.connect(bo["socket"]) as at_second:
            while not (message := receive(at_first))["started"]:
                pass
            assert [seat["presence"] for seat in message["seats"]] == ["here", "here", "bot"]
            at_first.send(json.dumps({"token": message["offers"][-1]["token"]}))
            while "discard" not in [event["kind"] for event in receive(at_second)["events"]]:
                pass
            third = journal.attendant()
            wait_until(lambda: not third.unattended("live.running", 10))
            assert not third.attend(journal.matches()[0])
            third.close()
