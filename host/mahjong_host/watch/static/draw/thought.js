// A bot's choice, in words and tiles: a hint at the live table, and the panel of a replay.

import { classes, html } from "./dom.js";
import { figuresIn, whatDecided, written } from "./figures.js";
import { drawFaces, faceName, faceNamed } from "./tiles.js";
import { spelled } from "./words.js";

// A move with its tiles. Where a label has a tile's code, as in "discard P", the tile takes its place.
export function drawMove({ label, faces = [] }) {
  const words = spelled(label).split(/([\s,]+)/);
  const coded = (word) => /\D/.test(word) && faceNamed(word);
  if (!words.some(coded)) return html("span", { class: "move" }, drawFaces(faces), " ", spelled(label));
  return html("span", { class: "move" }, words.map((word) => (coded(word) ? drawFaces([coded(word)]) : word)));
}

// Where there is little room, the tiles stand for their names.
export function drawBriefMove(estimate) {
  const { label, faces = [] } = estimate;
  const name = faces.length === 1 && ` ${faceName(faces[0])}`;
  if (!name || !label.endsWith(name)) return drawMove(estimate);
  return html("span", { class: "move" }, spelled(label.slice(0, -name.length)), " ", drawFaces(faces));
}

export function drawGoal({ goal, needs = [] }) {
  return goal && html("p", { class: "goal" },
    html("span", { class: "quiet" }, "Goal: "), goal,
    needs.length > 0 && [html("span", { class: "quiet" }, ", needs "), drawFaces(needs)]);
}

function drawEstimates(estimates, figures, decider) {
  const cell = (tag, figure, content) =>
    html(tag, { class: classes(figure === decider && "decider"), title: tag === "th" && figure.description }, content);
  const hasGoals = estimates.some((estimate) => estimate.goal);
  return html("div", { class: "estimates", tabindex: 0, role: "group", "aria-label": "The moves, best first" },
    html("table", {},
      html("tr", {},
        html("th", {}, "Move"),
        figures.map((figure) => cell("th", figure, figure.name)),
        hasGoals && html("th", { class: "words" }, "Goal")),
      estimates.map((estimate) => html("tr", {},
        html("td", {}, drawBriefMove(estimate)),
        figures.map((figure) => cell("td", figure, written(figure, estimate.figures[figure.id]))),
        hasGoals && html("td", { class: "words" }, estimate.goal, " ", drawFaces(estimate.needs))))));
}

let legendIsOpen = false;

function drawLegend(figures) {
  const described = figures.filter((figure) => figure.description);
  const toggle = (event) => { legendIsOpen = event.target.open; };
  return described.length > 0 && html("details", { class: "legend", open: legendIsOpen, toggle },
    html("summary", {}, "What the figures mean"),
    html("dl", {}, described.map(({ name, description, better }) => [
      html("dt", {}, name),
      html("dd", {}, description, better && ` ${spelled(better)} is better.`),
    ])));
}

// Every move that the bot weighed, and what settled it. `declared` is the descriptor's figures.
export function drawWeighing(estimates, declared) {
  if (!estimates.length) return [];
  const figures = figuresIn(estimates, declared);
  const { decider, text } = whatDecided(estimates, figures);
  return [
    text && html("p", { class: "decided" }, text),
    drawEstimates(estimates, figures, decider),
    drawLegend(figures),
  ];
}

export function drawThought({ reasons, estimates }, declared) {
  return [
    estimates.length > 0 && drawGoal(estimates[0]),
    drawWeighing(estimates, declared),
    reasons.length > 0 && html("p", { class: "reasons" }, reasons.join(" ")),
  ];
}
