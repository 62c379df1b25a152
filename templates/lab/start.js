// A live lab: controls change its settings, the worker runs its program, and the slots show what
// came of it. Each lab's own script calls startLab.
/* global make, LabRunner, LabSettings, LabSlots */
/* exported startLab */

class Lab {
  /** @param {LabData} data @param {HTMLElement} element */
  constructor(data, element) {
    this.data = data;
    this.element = element;
    this.settings = new LabSettings(data);
    this.slots = new LabSlots(data);
    this.runner = new LabRunner(data.program, this.showSliders.bind(this), this.showOutcome.bind(this));
    this.controls = data.controls.map((control, i) => ({
      ...control,
      element: /** @type {HTMLElement} */ (document.querySelector(`[data-control="${data.number}.${i}"]`)),
    }));
    /** @type {Control | null} */
    this.playing = null;
    this.narrowScreen = matchMedia(data.narrowScreen);
    this.readouts = element.querySelectorAll(".readout");
    this.message = make("p", { class: "lab-message", role: "alert" });
    this.resetButton = make("button", { type: "button" }, data.words["lab-reset"] ?? "");
  }

  start() {
    for (const control of this.controls) this.listenTo(control);
    this.resetButton.addEventListener("click", () => this.change(() => this.settings.reset()));
    this.narrowScreen.addEventListener("change", () => this.run());
    const note = this.element.querySelector(":scope > .lab-note");
    note?.replaceChildren(this.resetButton, make("span", {}, this.data.words["lab-share"] ?? ""));
    note?.before(this.message);
    for (const readout of this.readouts) readout.role = "status";
    if (!this.settings.areInitial() && !location.hash) this.element.scrollIntoView();
    this.run();
  }

  /** @param {Control & {element: HTMLElement}} control */
  listenTo(control) {
    if (control.kind === "when") return;
    const { name, changes, element } = control;
    element.querySelectorAll("input").forEach((input, i) => {
      input.disabled = false;
      input.addEventListener("input", () =>
        this.change(() => this.settings.set(name, changes[i]?.value ?? input.valueAsNumber), name),
      );
    });
    const button = element.querySelector("button");
    button?.removeAttribute("disabled");
    button?.addEventListener("click", () => {
      if (control.kind === "play") this.togglePlay(control);
      else this.change(() => changes.forEach((change) => this.settings.apply(change)));
    });
  }

  /**
   * Play goes on while the reader moves another slider or makes a choice.
   * @param {() => void} action @param {string} [name] of the one parameter that it sets
   */
  change(action, name) {
    if (name === undefined || name === this.playing?.name) this.playing = null;
    action();
    this.settings.saveSoon();
    this.run();
  }

  /** @param {Control} control */
  togglePlay(control) {
    const { name, speed } = control;
    const { min, max, step } = this.settings.rangeOf(name);
    const turn = this.playing?.name === name ? null : { ...control };
    if (turn && this.settings.number(name) >= max) this.change(() => this.settings.set(name, min));
    this.playing = turn;
    let last = performance.now();
    const advance = () => {
      if (!turn || this.playing !== turn) return;
      // A page that was hidden goes on from where it was.
      const longest = Math.max(250, (1000 * step) / speed);
      const steps = Math.floor((Math.min(performance.now() - last, longest) * speed) / 1000 / step + 1e-9);
      if (steps > 0 && !this.runner.isBusy) {
        last = Math.max(last + (1000 * steps * step) / speed, performance.now() - longest);
        this.settings.add(name, steps * step);
        if (this.settings.number(name) >= max) this.playing = null;
        this.settings.saveSoon();
        this.run();
      }
      requestAnimationFrame(advance);
    };
    requestAnimationFrame(advance);
    this.showControls();
  }

  run() {
    const sliders = this.controls.filter(({ kind }) => kind === "slider");
    this.runner.ask({
      parameters: [...this.settings.values],
      sliders: sliders.map(({ element, name }) => [LabSlots.numberOf(element), this.settings.number(name)]),
      isNarrow: this.narrowScreen.matches,
    });
    this.showControls();
  }

  showControls() {
    for (const { kind, name, changes, element } of this.controls) {
      const value = this.settings.values.get(name);
      if (kind === "play") element.querySelector("button")?.setAttribute("aria-pressed", `${this.playing?.name === name}`);
      if (kind === "when") continue;
      element.querySelectorAll("input").forEach((input, i) => {
        if (kind === "choice") input.checked = changes[i]?.value === value;
        else input.value = `${value}`;
      });
    }
    const isBusy = this.runner.isBusy || this.playing !== null;
    this.element.dataset.state = isBusy ? "busy" : "ready";
    // A screen reader waits with a busy region until it has settled.
    for (const readout of this.readouts) readout.ariaBusy = `${isBusy}`;
  }

  /** @param {SliderTexts} texts */
  showSliders({ sliders }) {
    for (const [slot, text] of sliders) {
      const element = this.slots.elements[slot]?.[0];
      element?.querySelector(".setting")?.replaceChildren(text);
      element?.querySelector("input")?.setAttribute("aria-valuetext", text);
    }
  }

  /** @param {Outcome} outcome @param {RunRequest} request */
  showOutcome(outcome, { parameters }) {
    const { words } = this.data;
    let message;
    if ("frame" in outcome) {
      const values = new Map(parameters);
      for (const { kind, name, changes, element } of this.controls)
        if (kind === "when") element.classList.toggle("inactive", changes[0]?.value !== values.get(name));
      this.slots.show(outcome.frame.slots);
      const differs = this.settings.areInitial(parameters) && !outcome.frame.isAsPrinted;
      message = differs ? words["lab-unlike-print"] : "";
    } else {
      this.playing = null;
      message = `${words[outcome.failure]} ${outcome.detail ?? ""}`;
    }
    if (this.message.textContent !== message) this.message.textContent = message ?? "";
    this.element.classList.toggle("has-failed", "failure" in outcome);
    this.showControls();
    this.element.dispatchEvent(new Event("labframe", { bubbles: true }));
  }
}

/** @param {LabData} data */
function startLab(data) {
  const element = document.querySelector(`[data-lab="${data.number}"]`);
  if (element instanceof HTMLElement && "WebAssembly" in window) new Lab(data, element).start();
}
