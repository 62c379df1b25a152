// Keeps a lab's worker busy with the latest request only, and replaces one that does not answer.
/* global LAB_ENGINE, labWorker */
/* exported LabRunner */

class LabRunner {
  static TIME_LIMIT_MS = 5000;
  /** A run that has lasted this long gives way to a newer request. */
  static PATIENCE_MS = 1000;

  /**
   * @param {LabProgram} program
   * @param {(texts: SliderTexts) => void} onSliders
   * @param {(outcome: Outcome, request: RunRequest) => void} onOutcome
   */
  constructor(program, onSliders, onOutcome) {
    // @ts-expect-error html/lab_files.c defines LAB_ENGINE, at the top of the joined script.
    const source = `(${labWorker})("${LAB_ENGINE}", ${JSON.stringify(program)})`;
    this.address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.onSliders = onSliders;
    this.onOutcome = onOutcome;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {RunRequest | null} */
    this.running = null;
    /** @type {RunRequest | null} */
    this.waiting = null;
    this.startedAt = Infinity;
    this.timer = 0;
  }

  get isBusy() {
    return this.running !== null;
  }

  /** @param {RunRequest} request */
  ask(request) {
    this.waiting = request;
    if (this.running) this.watch();
    else this.sendWaiting();
  }

  sendWaiting() {
    this.running = this.waiting;
    this.waiting = null;
    this.startedAt = Infinity;
    clearTimeout(this.timer);
    if (!this.running) return;
    this.worker ??= this.newWorker();
    this.worker.postMessage(this.running);
  }

  /** The time counts from the worker's first answer, and so leaves out its own start. */
  watch() {
    clearTimeout(this.timer);
    if (this.startedAt === Infinity) return;
    const allowed = this.waiting ? LabRunner.PATIENCE_MS : LabRunner.TIME_LIMIT_MS;
    this.timer = setTimeout(() => {
      this.dismissWorker();
      if (this.waiting) this.sendWaiting();
      else this.finish({ failure: "lab-too-slow" });
    }, this.startedAt + allowed - performance.now());
  }

  newWorker() {
    const worker = new Worker(this.address);
    worker.onmessage = (/** @type {MessageEvent<SliderTexts | Outcome>} */ { data }) => {
      if (worker !== this.worker) return;
      if (!("sliders" in data)) return this.finish(data);
      this.startedAt = performance.now();
      this.watch();
      this.onSliders(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.dismissWorker();
      this.finish({ failure: "lab-crashed", detail: event.message });
    };
    return worker;
  }

  dismissWorker() {
    this.worker?.terminate();
    this.worker = null;
  }

  /** The next run starts before this one is shown. @param {Outcome} outcome */
  finish(outcome) {
    const request = this.running;
    this.sendWaiting();
    if (request) this.onOutcome(outcome, request);
  }
}
