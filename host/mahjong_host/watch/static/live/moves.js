// Making a move: choosing tiles in the hand, and the buttons for everything else.

import { classes, html, isModified, refill } from "../draw/dom.js";
import { tilesOf } from "../draw/holdings.js";
import { drawFaces, faceName, hasMark, sorted } from "../draw/tiles.js";
import { counted, verbOf } from "../draw/words.js";
import { sortOffers } from "./offers.js";

const idOf = (node) => Number(node.dataset.id);

export class Moves {
  #table;
  #choices;
  #play;
  #changed;
  #offers = sortOffers([], []);
  #tokens = "";
  #visible = [];
  #mode = null;
  // The tiles that are raised: picked, or touched once.
  #raised = [];
  #hinted = null;
  #byFinger = false;
  // Where the keyboard is in the hand, or null if the player is not using it.
  #cursor = null;

  // `choices` is where the buttons go. It calls `play(offer, tiles)`, and `changed()` if the prompt has.
  constructor(table, choices, { play, changed }) {
    this.#table = table;
    this.#choices = choices;
    this.#play = play;
    this.#changed = changed;
    table.root.addEventListener("pointerdown", (event) => {
      this.#byFinger = event.pointerType !== "mouse";
      this.#cursor = null;
    });
    table.root.addEventListener("click", (event) => {
      const tile = event.target.closest("button.tile");
      // A click that a key made has no detail, and cannot be a slip.
      if (tile) this.#choose(idOf(tile), this.#byFinger && event.detail > 0);
    });
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  // To be called whenever the table has been drawn. What is half chosen stays while the offers do.
  show(scene, you, offers, hint) {
    const tokens = offers.map((offer) => offer.token).join();
    const isNew = tokens !== this.#tokens;
    if (isNew) [this.#tokens, this.#mode, this.#raised] = [tokens, null, []];
    this.#offers = sortOffers(offers, tilesOf(scene, you, "hand").map((tile) => tile.id));
    this.#visible = scene.groups.flatMap((group) => group.tiles).filter((tile) => tile.face);
    this.#hinted = hint;
    this.#draw();
    const lostFocus = document.activeElement === document.body;
    if (this.#cursor !== null && lostFocus) this.#focus(isNew && offers.length ? Infinity : this.#cursor);
  }

  // What the player is asked to do with their tiles, and a detail; or null.
  get prompt() {
    const [pick] = this.#offers.picks;
    if (pick) return [`Pick ${counted(pick.pick, "tile")}.`];
    const touched = this.#taps.get(this.#raised[0]);
    if (touched) return ["Tap again:", touched.label];
    if (!this.#taps.size) return null;
    return [this.#mode ? `${this.#mode}:` : "Your turn.", "Choose a tile."];
  }

  get #taps() {
    return this.#offers.modes.get(this.#mode) ?? this.#offers.taps;
  }

  #picksWith(tiles) {
    return this.#offers.picks.filter((offer) => tiles.length <= offer.pick && tiles.every((id) => offer.tiles.includes(id)));
  }

  #choose(id, mayBeSlip) {
    const wasRaised = this.#raised.includes(id);
    if (this.#picksWith([id]).length) {
      const added = [...this.#raised, id];
      // A tile that does not go with the others starts afresh.
      this.#raised = wasRaised ? this.#raised.filter((other) => other !== id) : this.#picksWith(added).length ? added : [id];
    } else if (this.#taps.has(id) && (wasRaised || !mayBeSlip)) {
      this.#play(this.#taps.get(id));
      return;
    } else {
      this.#raised = this.#taps.has(id) ? [id] : [];
    }
    this.#redraw();
  }

  #setMode(mode) {
    [this.#mode, this.#raised] = [mode, []];
    this.#redraw();
  }

  #redraw() {
    this.#draw();
    this.#changed();
  }

  #draw() {
    const choosing = this.#taps.size > 0 || this.#offers.picks.length > 0;
    const tiles = this.#table.handTiles;
    const tabStop = tiles.includes(document.activeElement) ? document.activeElement : tiles.at(-1);
    for (const node of tiles) {
      const id = idOf(node);
      const pickable = this.#picksWith([id]).length > 0;
      const usable = pickable || this.#taps.has(id);
      node.tabIndex = node === tabStop ? 0 : -1;
      node.setAttribute("aria-disabled", !usable);
      node.ariaPressed = pickable ? String(this.#raised.includes(id)) : null;
      node.title = this.#taps.get(id)?.label ?? node.ariaLabel;
      node.classList.toggle("raised", this.#raised.includes(id));
      node.classList.toggle("barred", choosing && !usable);
      node.classList.toggle("hinted", this.#hinted?.tiles.includes(id) ?? false);
    }
    const focused = [...this.#choices.children].indexOf(document.activeElement);
    const picked = this.#offers.picks.length ? this.#raised : [];
    refill(this.#choices, [this.#tokens, this.#mode, picked, this.#hinted?.token], () => this.#buttons());
    this.#choices.children[focused]?.focus();
  }

  #buttons() {
    const { buttons, modes } = this.#offers;
    const picks = this.#picksWith(this.#raised).slice(0, this.#raised.length ? undefined : 1);
    const all = [
      ...picks.map((offer) => this.#pickButton(offer)),
      ...[...modes.keys()].map((mode) => this.#modeButton(mode)),
      ...buttons.map((offer) => this.#offerButton(offer)),
    ];
    all.slice(0, 9).forEach((button, n) => {
      button.setAttribute("aria-keyshortcuts", n + 1);
      button.prepend(html("kbd", { "aria-hidden": "true" }, String(n + 1)));
    });
    return all;
  }

  #pickButton(offer) {
    const click = () => this.#play(offer, this.#raised);
    const label = this.#raised.length || this.#offers.picks.length === 1 ? offer.label : "Picked";
    return html("button", { class: "primary", disabled: this.#raised.length < offer.pick, click },
      `${label} (${this.#raised.length} of ${offer.pick})`);
  }

  #modeButton(mode) {
    const isOn = mode === this.#mode;
    const hinted = [...this.#offers.modes.get(mode).values()].some((offer) => offer.token === this.#hinted?.token);
    return html("button", {
      class: classes("primary", hinted && "hinted"),
      "aria-pressed": String(isOn),
      click: () => this.#setMode(isOn ? null : mode),
    }, mode);
  }

  // A claim shows the tile in play among the player's own.
  #offerButton(offer) {
    const isUsed = (tile) => offer.tiles.includes(tile.id) || (offer.tiles.length > 0 && hasMark(tile, "in_play"));
    const faces = sorted(this.#visible.filter(isUsed)).map((tile) => tile.face);
    return html("button", {
      class: classes(faces.length > 0 && "primary", offer.token === this.#hinted?.token && "hinted"),
      "aria-label": offer.label,
      click: () => this.#play(offer),
    }, faces.length ? verbOf(offer.label, faces.map(faceName)) : offer.label, drawFaces(faces));
  }

  #focus(place) {
    const tiles = this.#table.handTiles;
    this.#cursor = Math.min(place, tiles.length - 1);
    tiles[this.#cursor]?.focus();
    this.#draw();
  }

  #onKey(event) {
    if (isModified(event) || event.target.matches("input, .estimates") || !this.#table.handTiles[0]?.matches("button")) return;
    const tiles = this.#table.handTiles;
    const place = tiles.indexOf(document.activeElement);
    if (place >= 0) this.#cursor = place;
    const places = {
      ArrowLeft: place > 0 ? place - 1 : tiles.length - 1,
      ArrowRight: (place + 1) % tiles.length,
      Home: 0,
      End: tiles.length - 1,
    };
    if (Object.hasOwn(places, event.key)) {
      event.preventDefault();
      this.#focus(places[event.key]);
    } else if (/^[1-9]$/.test(event.key) && !event.repeat) {
      this.#choices.children[event.key - 1]?.click();
    } else if (event.key === "Escape") {
      this.#setMode(null);
    } else if (event.repeat && place >= 0 && event.key === "Enter") {
      // A key that is held down must not discard the next tile too.
      event.preventDefault();
    }
  }
}
