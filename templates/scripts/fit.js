// What depends on how the page was laid out: notes in the margin rise to what they remark on,
// and whatever has to scroll can be reached by keyboard.
/* global onReady, elementAt */

{
  const NOTE_SPACING = 12;

  /** The height on screen of the first mark of each footnote that stands in the margin. */
  function markHeights() {
    /** @type {Map<Element, number>} */
    const heights = new Map();
    for (const mark of document.querySelectorAll(".footnote-mark a")) {
      const note = elementAt(mark.getAttribute("href"));
      if (note && !heights.has(note) && mark.checkVisibility() && getComputedStyle(note).float !== "none")
        heights.set(note, mark.getBoundingClientRect().top);
    }
    return heights;
  }

  /** The top of the block that an aside in the margin follows. @param {Element} aside */
  function subjectHeight(aside) {
    if (!aside.matches(".aside") || getComputedStyle(aside).float === "none") return undefined;
    let subject = aside.previousElementSibling;
    while (subject?.matches(".footnote, .aside")) subject = subject.previousElementSibling;
    return subject?.matches("h1, h2, h3, h4, h5, h6") ? undefined : subject?.getBoundingClientRect().top;
  }

  function raiseNotes() {
    /** @type {HTMLElement[]} */
    const inMargin = [...document.querySelectorAll("main > :is(.footnote, .aside, .wide)")].filter(
      (element) => element instanceof HTMLElement,
    );
    for (const element of inMargin) element.style.top = "";
    const marks = markHeights();
    let free = -Infinity;
    const shifts = inMargin.map((element) => {
      const { top, height } = element.getBoundingClientRect();
      const wanted = marks.get(element) ?? subjectHeight(element) ?? top;
      const raised = Math.min(top, Math.max(free, wanted));
      free = raised + height + NOTE_SPACING;
      return raised - top;
    });
    inMargin.forEach((element, i) => (element.style.top = shifts[i] ? `${shifts[i]}px` : ""));
  }

  function markScrollers() {
    const boxes = [...document.querySelectorAll("main :is(.scroll, .formula.long > math, pre, table)")];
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
