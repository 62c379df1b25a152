// Puts a frame into the page: each slot's new text, rows or drawing.
/* global make, LabPainter */
/* exported LabSlots */

class LabSlots {
  /** @param {LabData} data */
  constructor(data) {
    this.data = data;
    this.painter = new LabPainter(data.lettering);
    /** @type {Map<Element, string>} what each element was last given */
    this.texts = new Map();
    /** @type {Map<HTMLCanvasElement, {drawing: Drawing, width: number}>} */
    this.pictures = new Map();
    /** @type {HTMLElement[][]} A macro can repeat a value, and a footnote stands outside its lab. */
    this.elements = [];
    for (const element of document.querySelectorAll(`[data-slot^="${data.number}."]`))
      (this.elements[LabSlots.numberOf(element)] ??= []).push(/** @type {HTMLElement} */ (element));

    this.resizes = new ResizeObserver((entries) => entries.forEach((entry) => this.resize(entry)));
    this.systemIsDark = matchMedia("screen and (prefers-color-scheme: dark)");
    this.systemIsDark.addEventListener("change", () => this.followTheme());
    document.addEventListener("themechange", () => this.followTheme());
    addEventListener("beforeprint", () => this.followTheme("light"));
    addEventListener("afterprint", () => this.followTheme());
    this.followTheme();
  }

  /** @param {Element} element */
  static numberOf(element) {
    return Number(element.getAttribute("data-slot")?.split(".")[1]);
  }

  /** @param {string} [theme] */
  followTheme(theme = document.documentElement.dataset.theme) {
    this.painter.theme = (theme ? theme === "dark" : this.systemIsDark.matches) ? 1 : 0;
    for (const canvas of this.pictures.keys()) this.repaint(canvas);
  }

  /** @param {ResizeObserverEntry} entry */
  resize({ target, contentRect }) {
    const canvas = /** @type {HTMLCanvasElement} */ (target);
    const picture = this.pictures.get(canvas);
    if (picture) picture.width = contentRect.width;
    this.repaint(canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  repaint(canvas) {
    const picture = this.pictures.get(canvas);
    if (picture?.width) this.painter.paint(canvas, picture.drawing, Math.ceil(picture.width * devicePixelRatio));
  }

  /** @param {Element} element @param {string} text */
  isNew(element, text) {
    const differs = this.texts.get(element) !== text;
    this.texts.set(element, text);
    return differs;
  }

  /** @param {Shown[]} slots */
  show(slots) {
    /** @type {Set<HTMLTableElement | null>} */
    const tables = new Set();
    slots.forEach((slot, number) => {
      for (const element of this.elements[number] ?? []) {
        this.showProblem(element, slot.kind === "problem" ? slot.text : "");
        if (slot.kind === "figure") this.showDrawing(element, slot.drawing);
        else if (this.isNew(element, JSON.stringify(slot))) {
          this.showText(element, slot);
          tables.add(slot.kind === "table" ? element.querySelector("table") : element.closest("table"));
        }
      }
    });
    for (const table of tables) if (table) LabSlots.alignDecimals(table);
  }

  /** @param {HTMLElement} element @param {Shown} slot */
  showText(element, slot) {
    if (slot.kind === "condition") element.classList.toggle("is-false", !slot.holds);
    else if (slot.kind === "output") this.showOutput(element, slot.text);
    else if (slot.kind === "table") LabSlots.showRows(element, slot.rows);
    else if (slot.kind === "value" || slot.kind === "math") {
      // The engine has escaped whatever text of the program's a formula holds.
      if (slot.kind === "math") element.innerHTML = slot.shown;
      else element.textContent = slot.shown;
      element.dataset.exact = slot.exact;
      if (element.hasAttribute("title")) element.setAttribute("title", `${element.dataset.expression} = ${slot.exact}`);
    }
  }

  /**
   * Why a figure or table cannot be drawn, in its place. The printed drawing is of other settings.
   * @param {HTMLElement} element @param {string} text
   */
  showProblem(element, text) {
    if (text && element.querySelector(".drawing") && !element.querySelector("canvas")) this.replaceImages(element);
    if (text) element.dataset.problem = text;
    else delete element.dataset.problem;
  }

  /** @param {HTMLElement} listing @param {string} text */
  showOutput(listing, text) {
    const samp = listing.querySelector(".output samp");
    if (!text) listing.querySelector(".output")?.remove();
    else if (samp) samp.textContent = text;
    else {
      const label = this.data.words.output ?? "";
      const pre = make("pre", { class: "scroll" }, make("samp", {}, text));
      listing.insertBefore(make("div", { class: "output", "data-label": label }, pre), listing.querySelector(".listing-links"));
    }
  }

  /** @param {HTMLElement} figure @param {string[][]} rows */
  static showRows(figure, rows) {
    const classes = [...figure.querySelectorAll("thead :is(th, td)")].map(({ className }) => className);
    const rowOf = (/** @type {string[]} */ texts) =>
      make("tr", {}, ...texts.map((text, i) => make("td", { class: classes[i] ?? "" }, text)));
    figure.querySelector("tbody")?.replaceChildren(...rows.map(rowOf));
  }

  /** Sets the --pad of figures.css, in halves of a digit. @param {HTMLTableElement} table */
  static alignDecimals(table) {
    const cells = /** @type {HTMLTableCellElement[]} */ ([...table.querySelectorAll("tbody td.numeric")]);
    const widths = cells.map(({ textContent }) => {
      const fraction = textContent?.replace(/^\D*\d*/, "") ?? "";
      return fraction.length + fraction.replace(/\D/g, "").length;
    });
    /** @type {number[]} */
    const widest = [];
    cells.forEach(({ cellIndex }, i) => (widest[cellIndex] = Math.max(widest[cellIndex] ?? 0, widths[i] ?? 0)));
    cells.forEach((cell, i) => cell.style.setProperty("--pad", `${(widest[cell.cellIndex] ?? 0) - (widths[i] ?? 0)}`));
  }

  /** A screen reader gets the labels, without their TeX marks. @param {HTMLElement} figure @param {Drawing} drawing */
  showDrawing(figure, drawing) {
    const canvas = figure.querySelector("canvas") ?? this.replaceImages(figure);
    canvas.style.setProperty("--width", `${Math.round(drawing.width * this.data.scale)}px`);
    canvas.style.aspectRatio = `${drawing.width} / ${drawing.height}`;
    const labels = drawing.shapes.flatMap((shape) => (shape.kind === "text" ? shape.text : []));
    canvas.ariaDescription = labels.join("; ").replace(/[$\\{}_]/g, "");
    this.pictures.set(canvas, { drawing, width: this.pictures.get(canvas)?.width ?? 0 });
    this.repaint(canvas);
  }

  /** The images stay, hidden, for previews of the figure. @param {HTMLElement} figure */
  replaceImages(figure) {
    const image = figure.querySelector("img");
    const canvas = make("canvas", image?.alt ? { role: "img", "aria-label": image.alt } : {});
    canvas.style.cssText = image?.style.cssText ?? "";
    figure.querySelector(".drawing")?.before(canvas);
    this.resizes.observe(canvas);
    // The pixel ratio changes with the zoom or the screen, and the size in CSS pixels may not.
    addEventListener("resize", () => this.repaint(canvas));
    return canvas;
  }
}
