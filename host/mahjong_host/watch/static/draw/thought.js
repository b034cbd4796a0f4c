// A bot's choice, in words and tiles: a hint at the live table, and the panel of a replay.

import { classes, html } from "./dom.js";
import { figuresIn, whatDecided, written } from "./figures.js";
import { drawFaces, faceAtEndOf, faceName } from "./tiles.js";
import { spelled, verbOf } from "./words.js";

// A move in full, after its tiles.
export function drawMove({ label, faces = [] }) {
  return html("span", { class: "move" }, drawFaces(faces), " ", spelled(label));
}

// A move with tiles in place of their names or codes. Its `faces` belong to the label's first clause.
export function drawBriefMove({ label, faces = [] }) {
  const clauses = spelled(label).split(", ").map((clause, n) => {
    const named = faceAtEndOf(clause);
    if (n === 0 && faces.length > (named ? 1 : 0)) return [verbOf(clause, faces.map(faceName)), " ", drawFaces(faces)];
    return [n > 0 && ", ", named ? [named.before, drawFaces([named.face])] : clause];
  });
  return html("span", { class: "move" }, clauses);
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
