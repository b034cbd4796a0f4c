"""The clauses, a module for each group. Importing one registers its clauses."""

from mahjong_tck.clauses import (  # noqa: F401
    actions,
    bots,
    calls,
    descriptor,
    determinism,
    events,
    leaks,
    limits,
    resample,
    results,
    setup,
    state_bytes,
    tells,
    views,
)
