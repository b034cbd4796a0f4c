// A review of one seat's play: its mistakes along the slider, in a list, and one at a time.

import { byId, fill, html, refill } from "../draw/dom.js";
import { figuresIn, written } from "../draw/figures.js";
import { drawBriefMove, drawGoal, drawMove } from "../draw/thought.js";
import { counted, nameOf } from "../draw/words.js";
import { placeLink, replayKeys, setPlaying } from "./controls.js";
import { lastStep, match, players } from "./match.js";
import { at, go, jump, onMove } from "./place.js";

const { review } = match;
const order = (a, b) => a.hand - b.hand || a.step - b.step;
const placeOf = ({ hand, step }) => ({ hand, step });
const inOrderOfPlay = () => review.mistakes.toSorted(order);

function costOf({ cost }) {
  const { unit, name } = review.figure;
  return `${written(review.figure, cost).replace("+", "")} ${unit === "points" ? unit : `in ${name.toLowerCase()}`}`;
}

// After the last mistake comes the first, and the other way round.
function goToMistake(direction) {
  const mistakes = direction > 0 ? inOrderOfPlay() : inOrderOfPlay().reverse();
  const next = mistakes.find((mistake) => direction * order(mistake, at) > 0) ?? mistakes[0];
  setPlaying(false);
  if (next) jump(placeOf(next));
}

function drawSide(kind, title, estimate, figures) {
  return html("div", { class: kind },
    html("h3", {}, title),
    drawMove(estimate),
    drawGoal(estimate) || html("p"),
    html("dl", {}, figures.map((figure) => html("div", { title: figure.description },
      html("dt", {}, figure.name), html("dd", {}, written(figure, estimate.figures[figure.id]))))));
}

function drawMistake(mistake) {
  const { played, best } = mistake;
  const figures = figuresIn([played, best], match.rules.figures);
  return [
    html("h2", {}, `In the bot's opinion, the next move cost ${costOf(mistake)}`),
    html("div", { class: "sides" },
      drawSide("played", "Played", played, figures),
      drawSide("best", "The bot's move", best, figures)),
  ];
}

function drawSummary() {
  const { seat, bot, decisions, agreement, figure, mistakes } = review;
  const found = figure ? `It finds ${counted(mistakes.length, "mistake")}.` : "It gives no figure by which to cost the others.";
  return [
    html("h2", {}, "Review of ", nameOf(players, seat), "'s play"),
    html("p", {}, `The bot agrees with ${Math.round(100 * agreement)}% of ${counted(decisions, "decision")}. ${found}`),
    html("p", { class: "quiet" },
      `The judge is a bot (${bot}), not an expert. It saw only what this seat saw, and it can be wrong.`),
    mistakes.length > 0 && html("ol", { "aria-label": "Mistakes, costliest first" }, mistakes.map((mistake) =>
      html("li", {}, placeLink(placeOf(mistake),
        html("span", { class: "quiet" }, `Hand ${mistake.hand + 1}`), drawBriefMove(mistake.played), html("b", {}, costOf(mistake)))))),
  ];
}

function drawFlag(mistake) {
  const flag = placeLink(placeOf(mistake));
  flag.title = flag.ariaLabel = `A mistake at step ${mistake.step}, which cost ${costOf(mistake)}`;
  flag.style.setProperty("--at", mistake.step / lastStep(mistake.hand));
  flag.style.setProperty("--weight", mistake.cost / review.mistakes[0].cost);
  return flag;
}

function showReview() {
  const current = review.mistakes.find((mistake) => order(mistake, at) === 0);
  fill(byId("mistake"), current && drawMistake(current));
  // On a phone the panel is out of sight, so the line under the table has the gist.
  if (current) fill(byId("now"), "Played: ", drawBriefMove(current.played), ". The bot: ", drawBriefMove(current.best), ".");
  refill(byId("flags"), [at.hand, at.eyes], () => review.mistakes.filter(({ hand }) => hand === at.hand).map(drawFlag));
  refill(byId("review"), at.eyes, drawSummary);
  byId("review").querySelectorAll("li").forEach((item, n) => item.setAttribute("aria-current", review.mistakes[n] === current));
}

// Unless a link has named a step, the page opens at the first mistake.
export function setUpReview(isLinkedTo) {
  const [first] = inOrderOfPlay();
  for (const key of "nN") replayKeys.set(key, () => goToMistake(1));
  for (const key of "pP") replayKeys.set(key, () => goToMistake(-1));
  byId("next-mistake").addEventListener("click", () => goToMistake(1));
  byId("next-mistake").hidden = byId("review-keys").hidden = !first;
  onMove(showReview);
  go(first && !isLinkedTo ? placeOf(first) : {});
}
