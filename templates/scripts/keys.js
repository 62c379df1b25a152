// ← and → turn the page, and / opens the search box.
/* global closestTo */

{
  /** @type {Record<string, string>} */
  const CONTROLS = {
    ArrowLeft: "a[rel=prev]",
    ArrowRight: "a[rel=next]",
    "/": ".controls > .search",
  };
  const USES_KEYS = "input, select, textarea, [contenteditable], dialog[open], :is(.scroll, math, pre, table)[tabindex], .lab";

  document.addEventListener("keydown", (event) => {
    const selector = CONTROLS[event.key];
    // Some keyboards need Shift to type a slash; with an arrow it extends the selection.
    const modified = event.altKey || event.ctrlKey || event.metaKey || (event.shiftKey && event.key !== "/");
    if (!selector || modified || closestTo(event.target, USES_KEYS)) return;
    const control = document.querySelector(selector);
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    control.click();
  });
}
