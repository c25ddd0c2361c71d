"use strict";
(() => {
  // Only this many matches are laid out at once, which keeps typing instant.
  const pageSize = 300;
  const form = document.getElementById("filters");
  const more = document.getElementById("more");
  const controls = [...form.querySelectorAll("input, select")];
  const sections = [...document.querySelectorAll("main > section")].map((element) => ({
    element,
    points: [...element.querySelectorAll(".points > li")],
    changes: [...element.querySelectorAll(":scope > article")].map((article) => ({ article, text: null })),
  }));
  const total = sections.reduce((sum, section) => sum + section.changes.length, 0);
  let limit = pageSize;

  const valueOf = (control) => (control.type === "checkbox" && !control.checked ? "" : control.value.trim());
  const active = () => controls.filter(valueOf);

  function show(element, matches, later) {
    if (element.hidden === matches) element.hidden = !matches;
    if (element.classList.contains("later") !== later) element.classList.toggle("later", later);
  }

  function apply() {
    const words = form.elements.q.value.toLowerCase().split(/\s+/).filter(Boolean);
    const tests = active().filter((c) => c.name !== "q").map((c) => ["data-" + c.name, "|" + valueOf(c) + "|"]);
    const filtered = words.length + tests.length > 0;
    const target = location.hash.slice(1);
    let count = 0;
    for (const section of sections) {
      const before = count;
      let holdsTarget = false;
      for (const change of section.changes) {
        const { article } = change;
        const matches = tests.every(([name, value]) => (article.getAttribute(name) || "").includes(value)) &&
          words.every((word) => (change.text ??= article.textContent.toLowerCase()).includes(word));
        const isTarget = article.id === target;
        holdsTarget ||= isTarget;
        show(article, matches, matches && count >= limit && !isTarget);
        if (matches) count++;
      }
      // A vulnerability or an announcement is no change, so only words can select it.
      for (const point of section.points) {
        const text = point.textContent.toLowerCase();
        show(point, tests.length === 0 && words.every((word) => text.includes(word)), false);
      }
      const hasPoints = section.points.some((point) => !point.hidden);
      // A plan's table links to the heading of each project, which must be there to scroll to.
      const later = before >= limit && count > limit && !holdsTarget && !hasPoints && !section.element.id;
      show(section.element, count > before || hasPoints || !filtered, later);
    }
    document.getElementById("count").value = filtered ? `${count} of ${total} changes` : `${total} changes`;
    more.hidden = count <= limit;
    more.textContent = `Show more (${count - limit} left)`;
  }

  function changed() {
    limit = pageSize;
    apply();
    const url = new URL(location.href);
    for (const control of controls) url.searchParams.delete(control.name);
    for (const control of active()) url.searchParams.set(control.name, valueOf(control));
    history.replaceState(null, "", url);
  }

  function restore() {
    const query = new URLSearchParams(location.search);
    for (const control of controls) {
      const value = query.get(control.name) || "";
      if (control.type === "checkbox") {
        control.checked = value === control.value;
        continue;
      }
      // A value that the page lacks must match nothing, not everything.
      if (control.options && ![...control.options].some((option) => option.value === value)) control.add(new Option(value));
      control.value = value;
    }
    apply();
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }

  form.addEventListener("input", changed);
  form.addEventListener("change", (event) => event.target.name !== "q" && changed());
  form.addEventListener("reset", () => setTimeout(changed));
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    limit += 4 * pageSize;
    apply();
  });
  addEventListener("hashchange", restore);
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.closest("input, select")) {
      event.preventDefault();
      form.elements.q.focus();
    }
  });
  form.hidden = false;
  restore();
})();
