// The live table: what the server has said, and what the page shows of it.

import { byId, fill, html, isModified, refill } from "../draw/dom.js";
import { withLastDiscard } from "../draw/holdings.js";
import { Table } from "../draw/table.js";
import { defineFaces, hasMark } from "../draw/tiles.js";
import { spelled } from "../draw/words.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { Moves } from "./moves.js";
import { finalSheet, hintSheet, menuSheet, resultSheet, stoppedSheet, waitingSheet } from "./sheets.js";

const LOG_LINES = 60;
const STATUSES = { expected: "Not here yet", offline: "Offline", away: "Away" };

// The latest of each field that the server has sent.
const told = { offers: [] };
// What only this page knows.
const page = {
  connected: false,
  stopped: false,
  // When the open decision times out, on this page's clock.
  due: null,
  log: [],
  refusal: null,
  // The offers that have been answered, until the server withdraws them.
  answered: null,
  // The scene at the end of the last hand, which can be read again after the next deal.
  ended: null,
  // The sheet that is open: "result", "final", "hint" or "menu".
  sheet: null,
  hint: null,
  passing: null,
};

const table = new Table(byId("table"));
const clock = new Clock(byId("clock"));
const moves = new Moves(table, byId("choices"), { play, changed: showPrompt });
const connection = new Connection({ update, refused, lost, stopped });

const tokensOf = (offers) => offers.map((offer) => offer.token).join();
const isClaiming = () => told.view.groups.some((group) => group.tiles.some((tile) => hasMark(tile, "in_play")));
const isAway = () => told.seats[told.about.you]?.presence === "away";

// A pack may ask everyone about every discard, so that a pause tells nothing. Such a pass is made for the player.
const canOnlyPass = () => told.offers.length === 1 && !told.offers[0].tiles.length && isClaiming();

function openOffers() {
  const closed = !page.connected || !told.started || isAway() || canOnlyPass() || page.answered === tokensOf(told.offers);
  return closed ? [] : told.offers;
}

// What the server says

function update(message) {
  const lines = message.events.filter((event) => event.text).map((event) => event.text + (event.by === "timeout" ? " (Out of time.)" : ""));
  page.log = [...page.log, ...lines].slice(-LOG_LINES);
  if (message.more) return;
  if (page.connected && lines.length) {
    fill(byId("news"), lines.join(" "));
    page.refusal = null;
  }
  if (message.about && !told.about) defineFaces(message.about.rules.faces);
  const before = { ...told };
  Object.assign(told, message, { view: withLastDiscard(message.view, before.view) });
  page.due = message.deadline === null ? null : performance.now() + 1000 * (message.deadline - message.now);
  if (!page.connected || tokensOf(told.offers) !== tokensOf(before.offers)) offersChanged();
  page.connected = true;
  chooseSheet(before, message.hint);
  show();
}

function offersChanged() {
  Object.assign(page, { answered: null, refusal: null, hint: null });
  clearTimeout(page.passing);
  if (canOnlyPass()) page.passing = setTimeout(() => isAway() || play(told.offers[0]), 1000 * told.about.pace);
}

function chooseSheet(before, hint) {
  const { view, about } = told;
  const hasJustEnded = view.result && !(before.view?.result && before.view.hand === view.hand);
  if (view.result) page.ended = view;
  // A result stays up after the next deal, unless a clock is running for this player.
  const mustSeeTable = about.you === null || isAway() || (page.due !== null && openOffers().length > 0);
  if (page.sheet === "result" && !view.result && mustSeeTable) page.sheet = null;
  if (hint && told.offers.some((offer) => offer.token === hint.token)) Object.assign(page, { hint, sheet: "hint" });
  if (page.sheet === "hint" && !page.hint) page.sheet = null;
  if (hasJustEnded) page.sheet = "result";
  else if (told.finished && !before.finished && page.sheet !== "result") page.sheet = "final";
}

function refused(error) {
  Object.assign(page, { refusal: spelled(error.message), answered: null });
  show();
}

function lost() {
  page.connected = false;
  show();
}

function stopped(error) {
  lost();
  page.stopped = true;
  fill(byId("prompt"));
  fill(byId("sheet"), stoppedSheet(error));
  byId("sheet").hidden = false;
}

// What the player does

function play(offer, tiles) {
  if (!connection.move(offer.token, tiles)) return;
  Object.assign(page, { answered: tokensOf(told.offers), refusal: null, hint: null });
  openSheet(canOnlyPass() ? page.sheet : null);
}

function askForHint() {
  if (page.hint) openSheet(page.sheet === "hint" ? null : "hint");
  else if (told.about?.hints && openOffers().length) connection.send({ hint: true });
}

function openSheet(sheet) {
  page.sheet = sheet;
  show();
}

