"""Finding the pack that reads a file, and playing out the hands that it gives."""

from collections.abc import Generator, Iterator
from typing import Any, Final, NamedTuple

from mahjong_host.packs import AnyPack, as_loaded, list_packs
from mahjong_spi import (
    Action,
    Event,
    PackError,
    Record,
    RecordedHand,
    RecordError,
    RulePack,
    optional,
)
from mahjong_textio.files import TextFileError, display_name, head, open_text
from mahjong_textio.quoting import quote

_HEAD_LENGTH: Final = 4096


class Played(NamedTuple):
    """One move of a recorded hand, and what it led to."""

    actor: int
    action: Action
    state: Any
    events: tuple[Event, ...]


def read_records(
    path: str, pack: AnyPack | None = None, *, encoding: str | None = None
) -> Generator[tuple[RulePack[Any], Record[Any]], None, None]:
    """Each game in a file, or in standard input for ``-``, with the pack that read it.

    The file may be gzipped, and is read as a stream. Raises ``RecordError``, which names it.
    """
    try:
        with open_text(str(path), encoding=encoding) as text:
            reader = _reader_of(head(text)[:_HEAD_LENGTH], pack)
            found = False
            for record in optional(reader, RulePack.read_records)(text):
                found = True
                yield reader, record
            if not found:
                raise RecordError("it holds no game")
    except RecordError as error:
        raise RecordError(f"{display_name(str(path))}: {error}") from error
    except TextFileError as error:
        raise RecordError(str(error)) from error


def played_out(pack: RulePack[Any], hand: RecordedHand[Any]) -> Iterator[Played]:
    """The hand's moves on the pack's engine. One that the record had wrong ends them."""
    state = hand.state
    for actor, key in hand.script:
        due = pack.scheduled(state)
        action = RulePack.offered(
            pack, state, actor, Action(due.action.decision if due else 0, key)
        )
        if action is None:
            if hand.problems or hand.ruling:
                return
            raise PackError(f"pack {pack.descriptor.id} refuses a move that it read: {quote(key)}")
        state, events, _ = pack.apply(state, actor, action)
        yield Played(actor, action, state, events)


def _reader_of(start: str, named: AnyPack | None) -> RulePack[Any]:
    if not start.strip():
        raise RecordError("the file is empty")
    names = [listed.plugin.name for listed in list_packs() if not listed.plugin.problem]
    tried = []
    for candidate in names if named is None else [named]:
        try:
            pack = as_loaded(candidate).pack
        except PackError:
            if named is not None:
                raise
            continue  # a broken pack must not stop the others from reading
        if optional(pack, RulePack.recognises)(start):
            return pack
        tried.append(pack.descriptor.id)
    begins = quote(" ".join(start.split())[:30])
    raise RecordError(f"unknown format, beginning {begins}; packs tried: {', '.join(tried)}")
