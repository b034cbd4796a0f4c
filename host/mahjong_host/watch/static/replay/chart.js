// The scores after each hand.

import { byId, refill, svg } from "../draw/dom.js";
import { amount } from "../draw/words.js";
import { match, players, scenesOf } from "./match.js";

const PLOT = { left: 48, right: 392, top: 8, bottom: 150 };

// A round distance between grid lines, of which there are then at most five.
function gridStep(span) {
  const power = 10 ** Math.floor(Math.log10(span / 4));
  return Math.max(1, [1, 2, 5, 10].map((m) => m * power).find((step) => span / step <= 5));
}

function drawChart(current) {
  const ended = match.hands.map((_, hand) => scenesOf(hand).at(-1)).filter((scene) => scene.result);
  const scores = [scenesOf(0)[0], ...ended].map((scene) => scene.players.map((player) => player.score));
  const [lowest, highest] = [Math.min(...scores.flat()), Math.max(...scores.flat())];
  const step = gridStep(Math.max(highest - lowest, 4));
  const low = Math.floor(lowest / step) * step;
  const high = Math.max(Math.ceil(highest / step) * step, low + step);
  const x = (hand) => PLOT.left + ((PLOT.right - PLOT.left) * hand) / match.hands.length;
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - low)) / (high - low);
  const levels = Array.from({ length: Math.round((high - low) / step) + 1 }, (_, n) => low + n * step);
  const every = Math.ceil(match.hands.length / 16);
  return [
    svg("rect", { class: "now", x: x(current), y: PLOT.top, width: x(1) - x(0), height: PLOT.bottom - PLOT.top }),
    levels.flatMap((level) => [
      svg("line", { class: "grid", x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) }),
      svg("text", { x: PLOT.left - 5, y: y(level) + 4, "text-anchor": "end" }, amount(level)),
    ]),
    match.hands.flatMap((_, n) =>
      n % every ? [] : svg("text", { x: x(n + 0.5), y: PLOT.bottom + 15, "text-anchor": "middle" }, String(n + 1))),
    players.map((_, player) => svg("g", { class: `p${player}` },
      svg("polyline", { points: scores.map((after, n) => `${x(n)},${y(after[player])}`).join(" ") }),
      svg("circle", { cx: x(scores.length - 1), cy: y(scores.at(-1)[player]), r: 3 }))),
  ];
}

export function showChart(hand) {
  refill(byId("chart"), hand, () => drawChart(hand));
}
