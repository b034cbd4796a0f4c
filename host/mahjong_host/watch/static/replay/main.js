// The replay page.

import { byId } from "../draw/dom.js";
import { Table } from "../draw/table.js";
import { defineFaces } from "../draw/tiles.js";
import { showChart } from "./chart.js";
import { setUpControls } from "./controls.js";
import { match, scenesOf, viewpoints } from "./match.js";
import { showHands, showMatch, showResult, showStory, showThoughts } from "./panels.js";
import { at, followAddress, onMove } from "./place.js";
import { setUpReview } from "./review.js";

const isLinkedTo = location.hash !== "";
const table = new Table(byId("table"));

function showStep() {
  const scene = scenesOf(at.hand, at.eyes)[at.step];
  table.root.dataset.eyes = at.eyes;
  table.show(scene, { bottom: viewpoints.get(at.eyes).bottom });
  showResult(scene);
  showStory();
  showThoughts(match.hands[at.hand].frames[at.step]);
  showChart(at.hand);
  showHands();
}

defineFaces(match.rules.faces);
showMatch();
setUpControls();
onMove(showStep);
followAddress();
if (match.review) setUpReview(isLinkedTo);
