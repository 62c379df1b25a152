// What depends on how the page was laid out: footnotes in the margin rise to the line that cites
// them, and whatever has to scroll can be reached by keyboard.
/* global onReady */

{
  const NOTE_SPACING = 12;

  /** Where a note would best begin, or Infinity to leave it be. @param {HTMLElement} note */
  function citedAt(note) {
    if (!note.matches(".footnote") || getComputedStyle(note).float === "none") return Infinity;
    const mark = document.querySelector(`main a[href="#${CSS.escape(encodeURI(note.id))}"]`);
    return mark?.getBoundingClientRect().top ?? Infinity;
  }

  function raiseNotes() {
    /** @type {HTMLElement[]} */
    const inMargin = [...document.querySelectorAll("main > :is(.footnote, .aside, .wide)")].filter(
      (element) => element instanceof HTMLElement,
    );
    for (const element of inMargin) element.style.top = "";
    let free = -Infinity;
    const shifts = inMargin.map((element) => {
      const { top, height } = element.getBoundingClientRect();
      const raised = Math.min(top, Math.max(free, citedAt(element)));
      free = raised + height + NOTE_SPACING;
      return raised - top;
    });
    inMargin.forEach((element, i) => (element.style.top = shifts[i] ? `${shifts[i]}px` : ""));
  }

  function markScrollers() {
    const boxes = [...document.querySelectorAll("main :is(.scroll, .long-formula > math)")];
    const scrolls = boxes.map(
      (box) =>
        box.scrollWidth > box.clientWidth ||
        (box.matches("pre") && box.scrollHeight > box.clientHeight),
    );
    boxes.forEach((box, i) =>
      scrolls[i] ? box.setAttribute("tabindex", "0") : box.removeAttribute("tabindex"),
    );
  }

  function fit() {
    raiseNotes();
    markScrollers();
  }

  onReady(() => {
    new ResizeObserver(fit).observe(document.body);
    document.fonts.addEventListener("loadingdone", fit);
  });
}
