// A profile's options as fields of a form. Each is a switch, a bounded number or one of some values.

import { html } from "../draw/dom.js";
import { spelled } from "../draw/words.js";

// People think in seconds, so an option whose name ends in "_ms" is shown in those.
const MILLISECONDS = /_ms$/;

function control({ name, default: usual, minimum, maximum, choices }) {
  if (typeof usual === "boolean") {
    const node = html("input", { type: "checkbox", checked: usual });
    return { node, read: () => node.checked };
  }
  if (choices.length) {
    const node = html("select", {}, choices.map((choice) => html("option", { selected: choice === usual }, String(choice))));
    return { node, read: () => choices[node.selectedIndex] };
  }
  const scale = MILLISECONDS.test(name) ? 1000 : 1;
  const range = { min: minimum / scale, max: maximum / scale, step: scale === 1 ? 1 : "any" };
  const node = html("input", { type: "number", required: true, value: usual / scale, ...range });
  return { node, read: () => Math.round(node.valueAsNumber * scale), unit: scale === 1 ? "" : " (seconds)" };
}

// Gives the option's `name`, the field's `node`, and `read()` for its value.
export function optionField(option) {
  const { node, read, unit } = control(option);
  node.name = option.name;
  const title = spelled(unit ? option.name.replace(MILLISECONDS, unit) : option.name);
  const words = html("span", {}, title, html("small", { class: "quiet" }, option.description));
  return { name: option.name, read, node: html("label", { class: "option" }, words, node) };
}
