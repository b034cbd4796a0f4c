// Sorting a seat's offers into the ways of making them, with no knowledge of any variant.

const firstWord = (offer) => offer.label.split(/[\s,:]/)[0];

// By tile id, the last of these offers that touches that tile alone.
function byTile(offers) {
  return new Map(offers.map((offer) => [offer.tiles[0], offer]));
}

// `held` has the ids of the player's concealed tiles. The result has:
//   taps     by tile id, what choosing that tile does, which is usually to discard it;
//   modes    by name, other such maps, as when any of several tiles can declare riichi;
//   picks    the offers that mean "pick some of these tiles";
//   buttons  the rest, one for each label.
export function sortOffers(offers, held) {
  const picks = offers.filter((offer) => offer.pick);
  const onOneTile = offers.filter((offer) => !offer.pick && offer.tiles.length === 1 && held.includes(offer.tiles[0]));
  const taps = byTile(onOneTile);
  const others = onOneTile.filter((offer) => taps.get(offer.tiles[0]) !== offer);
  const modes = new Map();
  for (const name of new Set(others.map(firstWord))) {
    const alike = others.filter((offer) => firstWord(offer) === name);
    if (new Set(alike.map((offer) => offer.label)).size > 1) modes.set(name, byTile(alike));
  }
  const placed = [...picks, ...[taps, ...modes.values()].flatMap((map) => [...map.values()])];
  const rest = offers.filter((offer) => !placed.includes(offer));
  const buttons = rest.filter((offer) => rest.find((other) => other.label === offer.label) === offer);
  return { taps, modes, picks, buttons };
}
