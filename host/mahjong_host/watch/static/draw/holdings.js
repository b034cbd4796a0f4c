// A player's tiles: the hand, melds and river. The scene's shape is in watch/scene.py.

import { html } from "./dom.js";
import { drawTile, hasMark, sorted } from "./tiles.js";
import { counted } from "./words.js";

export function groupsOf(scene, owner, ...kinds) {
  return scene.groups.filter((group) => group.owner === owner && kinds.includes(group.kind));
}

export function tilesOf(scene, owner, ...kinds) {
  return groupsOf(scene, owner, ...kinds).flatMap((group) => group.tiles);
}

// Sorted, with a tile that has just come standing apart at the end.
export function drawHand(tiles, tag = "span") {
  const isNew = (tile) => ["drawn", "winning", "claimed"].some((mark) => hasMark(tile, mark));
  const apart = tiles.filter(isNew).map((tile) => drawTile(tile, tag));
  apart[0]?.classList.add("apart");
  const nodes = [...sorted(tiles.filter((tile) => !isNew(tile))).map((tile) => drawTile(tile, tag)), ...apart];
  const named = tiles.some((tile) => tile.face)
    ? { role: "group", "aria-label": "Hand" }
    : { role: "img", "aria-label": counted(tiles.length, "hidden tile") };
  return tiles.length > 0 && html("div", { class: "hand", ...named }, nodes);
}

// The claimed tile lies sideways, at the end nearest to whoever gave it.
function drawMeld(scene, { tiles, owner, giver, label }) {
  const claimed = tiles.find((tile) => hasMark(tile, "claimed"));
  const nodes = sorted(tiles.filter((tile) => tile !== claimed)).map((tile) => drawTile(tile));
  let name = label ?? "meld";
  if (claimed) {
    const node = drawTile(claimed);
    node.classList.add("sideways");
    const count = scene.players.length;
    const after = ((scene.players[giver]?.position ?? 0) - scene.players[owner].position + count) % count;
    nodes.splice(after === count - 1 ? 0 : after === 1 ? nodes.length : 1, 0, node);
    if (giver !== undefined) name += ` from ${scene.players[giver].name}`;
  }
  return html("div", { class: "meld", role: "group", "aria-label": name }, nodes);
}

// What lies beside the hand: melds, then flowers and anything else.
export function drawLaid(scene, player) {
  const others = groupsOf(scene, player, "aside", "flowers", "wall").filter((group) => group.tiles.length);
  return [
    groupsOf(scene, player, "meld").map((meld) => drawMeld(scene, meld)),
    others.map(({ kind, label, tiles }) =>
      html("div", { class: kind, role: "group", "aria-label": label ?? kind }, tiles.map((tile) => drawTile(tile)))),
  ];
}

// The groups that lie in the middle, such as dora indicators.
export function commonGroups(scene) {
  return scene.groups.filter((group) => group.owner === undefined && group.tiles.length);
}

export function drawCommons(scene) {
  const groups = commonGroups(scene);
  return groups.length > 0 && html("div", { class: "commons" }, groups.map(({ label, kind, tiles }) =>
    html("figure", { title: label, "aria-label": label ?? kind },
      html("div", { class: "common" }, tiles.map((tile) => drawTile(tile))),
      label && html("figcaption", {}, label))));
}

// For a pack whose view keeps no history, the last discard is the tile that came last to a river.
export function withLastDiscard(scene, before) {
  const rivers = (of) => of.groups.filter((group) => group.kind === "river");
  const marked = (group) => group.tiles.some((tile) => hasMark(tile, "last"));
  const melds = (of) => of.groups.filter((group) => group.kind === "meld").length;
  if (before?.hand !== scene.hand || rivers(scene).some(marked) || melds(scene) !== melds(before)) return scene;
  const growth = (river) => river.tiles.length - tilesOf(before, river.owner, "river").length;
  const unchanged = (river) => growth(river) === 0 && groupsOf(before, river.owner, "river").some(marked);
  const river = rivers(scene).find((each) => growth(each) > 0) ?? rivers(scene).find(unchanged);
  if (!river) return scene;
  const newest = river.tiles.at(-1);
  const tiles = river.tiles.with(-1, { ...newest, marks: [...(newest.marks ?? []), "last"] });
  return { ...scene, groups: scene.groups.map((group) => (group === river ? { ...river, tiles } : group)) };
}
