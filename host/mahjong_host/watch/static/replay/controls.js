// The buttons, pickers, slider and keys that move the reader, and autoplay.

import { byId, fill, html, isModified } from "../draw/dom.js";
import { lastStep, match, players, viewpoints } from "./match.js";
import { at, followAddress, go, isAtEnd, jump, linkTo, onMove, stepBack, stepForward } from "./place.js";

const PAUSE_MS = { step: 700, result: 4000 };

let timer = null;

export function setPlaying(playing) {
  clearTimeout(timer);
  timer = null;
  if (playing && !isAtEnd()) {
    const pause = at.step === lastStep(at.hand) ? PAUSE_MS.result : PAUSE_MS.step;
    timer = setTimeout(() => { stepForward(); setPlaying(true); }, pause);
  }
  byId("play").setAttribute("aria-pressed", timer !== null);
}

function nextEyes() {
  const names = [...viewpoints.keys()];
  go({ eyes: names[(names.indexOf(at.eyes) + 1) % names.length] });
}

const previousHand = () => jump({ hand: at.hand - 1, step: 0 });
const nextHand = () => jump({ hand: at.hand + 1, step: at.hand + 1 < match.hands.length ? 0 : Infinity });
const togglePlay = () => setPlaying(timer === null);

const BUTTONS = { "previous-hand": previousHand, back: stepBack, play: togglePlay, forward: stepForward, "next-hand": nextHand };

export const replayKeys = new Map(Object.entries({
  ArrowLeft: stepBack,
  ArrowRight: stepForward,
  ArrowUp: previousHand,
  ArrowDown: nextHand,
  Home: () => jump({ step: 0 }),
  End: () => jump({ step: Infinity }),
  " ": togglePlay,
  e: nextEyes,
  E: nextEyes,
}));

// The keys mean the same wherever the focus is, except that a picker keeps Up and Down.
// Enter still opens a picker, and presses a button.
function onKey(event) {
  const pickersOwn = event.target.matches("select") && ["ArrowUp", "ArrowDown"].includes(event.key);
  if (pickersOwn || isModified(event) || !replayKeys.has(event.key)) return;
  event.preventDefault();
  replayKeys.get(event.key)();
}

function showPlace() {
  const last = lastStep(at.hand);
  Object.assign(byId("step"), { max: last, value: at.step });
  Object.assign(byId("link"), { href: linkTo(at), textContent: `${at.step} / ${last}` });
  byId("hand").value = at.hand;
  byId("eyes").value = at.eyes;
}

export function setUpControls() {
  const eyesName = (key) => ({ all: "All hands", spectator: "A spectator" })[key] ?? players[key].name;
  fill(byId("hand"), match.hands.map((hand, n) => html("option", { value: n }, hand.title || `Hand ${n + 1}`)));
  fill(byId("eyes"), [...viewpoints.keys()].map((value) => html("option", { value }, eyesName(value))));
  for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
  byId("step").addEventListener("input", (event) => go({ step: event.target.value }));
  byId("hand").addEventListener("change", (event) => jump({ hand: event.target.value, step: 0 }));
  byId("eyes").addEventListener("change", (event) => go({ eyes: event.target.value }));
  window.addEventListener("popstate", followAddress);
  document.addEventListener("keydown", onKey);
  onMove(showPlace);
}

// A link to a place, which also stops autoplay and brings the table into sight.
export function placeLink(place, ...children) {
  const click = (event) => {
    if (isModified(event)) return;
    event.preventDefault();
    setPlaying(false);
    jump(place);
    byId("stage").scrollIntoView({ block: "nearest" });
  };
  return html("a", { href: linkTo({ ...at, ...place }), click }, children);
}
