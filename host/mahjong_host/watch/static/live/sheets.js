// What lies over the table. Each function gives the content of one sheet.

import { html } from "../draw/dom.js";
import { drawResult, drawStandings } from "../draw/results.js";
import { drawGoal, drawMove, drawWeighing } from "../draw/thought.js";
import { nameOf, spelled } from "../draw/words.js";
import { drawLink, keptInvitations } from "./links.js";

const KEYS = [
  ["← →", "Move along your hand"],
  ["Enter", "Discard or pick the tile"],
  ["1–9", "Press a claim's button"],
  ["H", "Ask for a hint"],
  ["M", "Open this menu"],
  ["Esc", "Close, or start choosing again"],
];

const button = (label, click, kind) => html("button", { class: kind, click }, label);
const actions = (...children) => html("div", { class: "actions" }, children);
const lobbyLink = () => html("a", { class: "button", href: `${document.body.dataset.root}/` }, "New table");

export function waitingSheet({ about, view, seats }, start) {
  const invitations = keptInvitations();
  const expected = seats.flatMap((seat, player) => (seat.presence === "expected" ? [player] : []));
  return [
    html("h2", {}, "Waiting for ", expected.map((player, n) => [n > 0 && ", ", nameOf(view.players, player)])),
    html("p", { class: "quiet" }, "No clock runs until everyone is seated."),
    invitations?.match === about.match && expected.map((player) => drawLink(view.players[player].name, invitations.seats[player].page)),
    about.you !== null && actions(button("Start now, with bots standing in", start)),
  ];
}

export function resultSheet(scene, close) {
  return [html("h2", {}, scene.result.summary), drawResult(scene), actions(button("Continue", close, "primary"))];
}

export function finalSheet({ view, results, replay, review }, close) {
  return [
    html("h2", {}, "Final standings"),
    drawStandings(view.players, results),
    actions(
      button("See the table", close),
      lobbyLink(),
      replay && html("a", { class: review ? "button" : "button primary", href: replay }, "Watch the replay"),
      review && html("a", { class: "button primary", href: review }, "Review my game")),
  ];
}

export function hintSheet(hint, figures, close) {
  return [
    html("div", { class: "heading" }, html("h2", {}, "Hint: ", drawMove(hint)), button("Close", close)),
    hint.reasons.length > 0 && html("p", { class: "quiet" }, hint.reasons.join(" ")),
    hint.estimates.length > 0 && [
      drawGoal(hint.estimates[0]),
      html("details", {}, html("summary", {}, "Every move"), drawWeighing(hint.estimates, figures)),
    ],
  ];
}

// `commands` maps the labels of buttons to what they do.
export function menuSheet({ about, view, results }, log, commands, close) {
  const section = (title, ...children) => html("details", {}, html("summary", {}, title), children);
  const list = (tag, lines) => html(tag, {}, lines.map((line) => html("li", {}, line)));
  return [
    html("div", { class: "heading" }, html("h2", {}, `${about.rules.name}, ${about.profile}`), button("Close", close)),
    drawStandings(view.players, results),
    results.hands.length > 0 && section("Results", list("ol", results.hands.map((hand) => hand.summary))),
    section("What has happened, newest first", list("ul", log.toReversed())),
    section("Keys", html("dl", { class: "keys" }, KEYS.map(([key, does]) => [html("dt", {}, html("kbd", {}, key)), html("dd", {}, does)]))),
    drawLink("To watch", about.watch),
    actions(Object.entries(commands).map(([label, click]) => button(label, click)), lobbyLink()),
  ];
}

export function stoppedSheet(error) {
  return [
    html("h2", {}, "This table cannot be opened"),
    html("p", {}, `${spelled(error.message)}.`),
    actions(button("Try again", () => location.reload()), lobbyLink()),
  ];
}
