// A lab's parameters, which are all of its state, and their place in the page's address.
/* exported LabSettings */

class LabSettings {
  /** Browsers refuse an address that changes too often. */
  static SAVE_DELAY_MS = 250;

  /** @param {LabData} data */
  constructor(data) {
    this.data = data;
    /** @type {Map<string, Setting>} */
    this.values = new Map();
    this.timer = 0;
    this.reset();
    const query = new URLSearchParams(location.search);
    for (const knob of data.knobs) {
      const text = query.get(this.keyOf(knob));
      const value = typeof knob.initial === "number" ? Number(text || NaN) : text;
      if (value !== null && this.isPossible(knob, value)) this.set(knob.name, value);
    }
  }

  /** @param {Knob} knob */
  keyOf(knob) {
    return `${this.data.name}.${knob.name}`;
  }

  /** An address may ask only for what the controls can reach. @param {Knob} knob @param {Setting} value */
  isPossible(knob, value) {
    const changes = this.data.controls.flatMap((control) => control.changes).filter(({ name }) => name === knob.name);
    if (knob.range || changes.some(({ adds }) => adds)) return Number.isFinite(value);
    return changes.some((change) => change.value === value);
  }

  /** @param {[string, Setting][]} parameters */
  areInitial(parameters = [...this.values]) {
    return parameters.every(([, value], i) => value === this.data.knobs[i]?.initial);
  }

  reset() {
    for (const { name, initial } of this.data.knobs) this.values.set(name, initial);
  }

  /** @param {string} name */
  rangeOf(name) {
    const range = this.data.knobs.find((knob) => knob.name === name)?.range;
    return range ?? { min: -Infinity, max: Infinity, step: 1 };
  }

  /** @param {string} name */
  number(name) {
    return Number(this.values.get(name));
  }

  /** @param {string} name @param {Setting} value */
  set(name, value) {
    const { min, max } = this.rangeOf(name);
    this.values.set(name, typeof value === "number" ? Math.min(Math.max(value, min), max) : value);
  }

  /** Rounds a sum, so that 0.1 and 0.2 make 0.3. @param {string} name @param {number} amount */
  add(name, amount) {
    this.set(name, Number((this.number(name) + amount).toPrecision(15)));
  }

  /** @param {Change} change */
  apply({ name, value, adds }) {
    if (adds) this.add(name, Number(value));
    else this.set(name, value);
  }

  saveSoon() {
    this.timer ||= setTimeout(() => {
      this.timer = 0;
      const address = new URL(location.href);
      for (const knob of this.data.knobs) {
        const value = this.values.get(knob.name);
        if (value === knob.initial) address.searchParams.delete(this.keyOf(knob));
        else address.searchParams.set(this.keyOf(knob), `${value}`);
      }
      history.replaceState(history.state, "", address);
    }, LabSettings.SAVE_DELAY_MS);
  }
}
