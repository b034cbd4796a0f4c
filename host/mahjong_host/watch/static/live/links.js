// Links to copy. The tab that made a table keeps its friends' links, to show them at the table too.

import { html } from "../draw/dom.js";

const KEY = "rulepack.invitations";

export function drawLink(label, path) {
  const field = html("input", { readonly: true, value: new URL(path, location.href).href, "aria-label": `${label}: link` });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      // Without HTTPS there is no clipboard but this older one.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  };
  const button = html("button", { type: "button", "aria-label": `${label}: copy the link`, click: copy }, "Copy");
  return html("div", { class: "link" }, html("bdi", { title: label }, label), field, button);
}

// `made` is the server's answer to making a table, with the players' names added.
export function keepInvitations(made) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(made));
  } catch {
    // The browser allows no storage. The links still show until the page is left.
  }
}

export function keptInvitations() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}
