// The search box. Its index is a script, which loads from file:// too, and only when it is needed.
/* global BOOK_SCRIPT, onReady, make, word, iconButton, closestTo */
/* global prepareSections, findSections, searchTerms, foldText */

{
  const MOST_RESULTS = 40;
  const EXCERPT_LEAD = 50;
  const EXCERPT_LENGTH = 170;

  const input = make("input", { "aria-label": word("search"), placeholder: word("search"), enterkeyhint: "search" });
  const status = make("p", { role: "status" });
  const results = make("ol", {});
  const form = make("form", { role: "search" }, input, iconButton("close", () => box.close()));
  const box = make("dialog", { class: "search-box", "aria-label": word("search") }, form, status, results);
  const index = make("script", { src: new URL("search.js", BOOK_SCRIPT.src).href });
  /** @type {Section[] | undefined} */
  let sections;

  /** The text in pieces, with the terms marked. @param {string} text @param {string[]} terms */
  function marked(text, terms) {
    const pattern = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
    let at = 0;
    return foldText(text)
      .split(new RegExp(`(${pattern})`))
      .map(({ length }, i) => {
        const piece = text.slice(at, (at += length));
        return i % 2 ? make("mark", {}, piece) : piece;
      });
  }

  /** @param {Section} section @param {string[]} terms */
  function excerpt({ text, foldedText }, terms) {
    const found = [terms.join(" "), ...terms].map((term) => foldedText.indexOf(term)).find((at) => at >= 0) ?? 0;
    const start = found > EXCERPT_LEAD ? text.lastIndexOf(" ", found - EXCERPT_LEAD) + 1 : 0;
    const end = text.indexOf(" ", Math.max(found, start + EXCERPT_LENGTH));
    return `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  }

  /** @param {Section} section @param {string[]} terms */
  function resultItem(section, terms) {
    const link = make(
      "a",
      { href: new URL(`../${section.address}`, BOOK_SCRIPT.src).href },
      make("span", { class: "where" }, section.chapter),
      make("span", {}, ...marked(section.title, terms)),
      make("span", { class: "excerpt" }, ...marked(excerpt(section, terms), terms)),
    );
    return make("li", {}, link);
  }

  function search() {
    if (!sections) return;
    const terms = searchTerms(input.value);
    const found = terms.length ? findSections(sections, terms) : [];
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map((section) => resultItem(section, terms)));
    const summary = found.length ? `${word("search-found")} ${found.length}` : word("search-none");
    status.textContent = terms.length ? summary : "";
  }

  function open() {
    if (!box.isConnected) document.body.append(box, index);
    box.showModal();
    input.select();
  }

  /** @param {KeyboardEvent} event */
  function moveFocus(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...results.querySelectorAll("a")];
    stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
  }

  Object.assign(window, {
    /** Called by the index. @param {SearchEntry[]} entries */
    receiveSearchIndex(entries) {
      sections = prepareSections(entries);
      search();
    },
  });

  input.addEventListener("input", search);
  box.addEventListener("keydown", moveFocus);
  box.addEventListener("click", (event) => {
    if (event.target === box || closestTo(event.target, "a")) box.close();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    results.querySelector("a")?.click();
  });
  onReady(() => document.querySelector(".controls")?.prepend(iconButton("search", open)));
}
