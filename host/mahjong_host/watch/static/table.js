// The table: a square of 1000, with each side drawn as if at the bottom and then turned.

// The sides in use, counter-clockwise from the bottom, by the number of players.
const SIDES = { 2: [0, 2], 3: [0, 1, 3], 4: [0, 1, 2, 3] };
const PLATES = [[232, 700], [768, 700], [768, 215], [232, 215]];
const RIVER = { scale: 0.75, columns: 6, rows: 4, top: 140 };
const GAP = 14;

function zonesOf(table, kind, owner) {
  const prefix = `z ${kind} ${owner} `;
  return Object.keys(table)
    .filter((key) => key.startsWith(prefix))
    .sort((a, b) => a.slice(prefix.length) - b.slice(prefix.length))
    .map((key) => table[key]);
}

function tilesOf(table, kind, owner) {
  return zonesOf(table, kind, owner).flatMap(([tiles]) => tiles);
}

function faceOf(scene, id) {
  const [face, seenBy] = scene.table[`t${id}`] ?? [];
  return seenBy & scene.eyes ? face : null;
}

function drawTile(scene, id, x, y, sideways = false) {
  const face = faceOf(scene, id);
  const turn = sideways ? `translate(0 ${TILE.height}) rotate(-90)` : "";
  const node = svg("g", { class: sideways ? "tile sideways" : "tile", transform: `translate(${x} ${y}) ${turn}` },
    svg("use", { href: `#face-${face ?? "down"}` }));
  if (face !== null) node.append(svg("title", {}, scene.match.faces[face][0]));
  if (scene.marked.has(id)) node.append(svg("rect", { class: "mark", x: 1, width: 58, height: 79, rx: 7 }));
  return node;
}

// Groups of [id, sideways] in one line, shrunk if need be to fit, and centred on x = 0.
function drawRow(scene, groups, room, scale) {
  const tiles = [];
  let x = -GAP;
  for (const group of groups.filter((group) => group.length)) {
    x += GAP;
    for (const [id, sideways] of group) {
      tiles.push(drawTile(scene, id, x, 0, sideways));
      x += sideways ? TILE.height : TILE.width;
    }
  }
  return svg("g", { transform: `scale(${Math.min(scale, room / Math.max(x, 1))}) translate(${-x / 2} 0)` }, tiles);
}

function upright(ids) {
  return ids.map((id) => [id, false]);
}

// The claimed tile lies sideways, at the end nearest to whoever gave it.
function arrangeMeld(scene, player, [tiles, claimed, giver]) {
  const group = upright(tiles.filter((id) => id !== claimed));
  if (tiles.includes(claimed)) {
    const towards = (scene.sideOf(giver) - scene.sideOf(player) + 4) % 4;
    group.splice([1, group.length, 1, 0][towards], 0, [claimed, true]);
  }
  return group;
}

function arrangeHand(scene, player) {
  const { table } = scene;
  const [, claimed] = zonesOf(table, "hand", player)[0] ?? [];
  const tiles = tilesOf(table, "hand", player);
  const winner = table.result?.winners.includes(player);
  const apart = tiles.filter((id) => id === (claimed ?? table.drawn ?? (winner ? tiles.at(-1) : null)));
  const rest = tiles.filter((id) => !apart.includes(id));
  rest.sort((a, b) => (faceOf(scene, a) ?? -1) - (faceOf(scene, b) ?? -1));
  return [
    upright(rest),
    apart.map((id) => [id, id === claimed]),
    upright(tilesOf(table, "aside", player)),
    ...zonesOf(table, "meld", player).map((meld) => arrangeMeld(scene, player, meld)),
  ];
}

function drawRiver(scene, player) {
  const tiles = tilesOf(scene.table, "river", player);
  // A very long river keeps its place by using smaller tiles.
  const growth = Math.max(1, Math.sqrt(tiles.length / (RIVER.columns * RIVER.rows)));
  const columns = Math.ceil(RIVER.columns * growth);
  const scale = (RIVER.scale * RIVER.columns) / columns;
  return svg("g", { class: "river", transform: `translate(0 ${RIVER.top}) scale(${scale})` },
    tiles.map((id, n) => drawTile(scene, id, ((n % columns) - columns / 2) * TILE.width, Math.floor(n / columns) * TILE.height)));
}

function drawSide(scene, player) {
  const side = scene.sideOf(player);
  const hand = drawRow(scene, arrangeHand(scene, player), side ? 800 : 960, side ? 0.85 : 1.05);
  return svg("g", { class: "side", "data-player": player, transform: `translate(500 500) rotate(${-90 * side})` },
    // The player's colour ties this side to their plate.
    svg("path", { class: `stripe p${player}`, d: "M-90 124H90M-400 497H400" }),
    drawRiver(scene, player),
    svg("g", { class: "hand", transform: `translate(0 ${side ? 418 : 402})` }, hand));
}

function drawPlate(scene, player) {
  const { table, hand, match } = scene;
  const [x, y] = PLATES[scene.sideOf(player)];
  const letters = [...match.players[player]];
  const wide = letters.some((letter) => letter.codePointAt(0) > 0x2e7f) ? 6 : 11;
  const name = letters.length > wide ? `${letters.slice(0, wide - 1).join("")}…` : letters.join("");
  const detail = [hand.seats[player][1].slice(0, 8), signed(table.scores[player])].filter(Boolean).join("  ");
  return svg("g", { class: `p${player}`, transform: `translate(${x} ${y})` },
    svg("rect", { class: table.turn === player ? "plate turn" : "plate", x: -112, y: 0, width: 224, height: 88, rx: 14 }),
    svg("text", { class: "name", y: 37 }, name),
    svg("text", { class: "detail", y: 72 }, detail),
    svg("g", { transform: "translate(0 98)" }, drawRow(scene, [upright(tilesOf(table, "flowers", player))], 224, 0.62)));
}

function drawCentre(scene) {
  const { table, hand } = scene;
  const common = ["wall", "aside", "river", "meld", "flowers", "hand"].flatMap((kind) => tilesOf(table, kind, ""));
  const dice = hand.dice.map((dice) => dice.join("+")).join(", ");
  return svg("g", { transform: "translate(500 500)" },
    svg("rect", { class: "plate", x: -126, y: -126, width: 252, height: 252, rx: 18 }),
    svg("text", { class: "caption", y: -76 }, `Hand ${scene.match.hands.indexOf(hand) + 1}`),
    svg("text", { class: "left", y: 10 }, String(table.left)),
    svg("text", { class: "caption", y: 42 }, "tiles left"),
    common.length
      ? svg("g", { transform: "translate(0 60)" }, drawRow(scene, [upright(common)], 230, 0.7))
      : svg("text", { class: "caption", y: 96 }, dice && `Dice ${dice}`));
}

function drawTable(match, hand, step, eyes, bottom) {
  const table = hand.tables[step];
  const before = hand.tables[step - 1] ?? table;
  const count = match.players.length;
  const players = match.players.map((_, player) => player);
  const discarded = players.flatMap((player) =>
    tilesOf(table, "river", player).filter((id) => !tilesOf(before, "river", player).includes(id)));
  const sideOf = (player) => SIDES[count][(hand.seats[player][0] - hand.seats[bottom][0] + count) % count];
  const scene = { match, hand, table, eyes, sideOf, marked: new Set([table.inPlay, ...discarded]) };
  fill("felt", drawCentre(scene), players.flatMap((player) => [drawSide(scene, player), drawPlate(scene, player)]));
}
