// Where the reader is in the match, and the controls that move them.

const PUBLIC = 1 << 4;
const PAUSE_MS = { step: 700, result: 4000 };

const match = JSON.parse(byId("recording").textContent);
for (const hand of match.hands) {
  let table = {};
  hand.tables = hand.frames.map((frame) => {
    table = Object.fromEntries(Object.entries({ ...table, ...frame.set }).filter(([, value]) => value !== null));
    return table;
  });
}

// Each way of looking that this page has the data for: its name, mask and bottom player.
const viewpoints = new Map([
  ...(match.eyes.length > 1 ? [["all", ["All hands", 2 * PUBLIC - 1, 0]]] : []),
  ...match.eyes.map((player) => [String(player), [match.players[player], 1 << player, player]]),
  ["spectator", ["A spectator", PUBLIC, match.eyes[0] ?? 0]],
]);
const [firstViewpoint] = viewpoints.keys();

const at = { hand: 0, step: 0, eyes: firstViewpoint };
let timer = null;

function lastStep(hand = at.hand) {
  return match.hands[hand].tables.length - 1;
}

function linkTo(hand, step) {
  return `#hand=${hand + 1}&step=${step}&eyes=${at.eyes}`;
}

function clamp(value, highest) {
  return Math.max(0, Math.min(highest, Math.trunc(value) || 0));
}

function go(handNumber, step, eyes = at.eyes) {
  at.hand = clamp(handNumber, match.hands.length - 1);
  at.step = clamp(step, lastStep());
  at.eyes = viewpoints.has(eyes) ? eyes : firstViewpoint;
  const hand = match.hands[at.hand];
  const [, mask, bottom] = viewpoints.get(at.eyes);
  drawTable(match, hand, at.step, mask, bottom);
  drawChart(match, at.hand);
  showStory(match, hand, at.step, mask);
  showResult(match, hand.tables[at.step].result);
  showChoices(match, hand.frames[at.step], mask);
  showHands(match, linkTo);
  Object.assign(byId("step"), { max: lastStep(), value: at.step });
  Object.assign(byId("link"), { href: linkTo(at.hand, at.step), textContent: `${at.step} / ${lastStep()}` });
  byId("hand").value = at.hand;
  byId("eyes").value = at.eyes;
  try {
    history.replaceState(null, "", linkTo(at.hand, at.step));
  } catch {
    // Browsers limit how often the address may change; the link beside the slider still works.
  }
}

function atEnd() {
  return at.hand === match.hands.length - 1 && at.step === lastStep();
}

function forward() {
  if (at.step < lastStep()) go(at.hand, at.step + 1);
  else if (!atEnd()) go(at.hand + 1, 0);
}

function back() {
  if (at.step > 0) go(at.hand, at.step - 1);
  else if (at.hand > 0) go(at.hand - 1, Infinity);
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = null;
  if (playing && !atEnd()) {
    const pause = at.step === lastStep() ? PAUSE_MS.result : PAUSE_MS.step;
    timer = setTimeout(() => { forward(); setPlaying(true); }, pause);
  }
  byId("play").setAttribute("aria-pressed", timer !== null);
}

function nextEyes() {
  const names = [...viewpoints.keys()];
  go(at.hand, at.step, names[(names.indexOf(at.eyes) + 1) % names.length]);
}

function followLink() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  go(wanted.get("hand") - 1, wanted.get("step"), wanted.get("eyes"));
}

const previousHand = () => go(at.hand - 1, 0);
const nextHand = () => go(at.hand + 1, at.hand + 1 < match.hands.length ? 0 : Infinity);
const togglePlay = () => setPlaying(timer === null);
const BUTTONS = { "previous-hand": previousHand, back, play: togglePlay, forward, "next-hand": nextHand };
const KEYS = new Map(Object.entries({
  ArrowLeft: back,
  ArrowRight: forward,
  ArrowUp: previousHand,
  ArrowDown: nextHand,
  Home: () => go(at.hand, 0),
  End: () => go(at.hand, Infinity),
  " ": togglePlay,
  e: nextEyes,
  E: nextEyes,
}));

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
byId("step").addEventListener("input", (event) => go(at.hand, event.target.value));
byId("hand").addEventListener("change", (event) => go(event.target.value, 0));
byId("eyes").addEventListener("change", (event) => go(at.hand, at.step, event.target.value));
window.addEventListener("hashchange", followLink);
document.addEventListener("keydown", (event) => {
  const ownKey = event.target.matches("select") && !["ArrowLeft", "ArrowRight"].includes(event.key);
  if (ownKey || event.altKey || event.ctrlKey || event.metaKey || !KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
});

fill("match", match.id);
fill("rules", match.rules);
fill("hand", match.hands.map((hand, n) => html("option", { value: n }, hand.title || `Hand ${n + 1}`)));
fill("eyes", [...viewpoints].map(([value, [name]]) => html("option", { value }, name)));
defineFaces(match.faces);
showStandings(match);
followLink();
