// Numbers and names, written the same way everywhere.

import { html } from "./dom.js";

// By the number of digits after the point, since a format is slow to make.
const formats = [];

export function amount(number, digits = 0) {
  formats[digits] ??= new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: "negative" });
  return formats[digits].format(number).replace("-", "−");
}

export function signed(number, digits = 0) {
  return Number(number.toFixed(digits)) > 0 ? `+${amount(number, digits)}` : amount(number, digits);
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

// An id such as "always_ask", for people.
export function spelled(id) {
  const words = id.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

// A name in its player's colour, which cannot disturb the direction of the text around it.
export function nameOf(players, player) {
  const { name } = players[player];
  return html("bdi", { class: `name p${player}`, title: name }, name);
}

// A label up to where it names tiles: "Chow" of "Chow 3-4-5 Dots".
export function verbOf(label, tileNames) {
  const starts = [label.search(/\d/), ...tileNames.map((name) => label.indexOf(name))].filter((at) => at > 0);
  return starts.length ? label.slice(0, Math.min(...starts)).trim().replace(/ (of|with|on)$|[,:]$/, "") : label;
}
