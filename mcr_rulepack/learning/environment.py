"""MCR as a PettingZoo environment, in which the players act one at a time."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Final, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from mahjong_core.tiles import SHORT_NAMES, Wind
from mcr_rulepack.bots import Bot
from mcr_rulepack.botzone.asking import named_bot
from mcr_rulepack.errors import McrError, StateError
from mcr_rulepack.hand import Hand
from mcr_rulepack.learning.actions import ACTIONS
from mcr_rulepack.learning.arrays import Cells, whole
from mcr_rulepack.learning.episode import OVER, Episode
from mcr_rulepack.learning.planes import PLANES_VERSION, ROW, depth_of, limits
from mcr_rulepack.notation import parse_wind, quote
from mcr_rulepack.play import Game, Rules, Schedule, SeatView, Wall, deal
from mcr_rulepack.records.own import Finished, write_game
from mcr_rulepack.scoring import BOTZONE, PROFILES

_AGENTS: Final = tuple(f"player_{player}" for player in range(4))
_PLAYERS: Final = {agent: player for player, agent in enumerate(_AGENTS)}
_INT8: Final = np.dtype(np.int8)
_MOST_DEALS: Final = 100


class McrEnv(AECEnv):  # type: ignore[misc]
    """An episode is a game of ``hands`` hands, and a hand's payments are the rewards.

    ``bots`` gives players, by number, to built-in bots or to your own; the others are the agents.
    ``player_0`` begins as East, unless ``shuffle_seats`` draws who does. ``prevalent`` is the first
    hand's wind: by default East in a game, and drawn by lot for a single hand. ``log`` is called
    with each episode's hands, as a line of JSON that `mcr check` reads.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"mcr_v{PLANES_VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        profile: str = "botzone",
        planes: str = "full",
        *,
        hands: int = 1,
        bots: Mapping[int, str | Bot] | None = None,
        shuffle_seats: bool = False,
        change_seats: bool = False,
        prevalent: Wind | str | None = None,
        log: Callable[[str], object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if profile not in PROFILES:
            cause = f"a profile is {' or '.join(map(repr, PROFILES))}, not {quote(profile)}"
            raise McrError("bad_profile", cause)
        if render_mode not in (None, *self.metadata["render_modes"]):
            cause = f"a render mode is 'ansi' or 'human', not {quote(render_mode)}"
            raise McrError("bad_render_mode", cause)
        if log is not None and not callable(log):
            raise McrError(
                "bad_log", f"log is a function, such as a file's write, not {quote(log)}"
            )
        rules = Rules(PROFILES[profile])
        self._schedule = Schedule(rules, hands, change_seats, duplicate=rules.profile is BOTZONE)
        self._shape, self._full = (depth_of(planes), 4, ROW), planes == "full"
        self._bots, self._names = _seat_bots(bots or {})
        self._shuffle_seats, self._log, self.render_mode = shuffle_seats, log, render_mode
        self._prevalent = parse_wind(prevalent) if isinstance(prevalent, str) else prevalent
        self._chance = random.Random()
        self._episode: Episode | None = None
        self._unlogged: list[Finished] = []

        self.possible_agents = [_AGENTS[n] for n in range(4) if n not in self._bots]
        self.agents: list[str] = []
        low, high = np.array(limits(), np.int8).T.reshape(2, -1, 4, ROW)[:, : self._shape[0]]
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.int8),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin an episode. ``options={"wall": wall}`` sets the first hand's `Wall`."""
        self._write_log()
        if seed is not None:
            self._chance.seed(int(seed))
        self._episode = episode = self._begin((options or {}).get("wall"))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self._agent_of[episode.player]
        self._rewarded = False

    def step(self, action: SupportsIndex | None) -> None:
        """An illegal action raises ``StateError``, and changes nothing."""
        episode = self._episode or self._begun()
        agent = self.agent_selection
        if episode.player == OVER:
            if not self.agents:
                raise StateError("hand_over", "the episode is over: call reset()")
            self._was_dead_step(action)
            return
        episode.play(action if type(action) is int else whole(action), agent)  # type: ignore[arg-type]
        self._cumulative_rewards[agent] = 0
        if self._rewarded:
            self._clear_rewards()
            self._rewarded = False
        if episode.ended:
            self._settle(episode)
        if episode.player != OVER:
            self.agent_selection = self._agent_of[episode.player]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Cells]:
        """New arrays each time, so they may be kept or changed."""
        episode = self._episode or self._begun()
        player = self._player_of[agent]
        return {
            "observation": np.ndarray(self._shape, _INT8, episode.planes(player, self._full)),
            "action_mask": np.ndarray(ACTIONS, _INT8, episode.mask(player)),
        }

    def view(self, agent: str) -> SeatView:
        """What an agent knows, as a bot or `determinize` takes it."""
        return self._begun().game.view(self._player_of[agent])

    @property
    def game(self) -> Game:
        """The whole game, hidden tiles included: for a critic or a debugger, not for a policy."""
        return self._begun().game

    def render(self) -> str | None:
        """The table with every hand open: returned in ``ansi`` mode, and printed in ``human``."""
        game = self.game
        hand, scores = game.hand, game.scores()
        lines = [f"Hand {len(game.past) + 1}, {hand.prevalent.name.title()} round"]
        for seat, player in enumerate(game.seating):
            view = hand.view(seat)
            river = " ".join(SHORT_NAMES[tile] for tile in view.rivers[seat])
            who = f"{view.seat.name[0]} {self._name(player)} {scores[player]:+d}"
            lines.append(f"{who:<22} {Hand(view.concealed, view.own_melds)!s:<28} {river}".rstrip())
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """Log the finished hands of an episode that was left unfinished."""
        self._write_log()

    def _begun(self) -> Episode:
        if self._episode is None:
            raise StateError("not_begun", "the environment has no episode yet: call reset()")
        return self._episode

    def _begin(self, wall: Wall | None) -> Episode:
        """PettingZoo has no episode without a step, so one that bots end alone is dealt again."""
        chance, schedule = self._chance, self._schedule
        if wall is not None and wall.duplicate != schedule.duplicate:
            kind = "a duplicate wall" if schedule.duplicate else "a wall with flowers"
            raise StateError("bad_wall", f"{schedule.rules.profile.id} is played on {kind}")
        for _ in range(_MOST_DEALS):
            order = chance.sample(range(4), 4) if self._shuffle_seats else range(4)
            self._agent_of = [_AGENTS[number] for number in order]
            self._player_of = {agent: player for player, agent in enumerate(self._agent_of)}
            wind = self._prevalent
            if wind is None:
                wind = Wind(chance.randrange(4)) if schedule.hands == 1 else Wind.EAST
            game = Game.start(replace(schedule, first_wind=wind), chance.randbytes(32))
            if wall is not None:
                game = game.with_hand(deal(wall, schedule.rules, wind))
            bots = {order.index(number): bot for number, bot in self._bots.items()}
            episode = Episode(game, bots, chance.getrandbits(48))
            episode.run_on()
            if episode.player != OVER:
                return episode
        raise StateError("bad_wall", "on this wall the bots end the hand before an agent can act")

    def _settle(self, episode: Episode) -> None:
        for game, _ in episode.ended:
            assert game.hand.outcome is not None
            payments = game.schedule.payments(len(game.past), game.hand.outcome)
            for agent in self.agents:
                self.rewards[agent] += payments[self._player_of[agent]]
        self._unlogged += episode.ended
        episode.ended.clear()
        self._accumulate_rewards()
        self._rewarded = True
        if episode.player == OVER:
            self.terminations = dict.fromkeys(self.agents, True)
            self._write_log()

    def _write_log(self) -> None:
        finished, self._unlogged = self._unlogged, []
        if self._log and finished:
            self._log(write_game(list(map(self._name, range(4))), finished))

    def _name(self, player: int) -> str:
        return self._names[_PLAYERS[self._agent_of[player]]]


def _seat_bots(given: Mapping[int, str | Bot]) -> tuple[dict[int, Bot], list[str]]:
    """The bots by player, and every player's name. A name is only looked up, never imported."""
    if not isinstance(given, Mapping) or not set(given) < {0, 1, 2, 3}:
        cause = "bots maps up to three of the players 0 to 3 to bots, as in {1: 'efficient'}"
        raise McrError("bad_players", f"{cause}, not {quote(given)}")
    bots, names = {}, list(_AGENTS)
    for player, bot in given.items():
        names[player], bots[player] = named_bot(bot)
    return bots, names


env: Final = McrEnv
"""The name under which PettingZoo's environments are made."""
