"""Finding the pack that reads a file, and playing out the hands that it gives."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any, Final, NamedTuple, TextIO

from mahjong_host.packs import AnyPack, as_loaded, list_packs
from mahjong_spi import (
    Action,
    Event,
    PackError,
    Record,
    RecordedHand,
    RecordError,
    RulePack,
    optional_method,
)
from mahjong_textio.files import TextFileError, display_name, open_text, put_back
from mahjong_textio.quoting import quote

_HEAD_LENGTHS: Final = (4096, 1 << 20)
"""JSON's keys come in any order, so the one that tells the format may be far in."""


class RecordedMove(NamedTuple):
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
            reader, head = _reader_of(text, pack)
            found = False
            for record in optional_method(reader, RulePack.read_records)(put_back(head, text)):
                found = True
                yield reader, record
            if not found:
                raise RecordError("it holds no game")
    except (RecordError, TextFileError) as error:
        # A pack has only a stream, and cannot name the file. The stream's own errors do.
        name = display_name(str(path))
        named = str(error).startswith((f"{name}:", f"{name} is "))
        raise RecordError(str(error) if named else f"{name}: {error}") from error


def played_out(pack: RulePack[Any], hand: RecordedHand[Any]) -> Iterator[RecordedMove]:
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
        yield RecordedMove(actor, action, state, events)


def _reader_of(text: TextIO, named: AnyPack | None) -> tuple[RulePack[Any], str]:
    """The pack that knows the format, and the text that was read to find it."""
    head = ""
    for length in _HEAD_LENGTHS:
        head += text.read(length - len(head))
        tried = []
        for pack in _installed() if named is None else [as_loaded(named).pack]:
            if optional_method(pack, RulePack.recognises)(head):
                return pack, head
            tried.append(pack.descriptor.id)
    if not head.strip():
        raise RecordError("the file is empty")
    begins = quote(" ".join(head.split())[:30])
    cause = f"unknown format, beginning {begins}; packs tried: {', '.join(tried) or 'none'}"
    if named is None and (left := [p.plugin.name for p in list_packs() if p.plugin.problem]):
        cause += f"; `rulepack list` says why these cannot be loaded: {', '.join(left)}"
    raise RecordError(cause)


def _installed() -> Iterator[RulePack[Any]]:
    for listed in list_packs():
        if not listed.plugin.problem:
            with suppress(PackError):  # a broken pack must not stop the others from reading
                yield as_loaded(listed.plugin.name).pack
