// The worker that runs a lab's program and hands what it wrote to the engine. A page opened from
// disk cannot load a worker's file, so the page makes one from this function's text, and nothing
// in it may refer to anything outside it.
/* exported labWorker */

/** @param {string} engineCode @param {LabProgram} program */
function labWorker(engineCode, program) {
  const [INPUT, OUTPUT, ERRORS, CHANNEL] = [0, 1, 2, 3];
  const [SUCCESS, BAD_DESCRIPTOR, NOT_SUPPORTED] = [0, 8, 52];
  const OUTPUT_LIMIT = 2 ** 20;
  const CHANNEL_LIMIT = 2 ** 25;
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();

  /** @param {string} text */
  const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

  /** Ends a run from inside a system call. */
  class Ending extends Error {
    /** @param {string} failure the key of a word, or "" if all is well */
    constructor(failure) {
      super();
      this.failure = failure;
    }
  }

  /** What a program writes to one descriptor. */
  class Stream {
    /** @param {number} limit */
    constructor(limit) {
      this.bytes = new Uint8Array(limit);
      this.length = 0;
    }

    /** @param {Uint8Array} more */
    add(more) {
      if (this.length + more.length > this.bytes.length) throw new Ending("lab-too-much");
      this.bytes.set(more, this.length);
      this.length += more.length;
    }

    get written() {
      return this.bytes.subarray(0, this.length);
    }
  }

  const input = fromBase64(program.input);
  const output = new Stream(OUTPUT_LIMIT);
  const errors = new Stream(OUTPUT_LIMIT);
  const channel = new Stream(CHANNEL_LIMIT);

  /** As much of WASI as a pure function needs. The clock stands still. */
  class System {
    /** @param {string[]} environment */
    constructor(environment) {
      this.environment = environment;
      this.memory = new WebAssembly.Memory({ initial: 0 });
      this.read = 0;
      this.saved = { start: 0, bytes: new Uint8Array(), read: 0, output: 0 };
    }

    /** @param {number} address @param {number} [length] */
    bytesAt(address, length) {
      return new Uint8Array(this.memory.buffer, address, length);
    }

    /** @param {number} address @param {...number} words */
    put(address, ...words) {
      new Uint32Array(this.memory.buffer, address).set(words);
      return SUCCESS;
    }

    /** Hands each buffer of a list to `move`, and stores how many bytes that moved in all.
     * @param {number} list @param {number} count @param {number} result
     * @param {(buffer: Uint8Array) => number} move */
    transfer(list, count, result, move) {
      let moved = 0;
      for (let i = 0; i < count; i++) {
        const [address = 0, length] = new Uint32Array(this.memory.buffer, list + 8 * i, 2);
        moved += move(this.bytesAt(address, length));
      }
      return this.put(result, moved);
    }

    /** @param {string} name @param {string[]} texts @returns {Record<string, (a: number, b: number) => number>} */
    listCalls(name, texts) {
      const encoded = texts.map((text) => encoder.encode(`${text}\0`));
      const size = encoded.reduce((sum, text) => sum + text.length, 0);
      return {
        [`${name}_sizes_get`]: (count, total) => this.put(count, texts.length) || this.put(total, size),
        [`${name}_get`]: (pointers, at) => {
          encoded.forEach((text, i) => {
            this.put(pointers + 4 * i, at);
            this.bytesAt(at).set(text);
            at += text.length;
          });
          return SUCCESS;
        },
      };
    }

    /** @returns {Record<string, (a: number, b: number, c: number, d: number) => number | void>} */
    calls() {
      return {
        ...this.listCalls("args", program.args),
        ...this.listCalls("environ", this.environment),
        fd_write: (file, list, count, result) =>
          this.transfer(list, count, result, (buffer) => {
            (file === CHANNEL ? channel : output).add(buffer);
            if (file === ERRORS) errors.add(buffer);
            return buffer.length;
          }),
        fd_read: (file, list, count, result) =>
          this.transfer(list, count, result, (buffer) => {
            const part = input.subarray(this.read, this.read + (file === INPUT ? buffer.length : 0));
            buffer.set(part);
            this.read += part.length;
            return part.length;
          }),
        fd_tell: (file, result) => (file === OUTPUT ? this.put(result, output.length, 0) : NOT_SUPPORTED),
        fd_seek: (file, _offset, _whence, result) =>
          file === OUTPUT ? this.put(result, output.length, 0) : NOT_SUPPORTED,
        fd_prestat_get: () => BAD_DESCRIPTOR,
        clock_time_get: (_clock, _precision, result) => this.put(result, 0, 0),
        proc_exit: (status) => {
          throw new Ending(status ? "lab-stopped" : "");
        },
        save: (start) => {
          this.saved = { start, bytes: this.bytesAt(start).slice(), read: this.read, output: output.length };
        },
        restore: () => {
          this.bytesAt(this.saved.start).set(this.saved.bytes);
          this.read = this.saved.read;
          output.length = this.saved.output;
        },
      };
    }

    /** @param {WebAssembly.Module} module @returns {any} its exports */
    start(module) {
      const calls = new Proxy(this.calls(), { get: (known, name) => known[String(name)] ?? (() => NOT_SUPPORTED) });
      const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls, weft: calls });
      this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
      return exports;
    }
  }

  const programModule = new WebAssembly.Module(fromBase64(program.code));
  const engineSystem = new System([]);
  const engine = engineSystem.start(new WebAssembly.Module(fromBase64(engineCode)));
  engine._initialize();
  const view = engine.open(toEngine(fromBase64(program.view)));

  /** @param {Uint8Array} bytes @returns {number} their address */
  function toEngine(bytes) {
    const address = engine.malloc(bytes.length + 1);
    engineSystem.bytesAt(address).set(bytes);
    return address;
  }

  /** @param {number} address */
  function textFromEngine(address) {
    const bytes = engineSystem.bytesAt(address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Each run gets new memory. @param {[string, Setting][]} parameters @returns {string} a failure, or "" */
  function runProgram(parameters) {
    const settings = new Map([...program.fixed, ...parameters]);
    output.length = errors.length = channel.length = 0;
    try {
      new System([...settings].map(([name, value]) => `WEFT_PARAM_${name}=${value}`)).start(programModule)._start();
      return "";
    } catch (error) {
      return error instanceof Ending ? error.failure : "lab-crashed";
    }
  }

  /** @param {boolean} isNarrow @returns {LabFrame} */
  function makeFrame(isNarrow) {
    const addresses = [toEngine(channel.written), toEngine(output.written)];
    const text = textFromEngine(engine.frame(view, addresses[0], channel.length, addresses[1], output.length, isNarrow));
    addresses.forEach((address) => engine.free(address));
    return JSON.parse(text);
  }

  /** @param {RunRequest} request @returns {Outcome} */
  function run({ parameters, isNarrow }) {
    const failure = runProgram(parameters);
    if (failure) return { failure, detail: decoder.decode(errors.written).trim().split("\n").at(-1) };
    const frame = makeFrame(isNarrow);
    if (frame.problem) return { failure: "lab-stopped", detail: frame.problem };
    return frame.isWhole ? { frame } : { failure: "lab-stopped" };
  }

  self.onmessage = (/** @type {MessageEvent<RunRequest>} */ { data }) => {
    const sliders = data.sliders.map(([slot, value]) => [slot, textFromEngine(engine.setting(view, slot, value))]);
    self.postMessage({ sliders });
    self.postMessage(run(data));
  };
}
