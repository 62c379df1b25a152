// The card that shows, in place, what a link cites or where a number comes from.
/* global make, word, closestTo, elementAt */

{
  const PREVIEWED = ".equation, .figure, .table, .listing, .footnote, .exercise, .bibliography > p";
  const SOURCES = "main :is(a[href*='#'], [data-expression]):not(.preview-card *)";
  const SHOW_MS = 200;
  const HIDE_MS = 250; // time for the pointer to cross over to the card
  const SPACING = 8;

  const card = make("div", { class: "preview-card", role: "note" });
  /** @type {HTMLElement | null} */
  let shownFor = null;
  let timer = 0;

  /** @param {HTMLElement} value */
  function originOf(value) {
    const { expression = "", exact, code = value.getAttribute("href") } = value.dataset;
    value.removeAttribute("title"); // the card says the same
    const origin = make(
      "div",
      { class: "origin" },
      make("span", {}, word(exact === undefined ? "value-checked" : "value-computed")),
      make("code", {}, exact === undefined ? expression : `${expression} =\u00a0${exact}`),
    );
    if (code) origin.append(make("a", { href: code }, word("value-code")));
    return origin;
  }

  /** @param {string} address */
  function targetOf(address) {
    const template = document.querySelector(`template[data-preview="${CSS.escape(address)}"]`);
    if (template instanceof HTMLTemplateElement) return template.content.firstElementChild;
    const target = elementAt(address);
    if (target?.matches("[data-line]")) return target.closest(".equation");
    return target?.matches(PREVIEWED) ? target : null;
  }

  /** @param {HTMLElement} link */
  function copyOfTarget(link) {
    const address = link.getAttribute("href") ?? "";
    const target = targetOf(address);
    if (!target || getComputedStyle(target).float === "right") return null; // in the margin
    const copy = document.importNode(target, true);
    for (const element of [copy, ...copy.querySelectorAll("[id], [tabindex]")]) {
      element.removeAttribute("id");
      element.removeAttribute("tabindex");
    }
    for (const line of copy.querySelectorAll("[data-line]")) {
      const anchor = decodeURIComponent(address.slice(address.indexOf("#") + 1));
      line.classList.toggle("cited", line.getAttribute("data-line") === anchor);
    }
    return copy;
  }

  /** Below the source, or above it if it fits only there. @param {HTMLElement} source */
  function place(source) {
    const near = source.getBoundingClientRect();
    const above = near.top - 2 * SPACING;
    const below = innerHeight - near.bottom - 2 * SPACING;
    card.style.cssText = "left: 0";
    const goesBelow = card.offsetHeight <= below || below >= above;
    const rightmost = document.documentElement.clientWidth - card.offsetWidth - SPACING;
    card.style.left = `${Math.max(SPACING, Math.min(near.left - 2 * SPACING, rightmost))}px`;
    card.style.maxHeight = `${goesBelow ? below : above}px`;
    if (goesBelow) card.style.top = `${near.bottom + SPACING}px`;
    else card.style.bottom = `${innerHeight - near.top + SPACING}px`;
  }

  function hide() {
    clearTimeout(timer);
    shownFor = null;
    card.remove();
  }

  /** @param {HTMLElement} source @returns whether there is anything to show */
  function show(source) {
    if (source === shownFor) return true;
    hide();
    const content = "expression" in source.dataset ? originOf(source) : copyOfTarget(source);
    if (!content) return false;
    shownFor = source;
    card.replaceChildren(content);
    source.closest("main")?.append(card);
    place(source);
    return true;
  }

  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    clearTimeout(timer);
    const source = closestTo(event.target, SOURCES);
    if (source) timer = setTimeout(show, SHOW_MS, source);
    else if (!closestTo(event.target, ".preview-card")) timer = setTimeout(hide, HIDE_MS);
  });

  document.addEventListener("focusin", (event) => {
    const source = closestTo(event.target, SOURCES);
    if (source?.matches(":focus-visible")) show(source);
    else if (source !== shownFor && !closestTo(event.target, ".preview-card")) hide();
  });

  // A finger cannot hover: its first tap on a link previews, and the second follows the link.
  document.addEventListener("click", (event) => {
    const source = closestTo(event.target, SOURCES);
    const isFirstTap = event.pointerType === "touch" && source !== shownFor;
    // A click on a computed number asks for its card; Enter, whose click has no count, for its code.
    const asksForCard = isFirstTap || (source?.matches("a[data-expression]") && event.detail > 0);
    const follows = closestTo(event.target, "a") && !asksForCard;
    if (source && !follows && show(source)) event.preventDefault();
    else if (follows || !closestTo(event.target, ".preview-card")) setTimeout(hide);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") hide();
    if (event.key === "Enter" && event.target === shownFor && shownFor?.dataset.code)
      location.href = shownFor.dataset.code;
  });

  addEventListener("scroll", () => shownFor && place(shownFor), { passive: true });
}
