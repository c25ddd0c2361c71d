(() => {
  // The server answers every question. This only swaps its answer in, so that the focus and the scroll stay.
  let pending = null;
  let shown = location.search;
  let typing = 0;

  async function pageAt(address, signal) {
    const response = await fetch(address, { signal, headers: { Accept: "text/html" } });
    if (!response.ok) throw new Error(response.statusText);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  function swapIn(page, keepsSearch) {
    const old = byId("list");
    const fresh = page.getElementById("list");
    const focused = document.activeElement;
    for (const part of all("form details[id]", old)) {
      const twin = page.getElementById(part.id);
      if (twin) twin.open = part.open || (twin.open && part.id !== "facets");
    }
    const scrolled = byId("filters").scrollTop;
    // The search box stays, since someone may be typing in it.
    if (keepsSearch && old.contains(byId("search"))) {
      byId("facets").replaceWith(page.getElementById("facets"));
      byId("results").replaceWith(page.getElementById("results"));
    } else {
      old.replaceWith(fresh);
    }
    swapAround(page);
    all("link[rel=alternate]").forEach((link) => link.remove());
    document.head.append(...all("link[rel=alternate]", page));
    byId("apply").hidden = true;
    byId("filters").scrollTop = scrolled;
    if (!focused.isConnected) refocus(byId(focused.id) ?? byId("results"));
    say(byId("count").textContent);
  }

  // The title, the tabs and the doubts depend on the chosen projects, so the old ones would mislead.
  function swapAround(page) {
    const parts = "h1, .answer";
    const fresh = all(parts, page);
    all(parts).forEach((part, i) => part.replaceWith(fresh[i]));
    document.title = page.title;
    const project = document.querySelector("#find select");
    const chosen = page.querySelector("#find select")?.value;
    if (project && project.value !== chosen) {
      project.value = chosen;
      byId("find-versions").replaceWith(page.getElementById("find-versions"));
    }
  }

  async function offerVersions(project) {
    const { form, value } = project;
    const { list } = form.querySelector("[list]");
    list.replaceChildren();
    const page = await pageAt((form.getAttribute("action") ?? "") + "?project=" + encodeURIComponent(value));
    if (project.value === value) list.replaceWith(page.getElementById(list.id));
  }

  // A choice that was just cleared may have moved back among the folded ones.
  function refocus(control) {
    const folded = control.closest("details");
    if (folded) folded.open = true;
    control.focus({ preventScroll: true });
  }

  async function show(search, keepsSearch) {
    pending?.abort();
    const request = (pending = new AbortController());
    shown = search;
    byId("results").setAttribute("aria-busy", "true");
    try {
      swapIn(await pageAt(location.pathname + search, request.signal), keepsSearch);
    } catch {
      // Whatever went wrong, the server's own page tells it.
      if (!request.signal.aborted) location.reload();
    }
  }

  function select(isTyped) {
    clearTimeout(typing);
    const query = selectionOf(byId("filters"));
    const search = query && "?" + query;
    if (search === shown) return;
    remember(query, isTyped);
    show(search, true);
  }

  // A link to a change that is on another page leads to that change alone.
  function findTarget() {
    const id = targetId();
    if (byId(id)) return reveal(byId(id));
    const change = /^(c[0-9a-f]{15})(-\d+)?$/.exec(id)?.[1];
    const now = new URLSearchParams(location.search);
    if (!change || now.get("q") === change) return undefined;
    const kept = [...now].filter(([name]) => ["from", "to", "project", "allow-gaps"].includes(name));
    return location.replace("?" + new URLSearchParams([...kept, ["q", change]]) + "#" + change);
  }

  document.addEventListener("change", (event) => {
    if (event.target.matches("#filters [type=checkbox]")) {
      keepLineOrRelease(event.target);
      select(false);
    } else if (event.target.matches(".tasks select")) {
      // The versions are only a help, and can be typed if the server does not answer.
      offerVersions(event.target).catch(() => {});
    }
  });
  document.addEventListener("input", (event) => {
    if (!event.target.matches("#filters #search")) return;
    clearTimeout(typing);
    typing = setTimeout(() => select(true), 250);
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.id === "filters") select(false);
    else location.assign((event.target.getAttribute("action") ?? "") + "?" + selectionOf(event.target));
  });
  addEventListener("popstate", () => {
    clearTimeout(typing);
    if (location.search === shown) return;
    if (byId("list")) show(location.search, false);
    else location.reload();
  });
  addEventListener("hashchange", findTarget);

  // A browser may bring a form back as it was last left, and not as this address has it.
  addEventListener("pageshow", (event) => event.persisted || setTimeout(() => byId("filters")?.reset()));
  if (byId("apply")) byId("apply").hidden = true;
  if (location.hash) findTarget();
})();