function closeSheet() {
  openSheet(page.sheet === "result" && told.finished ? "final" : null);
}

function toggleMenu() {
  openSheet(page.sheet === "menu" ? null : "menu");
}

function setAway(away) {
  connection.send({ away });
  openSheet(null);
}

function menuCommands() {
  const canLeave = told.about.you !== null && !told.finished && !isAway();
  return {
    ...(page.ended && { "Last result": () => openSheet("result") }),
    ...(told.finished && { "Replay and review": () => openSheet("final") }),
    ...(canLeave && { "Let a bot play for me": () => setAway(true) }),
  };
}

// What the page shows

function show() {
  if (page.stopped) return;
  if (!told.view) return showPrompt();
  const { about, view, seats } = told;
  const offers = openOffers();
  const playing = about.you !== null;
  const sitters = seats.map(({ presence, bot }) => ({ isBot: bot !== null, status: STATUSES[presence] }));
  table.show(view, { bottom: about.you ?? 0, playing, sitters });
  if (playing) moves.show(view, about.you, offers, page.hint);
  table.root.classList.toggle("asked", offers.length > 0);
  table.root.classList.toggle("playing", playing);
  document.title = `${offers.length ? "Your move · " : ""}${about.rules.name}`;
  byId("hint").hidden = !about.hints || !playing || told.finished || isAway();
  byId("hint").disabled = !offers.length;
  byId("return").hidden = !isAway() || told.finished;
  showPrompt();
  showClock();
  showSheet();
}

function showPrompt() {
  const parts = promptParts();
  refill(byId("prompt"), parts, () => [html("b", {}, parts[0]), " ", html("span", {}, parts[1])]);
  // The detail has been read out as news already.
  const choices = [...byId("choices").children].map((button) => button.ariaLabel ?? button.lastChild.textContent);
  refill(byId("asked"), [parts[0], choices], () => [parts[0], choices.map((label, n) => ` ${n + 1}: ${label}.`)]);
}

// What is going on, and a detail.
function promptParts() {
  if (!page.connected) return [told.view ? "Connection lost." : "", "Connecting…"];
  const { view, about } = told;
  if (page.refusal) return ["Refused.", page.refusal];
  if (!told.started) return ["", "Waiting for the others."];
  if (told.finished) return ["The match is over."];
  if (isAway()) return ["A bot is playing for you."];
  if (view.result) return ["", "The next hand is about to be dealt."];
  if (moves.prompt) return moves.prompt;
  if (openOffers().length) return [isClaiming() ? "Claim?" : "Choose.", isClaiming() ? page.log.at(-1) : ""];
  return [about.you === null ? "Watching." : "", page.log.at(-1)];
}

// Bots answer at once, and claims are brief: a clock for those would only flicker.
function showClock() {
  const { view, seats } = told;
  const personsTurn = seats[view.turn]?.bot === null && !isClaiming();
  const matters = openOffers().length > 0 || personsTurn || view.turn === null;
  if (page.connected && page.due !== null && matters) clock.run(page.due, told.allowed);
  else clock.stop();
}

function showSheet() {
  const { about, seats, results } = told;
  const name = page.sheet ?? (told.started ? null : "waiting");
  // Each sheet, with the data whose change makes it be drawn again.
  const sheets = {
    waiting: [seats, () => waitingSheet(told, () => connection.send({ start: true }))],
    result: [page.ended, () => resultSheet(page.ended, closeSheet)],
    final: [[results, told.replay], () => finalSheet(told, closeSheet)],
    hint: [page.hint, () => hintSheet(page.hint, about.rules.figures, closeSheet)],
    menu: [results, () => menuSheet(told, page.log, menuCommands(), closeSheet)],
  };
  const sheet = byId("sheet");
  const [data, draw] = sheets[name] ?? [null, () => []];
  const isNew = sheet.dataset.name !== String(name);
  sheet.hidden = !name;
  sheet.dataset.name = name;
  byId("menu").setAttribute("aria-expanded", name === "menu");
  refill(sheet, [name, data], draw);
  // A hint leaves the keyboard in the hand, and is read out.
  if (isNew && name === "hint") fill(byId("news"), `Hint: ${page.hint.label}. ${page.hint.reasons.join(" ")}`);
  else if (isNew && name) sheet.focus();
}

const KEYS = new Map([["h", askForHint], ["m", toggleMenu], ["escape", closeSheet]]);

byId("hint").addEventListener("click", askForHint);
byId("menu").addEventListener("click", toggleMenu);
byId("return").addEventListener("click", () => setAway(false));
document.addEventListener("keydown", (event) => {
  if (isModified(event) || !told.view) return;
  if (event.key === "Enter" && event.target === byId("sheet") && page.sheet === "result") closeSheet();
  else KEYS.get(event.key.toLowerCase())?.();
});
show();
