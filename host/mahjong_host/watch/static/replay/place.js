// Where the reader is in the match. The address always says so, and Back undoes a jump.

import { lastStep, match, viewpoints } from "./match.js";

// A review judges what its seat could see, so it opens with those eyes.
const [firstViewpoint] = match.review ? [String(match.review.seat)] : viewpoints.keys();

export const at = { hand: 0, step: 0, eyes: firstViewpoint };

const listeners = [];

export function onMove(listener) {
  listeners.push(listener);
}

export function linkTo({ hand, step, eyes }) {
  return `#hand=${hand + 1}&step=${step}&eyes=${eyes}`;
}

function clamp(value, highest) {
  return Math.max(0, Math.min(highest, Math.trunc(value) || 0));
}

function move({ hand = at.hand, step = at.step, eyes = at.eyes }, record) {
  const before = linkTo(at);
  at.hand = clamp(hand, match.hands.length - 1);
  at.step = clamp(step, lastStep(at.hand));
  at.eyes = viewpoints.has(eyes) ? eyes : firstViewpoint;
  try {
    history[linkTo(at) === before ? "replaceState" : record](null, "", linkTo(at));
  } catch {
    // Browsers limit how often the address may change; the link beside the slider still works.
  }
  for (const listener of listeners) listener();
}

export function go(place) {
  move(place, "replaceState");
}

export function jump(place) {
  move(place, "pushState");
}

export function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const [hand, step, eyes] = [wanted.get("hand") - 1, wanted.get("step"), wanted.get("eyes")];
  // A printed review counts only public moves, and this page secret answers too. Our own links
  // always name the eyes, so one without them may have been made from such a review.
  const meant = eyes === null && match.review?.mistakes.find((each) => each.hand === hand && String(each.public_moves) === step);
  go({ hand, step: meant ? meant.step : step, eyes });
}

export function isAtEnd() {
  return at.hand === match.hands.length - 1 && at.step === lastStep(at.hand);
}

export function stepForward() {
  if (at.step < lastStep(at.hand)) go({ step: at.step + 1 });
  else if (!isAtEnd()) go({ hand: at.hand + 1, step: 0 });
}

export function stepBack() {
  if (at.step > 0) go({ step: at.step - 1 });
  else if (at.hand > 0) go({ hand: at.hand - 1, step: Infinity });
}
