// The table, for the live page and the replay alike. table.css lays its parts out.

import { classes, html, refill } from "./dom.js";
import { commonGroups, drawCommons, drawHand, drawLaid, groupsOf, tilesOf } from "./holdings.js";
import { drawTile, lightCopies } from "./tiles.js";
import { amount, nameOf } from "./words.js";

// The sides in use, in turn order from the viewer's, by the number of players.
const SIDES = { 2: ["bottom", "top"], 3: ["bottom", "right", "left"], 4: ["bottom", "right", "top", "left"] };
const SMALLEST_FIT = 0.4;

// Makes the tiles in a box smaller until they all show.
function shrinkToFit(box) {
  const overflows = () => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  box.style.removeProperty("--fit");
  for (let fit = 0.95; fit >= SMALLEST_FIT && overflows(); fit -= 0.05) box.style.setProperty("--fit", fit);
}

function makeSeat(side) {
  const plate = html("div", { class: "plate" });
  const [holding, river] = ["holding", "river"].map((part) => html("div", { class: part, role: "group" }));
  const node = html("section", { class: `seat ${side}` }, plate, html("div", { class: "rack" }, holding), river);
  return { node, side, plate, holding, river };
}

function drawPlate(scene, player, { isBot, status } = {}) {
  const { wind, score, badges } = scene.players[player];
  const badge = (text, kind) => html("span", { class: classes("badge", kind), title: text }, text);
  return [
    wind && html("span", { class: "wind", role: "img", title: wind, "aria-label": wind }, [...wind][0]),
    nameOf(scene.players, player),
    isBot && html("span", { class: "bot" }, "bot"),
    html("span", { class: "score" }, amount(score)),
    html("span", { class: "badges" },
      scene.result?.winners.includes(player) && badge("Winner", "winner"),
      badges.map((each) => badge(each.text, each.private && "private")),
      status && badge(status, "status")),
    scene.turn === player && html("span", { class: "unseen" }, "in turn"),
  ];
}

function drawCentre(scene) {
  const dice = scene.dice.map((thrown) => thrown.join("+")).join(", ");
  return [
    html("p", { class: "title" }, scene.title || `Hand ${scene.hand}`),
    html("p", { class: "left" }, html("b", {}, String(scene.left)), " left", html("span", { class: "unseen" }, " to draw")),
    drawCommons(scene),
    html("p", { class: "counters" },
      scene.counters.map(({ label, value }) => html("span", {}, `${label} `, html("b", {}, amount(value))))),
    dice && !scene.counters.length && html("p", { class: "dice" }, `Dice ${dice}`),
  ];
}

export class Table {
  #seats = SIDES[4].map(makeSeat);
  #centre = html("div", { class: "centre", role: "group", "aria-label": "The table" });
  #pointedAt = null;

  // The root holds a `.felt`, to which the page may add parts of its own.
  constructor(root) {
    this.root = root;
    root.querySelector(".felt").prepend(this.#centre, ...this.#seats.toReversed().map((seat) => seat.node));
    const boxes = [this.#centre, ...this.#seats.flatMap((seat) => [seat.holding, seat.river])];
    new ResizeObserver(() => boxes.forEach(shrinkToFit)).observe(root);
    root.addEventListener("pointerover", (event) => this.pointAt(event.target.closest(".tile")));
    root.addEventListener("focusin", (event) => this.pointAt(event.target.closest(".tile")));
    // A finger leaves as soon as it lifts, and its tile should stay lit.
    root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.pointAt(null));
  }

  // The bottom player's concealed tiles.
  get handTiles() {
    return [...this.#seats[0].holding.querySelectorAll(".hand .tile")];
  }

  pointAt(tile) {
    this.#pointedAt = tile;
    lightCopies(this.root, tile);
  }

  // `bottom` is the player at the near side, whose tiles are buttons if `playing`.
  // `sitters` has what the host knows of each player: `isBot`, and a `status` such as "Away".
  show(scene, { bottom, playing = false, sitters = [] }) {
    const count = scene.players.length;
    const sideOf = (player) => SIDES[count][(scene.players[player].position - scene.players[bottom].position + count) % count];
    const changed = [];
    for (const seat of this.#seats) {
      const player = scene.players.findIndex((_, each) => sideOf(each) === seat.side);
      seat.node.hidden = player < 0;
      if (player < 0) continue;
      changed.push(...this.#showSeat(seat, scene, player, sitters[player], playing && player === bottom));
    }
    const { title, hand, left, dice, counters } = scene;
    const middle = [title, hand, left, dice, counters, commonGroups(scene)];
    if (refill(this.#centre, middle, () => drawCentre(scene))) changed.push(this.#centre);
    this.root.dataset.players = count;
    this.root.dataset.turn = scene.turn === null ? "" : sideOf(scene.turn);
    changed.forEach(shrinkToFit);
    this.pointAt(this.#pointedAt?.isConnected ? this.#pointedAt : null);
  }

  // Gives the boxes whose tiles have changed.
  #showSeat({ node, side, plate, holding, river }, scene, player, sitter, playing) {
    const { name } = scene.players[player];
    const won = scene.result?.winners.includes(player);
    node.className = classes("seat", side, `p${player}`, scene.turn === player && "turn", won && "won");
    node.dataset.player = player;
    node.setAttribute("aria-label", name);
    holding.setAttribute("aria-label", `${name}'s tiles`);
    river.setAttribute("aria-label", `${name}'s discards`);
    refill(plate, [player, scene.players[player], scene.turn, won, sitter], () => drawPlate(scene, player, sitter));
    const held = groupsOf(scene, player, "hand", "meld", "aside", "flowers", "wall");
    const discards = tilesOf(scene, player, "river");
    const drawHolding = () => [
      drawHand(tilesOf(scene, player, "hand"), playing ? "button" : "span"),
      html("div", { class: "laid" }, drawLaid(scene, player)),
    ];
    return [
      refill(holding, [held, playing], drawHolding) && holding,
      refill(river, discards, () => discards.map((tile) => drawTile(tile))) && river,
    ].filter(Boolean);
  }
}
