"use strict";
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const say = (text) => { byId("spoken").textContent = text; };

function targetId() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

// reveal opens whatever hides an element, and takes the view and the focus there.
function reveal(element) {
  for (let around = element; around; around = around.parentElement) {
    if (around.tagName === "DETAILS") around.open = true;
  }
  const focusable = element.tagName === "DETAILS" ? element.firstElementChild : element;
  if (focusable === element) element.tabIndex = -1;
  focusable.focus({ preventScroll: true });
  element.scrollIntoView();
}

// selectionOf returns a form's values as a query string, with each list joined by commas.
function selectionOf(form) {
  const lists = new Map();
  for (const [name, value] of new FormData(form)) {
    if (value.trim()) lists.set(name, [...(lists.get(name) ?? []), value.trim()]);
  }
  const pairs = [...lists].map(([name, values]) => [name, values.join(",")]);
  return new URLSearchParams(pairs).toString().replaceAll("%2C", ",");
}

// remember puts a selection in the address. One search is one step back, however many keys it took.
function remember(query, isTyped) {
  const state = isTyped && new URLSearchParams(query).has("q") ? "typed" : null;
  const search = query && "?" + query;
  const isSameStep = search === location.search || (state !== null && history.state === state);
  history[isSameStep ? "replaceState" : "pushState"](state, "", location.pathname + search);
}

// A line stands for all its releases, so the two are never chosen together.
function keepLineOrRelease(box) {
  if (!box.checked) return;
  const line = box.closest(".within")?.previousElementSibling.querySelector("input");
  if (line) line.checked = false;
  const within = box.parentElement.nextElementSibling;
  if (within?.matches(".within")) all("input", within).forEach((release) => { release.checked = false; });
}

// On a phone the filters would push the changes off the screen.
if (byId("facets") && matchMedia("(max-width: 48rem)").matches) byId("facets").open = false;

addEventListener("keydown", (event) => {
  const isPlainSlash = event.key === "/" && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isPlainSlash && byId("search") && !event.target.matches("select, input:not([type=checkbox])")) {
    event.preventDefault();
    if (byId("all")) byId("all").open = true;
    byId("search").focus();
  }
});

addEventListener("beforeprint", () => all("details.topic, details.project").forEach((part) => { part.open = true; }));
