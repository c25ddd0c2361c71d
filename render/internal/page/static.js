(() => {
  const form = byId("filters");
  const revealTarget = () => byId(targetId()) && reveal(byId(targetId()));
  if (!form) {
    addEventListener("hashchange", revealTarget);
    revealTarget();
    return;
  }

  // Only this many matches are laid out at once, which keeps typing instant.
  const pageSize = 300;
  let limit = pageSize;

  // These rules are those of the library's Filter and Find.
  const switches = ["only-used", "action-required", "security"];
  const lists = ["project", "status", "impact", "kind", "group", "scope", "release"];
  const split = (text, mark) => (text ?? "").split(mark).map((item) => item.trim()).filter(Boolean);
  function fold(name, value) {
    const lower = value.trim().toLowerCase().replaceAll("|", "¦");
    if (name === "release") return lower.replace(/^v(?=\d)/, "");
    return name === "group" || name === "scope" ? lower.replace(/[-_/]/g, " ").replace(/^sig /, "") : lower;
  }
  const keyOf = (name, value) => (switches.includes(name) ? name : name + "=" + fold(name, value));
  const pairKeys = new Map(); // thousands of notes share a few hundred pairs
  function keyOfPair(pair) {
    const sign = pair.indexOf("=");
    if (!pairKeys.has(pair)) pairKeys.set(pair, keyOf(pair.slice(0, sign), pair.slice(sign + 1)));
    return pairKeys.get(pair);
  }

  const sections = all("#results > section").map((element) => ({
    element,
    changes: all(":scope > article", element).map((article) => ({
      article,
      id: article.dataset.project + " " + article.dataset.change,
      refs: split(article.dataset.refs?.toLowerCase(), "\n"),
      notes: split(article.dataset.notes, "\n").map((note) => [
        keyOf("project", article.dataset.project),
        ...note.split("|").map(keyOfPair),
      ]),
    })),
  }));
  const changes = sections.flatMap((section) => section.changes);
  const total = new Set(changes.map((change) => change.id)).size;
  const boxes = () => all("[type=checkbox]", form);

  function textsOf(change) {
    const shown = () => all(":scope > :not(footer, aside, dl, .places)", change.article).map((part) => part.textContent).join(" ");
    change.texts ??= [shown(), ...split(change.article.dataset.wordings, "\n")].map((text) => text.toLowerCase());
    return change.texts;
  }

  // withReverts adds the changes that undo one of the set, and those that one of the set undoes.
  function withReverts(ids) {
    const pairs = changes.filter(({ article }) => article.dataset.reverts)
      .map(({ id, article }) => [id, article.dataset.project + " " + article.dataset.reverts]);
    for (const id of ids) pairs.filter((pair) => pair.includes(id)).flat().forEach((other) => ids.add(other));
    return ids;
  }

  // found returns the ids of the changes that a search finds, by the first way that finds any.
  function found(search) {
    const query = search.trim().toLowerCase();
    const ref = /^(?:[#!]|https?:\/\/\S+\/(?:pulls?|issues|merge_requests|pull-requests|commits?)\/)?(\d+|[0-9a-f]{7,40})(?:[/?#]\S*)?$/
      .exec(query)?.[1] ?? query;
    const isHash = (id) => id.length >= 7 && /[a-f]/.test(id) && /^[0-9a-f]+$/.test(id);
    const isRef = (id) => id === ref || (isHash(id) && isHash(ref) && (id.startsWith(ref) || ref.startsWith(id)));
    const words = split(query.replaceAll("`", ""), /\s+/);
    const mention = /^\d+$/.test(ref) && new RegExp(`[#!]${ref}(?!\\d)`);
    for (const test of [
      (change) => change.article.dataset.change === query || change.refs.some(isRef),
      (change) => textsOf(change).some((text) => (mention ? mention.test(text) : words.every((word) => text.includes(word)))),
    ]) {
      const ids = new Set(changes.filter(test).map((change) => change.id));
      if (ids.size > 0) return withReverts(ids);
    }
    return new Set();
  }

  function chosen() {
    const byName = new Map();
    for (const box of boxes().filter((b) => b.checked)) {
      byName.set(box.name, [...(byName.get(box.name) ?? []), keyOf(box.name, box.value)]);
    }
    return [...byName];
  }

  // select marks the changes that pass, and counts for each choice what it would give beside the other filters.
  function select() {
    const filters = chosen();
    const ids = form.elements.q.value.trim() ? found(form.elements.q.value) : null;
    const counts = new Map();
    for (const change of changes) {
      change.passes = false;
      if (ids && !ids.has(change.id)) continue;
      for (const note of change.notes) {
        const failed = filters.filter(([, keys]) => !keys.some((key) => note.includes(key))).map(([name]) => name);
        change.passes ||= failed.length === 0;
        if (failed.length > 1) continue;
        for (const key of note) {
          if (failed.length === 1 && key.split("=")[0] !== failed[0]) continue;
          if (!counts.has(key)) counts.set(key, new Set());
          counts.get(key).add(change.id);
        }
      }
    }
    for (const box of boxes()) box.parentElement.lastElementChild.textContent = counts.get(keyOf(box.name, box.value))?.size ?? 0;
    const isFiltered = filters.length > 0 || ids !== null;
    const count = new Set(changes.filter((change) => change.passes).map((change) => change.id)).size;
    const noun = total === 1 ? "change" : "changes";
    byId("count").value = isFiltered ? `${count} of ${total} ${noun}` : `${total} ${noun}`;
    byId("clear").hidden = !isFiltered;
    layOut(isFiltered);
    return isFiltered;
  }

  function show(element, matches, later) {
    if (element.hidden === matches) element.hidden = !matches;
    if (element.classList.contains("later") !== later) element.classList.toggle("later", later);
  }

  // layOut shows the first matches, and the change that the address names whatever the filters say.
  function layOut(isFiltered) {
    const target = targetId();
    let count = 0;
    for (const section of sections) {
      const before = count;
      let holdsTarget = false;
      for (const { article, passes } of section.changes) {
        const isTarget = article.id === target;
        holdsTarget ||= isTarget;
        show(article, passes || isTarget, count >= limit && !isTarget);
        if (passes) count++;
      }
      show(section.element, count > before || holdsTarget || !isFiltered, before >= limit && !holdsTarget);
    }
    byId("more").hidden = count <= limit;
    byId("more").textContent = `Show more (${count - limit} left)`;
  }

  function changed(isTyped) {
    remember(selectionOf(form), isTyped);
    limit = pageSize;
    byId("unknown").hidden = true;
    select();
    say(byId("count").value);
  }

  // boxFor finds the choice that a typed value means. One that the page lacks gets a box, and matches nothing.
  function boxFor(name, value) {
    const key = keyOf(name, value);
    const own = boxes().filter((box) => box.name === name);
    const isShort = (box) => keyOf(name, box.value) === key + ".x" || (name === "project" && fold(name, box.value).endsWith("/" + fold(name, value)));
    const known = own.find((box) => keyOf(name, box.value) === key) ?? own.find(isShort);
    if (known) return known;
    const keys = new Set(changes.flatMap((change) => change.notes.flat()));
    const meant = [key, key + ".x", ...keys].find((k) => keys.has(k) && (k.startsWith(key) || k.endsWith("/" + fold(name, value))) &&
      (k === key || k === key + ".x" || name === "project"));
    const label = document.createElement("label");
    const box = Object.assign(document.createElement("input"), { type: "checkbox", name, value: meant?.split("=")[1] ?? value });
    label.append(box, `${name}: ${box.value} `, document.createElement("small"));
    byId("facets").firstElementChild.after(label);
    return box;
  }

  function restore() {
    const unknown = [];
    boxes().forEach((box) => { box.checked = false; });
    form.elements.q.value = "";
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (name === "q" || name === "search") form.elements.q.value = value;
      else if (switches.includes(name)) boxFor(name, "true").checked = !/^(f|false|0)$/i.test(value);
      else if (lists.includes(name)) split(value, ",").forEach((item) => { boxFor(name, item).checked = true; });
      else if (!/^(utm_|mc_|_g)|clid$/.test(name)) unknown.push(name);
    }
    byId("unknown").hidden = unknown.length === 0;
    byId("unknown").textContent = `This page has no filter called ${unknown.join(" or ")}, so that was not applied.`;
    for (const box of boxes().filter((b) => b.checked)) {
      for (let part = box.closest("details"); part.id !== "facets"; part = part.parentElement.closest("details")) part.open = true;
    }
    if ((select() || unknown.length > 0) && byId("all")) byId("all").open = true;
    revealTarget();
  }

  form.addEventListener("input", (event) => {
    if (event.target.name !== "q") keepLineOrRelease(event.target);
    changed(event.target.name === "q");
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    form.reset();
    byId("results").focus({ preventScroll: true });
    changed(false);
  });
  byId("more").addEventListener("click", () => {
    const next = changes.filter((change) => change.passes)[limit].article;
    limit += 4 * pageSize;
    select();
    reveal(next);
  });
  addEventListener("popstate", restore);
  form.hidden = false;
  restore();
})();
