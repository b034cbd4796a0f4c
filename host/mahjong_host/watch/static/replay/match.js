// The recorded match, and the scene of any step through anyone's eyes. watch/recording.py writes it.

import { byId } from "../draw/dom.js";
import { withLastDiscard } from "../draw/holdings.js";

export const match = JSON.parse(byId("recording").textContent);

const shared = (number) => match.shared[number];

// Each way of looking that this page has the data for: whose layers it adds, and who sits nearest.
export const viewpoints = new Map([
  ...(match.eyes.length > 1 ? [["all", { eyes: match.eyes, bottom: match.review?.seat ?? 0 }]] : []),
  ...match.eyes.map((player) => [String(player), { eyes: [player], bottom: player }]),
  ["spectator", { eyes: [], bottom: match.eyes[0] ?? 0 }],
]);

function unpacked(name, part) {
  if (!name.startsWith("group ") || part === null) return part;
  const [group, ...tiles] = part.map(shared);
  return { ...group, tiles };
}

// The layers of each frame in turn. A layer is a viewer's parts, by name.
function* layersOf(hand) {
  const layers = {};
  for (const frame of hand.frames) {
    for (const [viewer, changes] of Object.entries(frame.set)) {
      layers[viewer] ??= new Map();
      for (const [name, part] of Object.entries(changes)) {
        if (part === null) layers[viewer].delete(name);
        else layers[viewer].set(name, unpacked(name, part));
      }
    }
    yield layers;
  }
}

function sceneFrom(layers, eyes) {
  const parts = new Map(layers.public);
  for (const player of eyes) {
    for (const [name, part] of layers[player] ?? []) {
      // With several players' eyes, each zone shows as its owner sees it.
      if (eyes.length === 1 || (part.owner ?? player) === player) parts.set(name, part);
    }
  }
  const all = (kind) => [...parts].filter(([name]) => name.startsWith(kind)).map(([, part]) => part);
  return { turn: null, result: null, ...Object.fromEntries(parts), players: all("player "), groups: all("group ") };
}

const known = new Map();

// The scene of every step of a hand.
export function scenesOf(hand, viewpoint = "spectator") {
  const key = `${hand} ${viewpoint}`;
  if (!known.has(key)) {
    const scenes = [];
    for (const layers of layersOf(match.hands[hand])) {
      scenes.push(withLastDiscard(sceneFrom(layers, viewpoints.get(viewpoint).eyes), scenes.at(-1)));
    }
    known.set(key, scenes);
  }
  return known.get(key);
}

export const players = scenesOf(0)[0].players;

export function lastStep(hand) {
  return match.hands[hand].frames.length - 1;
}

// What was said at a step. With several players' eyes, "you" would mean nobody.
export function linesOf(frame, eyes) {
  const hears = (audience) => !audience.length || (eyes.length === 1 && audience.includes(eyes[0]));
  return frame.said.filter(([, ...audience]) => hears(audience)).map(([text]) => shared(text));
}

// A bot's thought, in the form that the live table gets as a hint.
export function thoughtFrom({ label, reasons, columns, rows, ...rest }) {
  const estimates = rows.map((row) => {
    const [move, faces, goal, needs] = row.slice(0, 4).map(shared);
    const figures = Object.fromEntries(shared(columns).map((id, n) => [id, row[4 + n] ?? undefined]));
    return { label: move, faces, goal, needs, figures };
  });
  return { ...rest, label: shared(label), reasons: reasons.map(shared), estimates };
}
