// The words beside the table.

import { byId, fill, html, refill } from "../draw/dom.js";
import { tilesOf } from "../draw/holdings.js";
import { drawResult, drawStandings } from "../draw/results.js";
import { drawMove, drawThought } from "../draw/thought.js";
import { faceName, hasMark } from "../draw/tiles.js";
import { nameOf } from "../draw/words.js";
import { placeLink } from "./controls.js";
import { lastStep, linesOf, match, players, scenesOf, thoughtFrom, viewpoints } from "./match.js";
import { at } from "./place.js";

const STORY_LINES = 4;

// A sentence for a draw that the pack has not told to these eyes.
function drawSentence(frame, scene, eyes) {
  const drawn = tilesOf(scene, scene.turn, "hand").find((tile) => hasMark(tile, "drawn"));
  if (!frame.untold || !drawn || (eyes.length < 2 && !frame.untold.includes(eyes[0] ?? null))) return [];
  return [`${players[scene.turn].name} draws ${drawn.face ? faceName(drawn.face) : "a tile"}.`];
}

export function showStory() {
  const { eyes } = viewpoints.get(at.eyes);
  const scenes = scenesOf(at.hand, at.eyes);
  const steps = match.hands[at.hand].frames.slice(0, at.step + 1).map((frame, step) =>
    [...linesOf(frame, eyes), ...drawSentence(frame, scenes[step], eyes)]);
  const now = steps.pop();
  fill(byId("earlier"), steps.flat().slice(-STORY_LINES).map((line) => html("li", {}, line)));
  fill(byId("now"), now.join(" "));
}

export function showResult(scene) {
  const sheet = byId("result");
  sheet.hidden = !scene.result;
  if (!scene.result) return;
  const close = html("button", { click: () => { sheet.hidden = true; } }, "See the table");
  fill(sheet, html("h2", {}, scene.result.summary), drawResult(scene), close);
}

export function showThoughts(frame) {
  const { eyes } = viewpoints.get(at.eyes);
  const thoughts = (frame.thoughts ?? []).filter(({ player }) => eyes.includes(player)).map(thoughtFrom);
  fill(byId("thoughts"), thoughts.map((thought) => html("section", {},
    html("h2", {}, nameOf(players, thought.player), html("span", { class: "quiet" }, ` (${thought.bot}) next: `), drawMove(thought)),
    drawThought(thought, match.rules.figures))));
}

// Its links are made again only when the eyes change, so that autoplay cannot swallow a click.
export function showHands() {
  refill(byId("hands"), at.eyes, () => match.hands.map((_, hand) => html("li", {},
    placeLink({ hand, step: lastStep(hand) }, scenesOf(hand).at(-1).result?.summary ?? "Not finished"))));
  [...byId("hands").children].forEach((item, hand) => item.classList.toggle("current", hand === at.hand));
}

export function showMatch() {
  fill(byId("match"), match.name);
  fill(byId("rules"), `${match.rules.name}, ${match.source}`);
  fill(byId("standings-title"), match.results.finished ? "Final standings" : "Standings so far");
  fill(byId("standings"), drawStandings(players, match.results));
  fill(byId("remarks"), (match.remarks ?? []).map((remark) => html("p", {}, remark)));
}
