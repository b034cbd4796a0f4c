// Tiles as elements. A tile is `{id, face, marks}`, and has no face while it is hidden.

import { artwork } from "./artwork.js";
import { classes, html } from "./dom.js";

// How a screen reader says each mark.
const MARK_WORDS = {
  drawn: "just drawn",
  last: "last discard",
  in_play: "may be claimed",
  claimed: "claimed",
  sideways: "sideways",
  as_drawn: "discarded as drawn",
  bonus: "bonus",
  winning: "winning tile",
  picked: "picked",
};

const faces = new Map();

// Each picture is one image in a rule of this sheet, which costs far less than a drawing in each tile.
const pictures = new CSSStyleSheet();
document.adoptedStyleSheets = [pictures];

function pictureRule(face, number) {
  const image = encodeURIComponent(new XMLSerializer().serializeToString(artwork(face)));
  return `.face-${number}::before { background-image: url("data:image/svg+xml,${image}"); }`;
}

// Takes a pack's manifest.
export function defineFaces(manifest) {
  const kindOf = (face) => (face.suit && face.rank ? `${face.suit} ${face.rank}` : face.id);
  const kinds = manifest.map(kindOf);
  manifest.forEach((face, number) => {
    // A red five is of one kind with the plain fives, and sorts among them.
    faces.set(face.id, { ...face, number, kind: kinds.indexOf(kindOf(face)) });
  });
  pictures.replaceSync(manifest.map(pictureRule).join("\n"));
}

// The face that these words end by naming, in full or by its code, and the words before that.
export function faceAtEndOf(words) {
  const named = [...faces.values()]
    .flatMap(({ id, name, short }) => [name, short].map((spelling) => ({ id, spelling })))
    .filter(({ spelling }) => /\D/.test(spelling) && words.endsWith(` ${spelling}`))
    .toSorted((a, b) => b.spelling.length - a.spelling.length);
  return named[0] && { face: named[0].id, before: words.slice(0, -named[0].spelling.length) };
}

export function faceName(face) {
  return faces.get(face)?.name ?? "hidden tile";
}

export function hasMark(tile, mark) {
  return tile.marks?.includes(mark) ?? false;
}

// Hidden tiles first, then in the manifest's order.
export function sorted(tiles) {
  const order = (tile) => faces.get(tile.face) ?? { kind: -1, number: -1 };
  return tiles.toSorted((a, b) => order(a).kind - order(b).kind || order(a).number - order(b).number);
}

export function drawTile(tile, tag = "span") {
  const face = faces.get(tile.face);
  const marks = tile.marks ?? [];
  const label = [faceName(tile.face), ...marks.map((mark) => MARK_WORDS[mark])].join(", ");
  const attributes = {
    class: classes("tile", !face && "back", marks),
    role: tag === "span" && "img",
    "aria-label": label,
    title: face && label,
    "data-id": tile.id,
    "data-kind": face?.kind,
  };
  return html(tag, attributes, html("span", { class: classes("body", face && `face-${face.number}`) }));
}

// A few tiles in a line of text.
export function drawFaces(ids) {
  return ids.length > 0 && html("span", { class: "faces" }, ids.map((face) => drawTile({ face })));
}

// Lights every copy of this tile's kind in the table, or with null none.
export function lightCopies(table, tile) {
  for (const lit of table.querySelectorAll(".alike")) lit.classList.remove("alike");
  if (!tile?.dataset.kind) return;
  for (const copy of table.querySelectorAll(`[data-kind="${tile.dataset.kind}"]`)) copy.classList.add("alike");
}
