// The lobby: choosing rules and players, making the table, and handing out its links.

import { byId, fill, html } from "../draw/dom.js";
import { defineFaces, drawFaces } from "../draw/tiles.js";
import { spelled } from "../draw/words.js";
import { drawLink, keepInvitations, keptInvitations } from "./links.js";
import { optionField } from "./options.js";

const PERSON = "";
const LONGEST_NAME = 64;
const BOT_NAMES = ["Jade", "Plum", "Orchid", "Lotus"];
const SAMPLE_TILES = 7;

// Where the site has logins of its own, a seat is for whoever is logged in under its name.
const { member } = document.body.dataset;

let packs = [];
let seats = [];
let options = [];
let hasChosenTiming = false;

const chosenPack = () => packs[byId("setup").elements.pack.value];
const chosenProfile = () => chosenPack().profiles[byId("profile").selectedIndex];
const people = () => seats.filter((seat) => seat.who.value === PERSON);

async function ask(path, body) {
  const request = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${document.body.dataset.root}/api/${path}`, request).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok || !answer) throw new Error(answer?.error?.message ?? `the server answered ${response.status}`);
  return answer;
}

function report(error) {
  fill(byId("problem"), error && `${spelled(error.message)}.`);
}

function makeSeat(number, bots, before) {
  const label = `Player ${number + 1}`;
  const name = html("input", { maxlength: LONGEST_NAME, autocomplete: "off", "aria-label": `${label}: name` });
  const who = html("select", { "aria-label": `${label}: played by`, change: showSeating },
    html("option", { value: PERSON }, "Person"),
    bots.map((bot) => html("option", { value: bot }, `Bot: ${bot}`)));
  name.value = before?.name.value ?? (number ? "" : member);
  const wanted = before?.who.value ?? (number ? bots[0] : PERSON);
  who.value = wanted === PERSON || bots.includes(wanted) ? wanted : bots[0];
  return { name, who, node: html("div", { class: `player p${number}` }, name, who) };
}

// Alone with bots, nobody is kept waiting, so the table is untimed unless the player says otherwise.
function showSeating() {
  const count = people().length;
  seats.forEach(({ name, who }, number) => {
    name.placeholder = who.value === PERSON ? `Player ${number + 1}` : BOT_NAMES[number];
  });
  if (!hasChosenTiming) byId("timed").checked = count > 1;
  fill(byId("create"), ["Watch the bots", "Play"][count] ?? "Make the table and get its links");
}

function showSeats() {
  const count = Number(byId("count").value);
  seats = Array.from({ length: count }, (_, number) => makeSeat(number, chosenPack().bots, seats[number]));
  fill(byId("seats"), seats.map((seat) => seat.node));
  showSeating();
}

function showProfile() {
  const profile = chosenProfile();
  const most = Math.max(...profile.players);
  fill(byId("count"), profile.players.map((count) => html("option", { value: count, selected: count === most }, `${count} players`)));
  byId("count").hidden = profile.players.length === 1;
  options = Object.values(profile.options).map(optionField);
  fill(byId("options"), options.map((option) => option.node));
  byId("more").hidden = !options.length;
  showSeats();
}

function showPack() {
  const { faces, profiles } = chosenPack();
  defineFaces(faces);
  const spread = Array.from({ length: SAMPLE_TILES }, (_, n) => faces[Math.floor((n * faces.length) / SAMPLE_TILES)].id);
  fill(byId("sample"), drawFaces(spread));
  fill(byId("profile"), profiles.map((profile) => html("option", { value: profile.id }, profile.name)));
  showProfile();
}

function showInvitations(made) {
  const seated = made.seats.flatMap((seat, player) => (seat ? [{ name: made.players[player], ...seat }] : []));
  const own = seated.find(({ name }) => name === member) ?? seated[0];
  byId("invitations").hidden = false;
  fill(byId("invitations"),
    html("h2", {}, "Your table"),
    html("p", { class: "quiet" }, member
      ? "Each seat is for whoever is logged in under its name."
      : "Whoever has a seat's link plays that seat, so send each to one person only."),
    seated.map(({ name, page }) => drawLink(name, page)),
    drawLink("To watch", made.watch),
    html("a", { class: "button primary", href: own?.page ?? made.watch }, own ? `Sit down as ${own.name}` : "Watch"));
}

async function makeTable(event) {
  event.preventDefault();
  report(null);
  byId("create").disabled = true;
  const players = seats.map(({ name }) => name.value.trim() || name.placeholder);
  try {
    const made = await ask("tables", {
      pack: chosenPack().id,
      profile: chosenProfile().id,
      options: Object.fromEntries(options.map(({ name, read }) => [name, read()])),
      players,
      bots: seats.map(({ who }) => who.value || null),
      timed: byId("timed").checked,
      hints: byId("hints").checked,
    });
    keepInvitations({ ...made, players });
    if (people().length > 1) {
      showInvitations({ ...made, players });
      byId("invitations").focus();
    } else {
      location.assign(made.seats.find(Boolean)?.page ?? made.watch);
    }
  } catch (error) {
    report(error);
  }
  byId("create").disabled = false;
}

async function open() {
  ({ packs } = await ask("packs"));
  if (!packs.length) throw new Error("no rule pack is installed on this server");
  fill(byId("packs"), packs.map((pack, number) => html("label", {},
    html("input", { type: "radio", name: "pack", value: number, checked: number === 0, change: showPack }), pack.name)));
  showPack();
  byId("setup").hidden = false;
  const kept = keptInvitations();
  if (kept) showInvitations(kept);
}

byId("profile").addEventListener("change", showProfile);
byId("count").addEventListener("change", showSeats);
byId("timed").addEventListener("change", () => { hasChosenTiming = true; });
byId("setup").addEventListener("submit", makeTable);
// The browser cannot point at a wrong value that is folded away.
byId("options").addEventListener("invalid", () => { byId("more").open = true; }, true);
open().catch(report);
