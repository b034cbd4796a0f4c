"""What holds after any step of any match."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from mahjong_spi import SYSTEM, Action, seed_from
from mcr_rulepack.pack.choices import seat_view
from mcr_rulepack.play import PASS, Phase
from tests.pack.matches import PACK, SCENARIOS, after, create, eager_steps
from tests.play.table import check_invariants

ACTORS = (SYSTEM, 0, 1, 2, 3)
EVERY_KEY = [
    *("pass", "win", "timeout", "next_hand", "end_match", "", "discard:999"),
    *(f"flower:H{rank}" for rank in range(1, 9)),
    *(f"discard:{piece}" for piece in range(144)),
    *(
        f"{call}:{suit}{rank}"
        for call in ("chow", "pung", "kong", "concealed_kong", "added_kong")
        for suit in "WTBFJ"
        for rank in range(1, 10)
    ),
]


class Match(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 10**6),
        profile=st.sampled_from(["green-book", "botzone"]),
        always_ask=st.booleans(),
        scenario=st.none() | st.sampled_from(sorted(SCENARIOS)),
        steps=st.integers(0, 9),
    )
    def start(self, seed, profile, always_ask, scenario, steps):
        created = create(seed, profile, hands=5, always_ask=always_ask, change_seats=True).state
        self.state = after(scenario, steps) if scenario else created

    @rule(rng=st.randoms(use_true_random=True), steps=st.integers(1, 70))
    def play_on(self, rng, steps):
        for _, transition in zip(range(steps), eager_steps(self.state, rng), strict=False):
            assert transition.violation is None
            assert transition.state.decision >= self.state.decision
            self.state = transition.state
            check_invariants(self.state.game.hand)

    @rule()
    def time_out(self):
        if due := PACK.scheduled(self.state):
            self.state = PACK.apply(self.state, SYSTEM, due.action).state

    @rule(viewer=st.integers(0, 3), seed=st.integers(0, 99))
    def resample(self, viewer, seed):
        def seen(state):
            private = PACK.private_view(state, viewer)
            return PACK.public_view(state), private, PACK.legal_actions(state, viewer)

        before = seen(self.state)
        self.state = PACK.resample(self.state, viewer, seed_from(seed))
        assert seen(self.state) == before

    @rule(actor=st.sampled_from([*ACTORS, 4]))
    def offered_actions_are_accepted_and_no_others(self, actor):
        offered = {action.key for action in PACK.legal_actions(self.state, actor)}
        for key in EVERY_KEY:
            state, events, violation = PACK.apply(
                self.state, actor, Action(self.state.decision, key)
            )
            assert (violation is None) == (key in offered)
            assert violation is None or (state is self.state and events == ())
        assert offered <= set(EVERY_KEY)

    @invariant()
    def tiles_and_scores_are_conserved(self):
        check_invariants(self.state.game.hand)
        assert sum(PACK.results(self.state).scores) == 0

    @invariant()
    def restoring_gives_the_same_state(self):
        assert PACK.from_bytes(PACK.to_bytes(self.state)) == self.state

    @invariant()
    def a_seats_view_is_enough_to_know_its_moves(self):
        game, public = self.state.game, PACK.public_view(self.state)
        for seat, player in enumerate(game.seating):
            view = seat_view(public, PACK.private_view(self.state, player))
            assert view == game.view(player)
            if game.hand.phase is not Phase.CLAIMS:
                assert view.legal_moves() == game.hand.legal_moves(seat)
            elif seat != game.hand.turn and seat not in dict(game.hand.answers):
                assert view.legal_moves() == (game.hand.legal_moves(seat) or (PASS,))


TestMatch = Match.TestCase
TestMatch.settings = settings(
    max_examples=25,
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
