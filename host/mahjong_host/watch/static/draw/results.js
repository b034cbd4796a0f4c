// How a hand ended, and how the match stands.

import { classes, html } from "./dom.js";
import { drawCommons, drawHand, drawLaid, tilesOf } from "./holdings.js";
import { amount, nameOf, signed } from "./words.js";

function drawWinner(scene, player) {
  const tiles = tilesOf(scene, player, "hand");
  const face = scene.result.elsewhere[scene.result.winners.indexOf(player)];
  if (face) tiles.push({ face, marks: ["winning"] });
  return html("div", { class: "winning-hand", role: "group", "aria-label": `${scene.players[player].name}'s winning hand` },
    scene.result.winners.length > 1 && nameOf(scene.players, player),
    drawHand(tiles),
    drawLaid(scene, player));
}

export function drawResult(scene) {
  const { winners, payments, lines } = scene.result;
  const shown = winners.filter((player) => tilesOf(scene, player, "hand").every((tile) => tile.face));
  // A line labelled "Hand" spells out what the tiles show.
  const told = lines.filter(([label]) => label !== "Hand" || !shown.length);
  return [
    shown.map((player) => drawWinner(scene, player)),
    shown.length > 0 && drawCommons(scene),
    html("div", { class: "reckoning" },
      told.length > 0 && html("dl", { class: "lines" }, told.map(([label, value]) =>
        html("div", {}, html("dt", {}, label), html("dd", {}, value)))),
      html("dl", { class: "payments", "aria-label": "Payments" }, payments.map((paid, player) =>
        html("div", {},
          html("dt", {}, nameOf(scene.players, player)),
          html("dd", { class: classes(paid > 0 && "gain", paid < 0 && "loss") }, signed(paid)))))),
  ];
}

export function drawStandings(players, { scores, ranks, table_points: points }) {
  const order = players.map((_, player) => player).sort((a, b) => ranks[a] - ranks[b]);
  const headings = ["Place", "Player", "Score", ...(points.length ? ["Table points"] : [])];
  return html("table", { class: "standings" },
    html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading))),
    order.map((player) => html("tr", {},
      html("td", {}, String(ranks[player])),
      html("td", {}, nameOf(players, player)),
      html("td", {}, amount(scores[player])),
      points.length > 0 && html("td", {}, amount(points[player], points.every(Number.isInteger) ? 0 : 1)))));
}
