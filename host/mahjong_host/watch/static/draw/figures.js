// A bot's figures: what each means, how it is written, and which of them settled a choice.

import { amount, signed, spelled } from "./words.js";

const DIGITS = { chance: 1, points: 1, rank: 3, number: 2 };
const MOST_DIGITS = 7;

// The figures that these estimates have, as the pack declares them. It need not declare any.
export function figuresIn(estimates, declared) {
  const ids = [...new Set(estimates.flatMap((estimate) => Object.keys(estimate.figures)))];
  const isWhole = (id) => estimates.every((estimate) => Number.isInteger(estimate.figures[id] ?? 0));
  const unknown = ids.filter((id) => !declared.some((figure) => figure.id === id));
  const given = declared.filter((figure) => ids.includes(figure.id));
  // A pack may give one value twice, to move it up the order of deciding. The first is kept.
  const areAlike = (a, b) => a.decides && b.decides && a.unit === b.unit
    && estimates.every(({ figures }) => figures[a.id] === figures[b.id]);
  return [
    ...given.filter((figure, n) => !given.slice(0, n).some((earlier) => areAlike(earlier, figure))),
    ...unknown.map((id) => ({ id, name: spelled(id), unit: "number" })),
  ].map((figure) => ({ ...figure, digits: figure.unit === "number" && isWhole(figure.id) ? 0 : DIGITS[figure.unit] }));
}

export function written(figure, value, digits = figure.digits ?? DIGITS[figure.unit]) {
  if (value === null || value === undefined) return "";
  if (figure.unit === "chance") return `${amount(100 * value, digits)}%`;
  return figure.unit === "points" ? signed(value, digits) : amount(value, digits);
}

// How much better the first estimate is than the second by a figure, or NaN if it is not known.
function lead(figure, first, second) {
  return (first.figures[figure.id] - second.figures[figure.id]) * (figure.better === "lower" ? -1 : 1);
}

// Two values, with as many digits as it takes to tell them apart.
function contrast(figure, first, second) {
  const both = (digits) => [first, second].map((estimate) => written(figure, estimate.figures[figure.id], digits));
  let digits = figure.digits;
  while (digits < MOST_DIGITS && new Set(both(digits)).size === 1) digits += 1;
  return both(digits).join(" against ");
}

// The figure by which the first estimate is best, and sentences that say so.
export function whatDecided(estimates, figures) {
  const [best, next] = estimates;
  const deciding = figures.filter((figure) => figure.decides);
  if (!next || !deciding.length) return {};
  const decider = deciding.find((figure) =>
    lead(figure, best, next) > 0 && estimates.every((other) => !(lead(figure, best, other) < 0)));
  const level = deciding.filter((figure) => lead(figure, best, next) === 0);
  if (!decider) {
    return level.length === deciding.length ? { text: "The first two moves are equally good." } : {};
  }
  const sentences = [
    `${decider.name} decided, where ${decider.better} is better: ${contrast(decider, best, next)} for the next move.`,
  ];
  // A reader would expect the move that is best by another of these figures to have won.
  for (const figure of deciding.slice(deciding.indexOf(decider) + 1)) {
    const rival = estimates.reduce((a, b) => (lead(figure, b, a) > 0 ? b : a));
    if (written(figure, rival.figures[figure.id]) === written(figure, best.figures[figure.id])) continue;
    sentences.push(
      `Another move is better by ${figure.name.toLowerCase()} (${contrast(figure, rival, best)}), which counts only between equals.`);
  }
  return { decider, text: sentences.join(" ") };
}
