// What passes between weft, the page and the worker.

/**
 * What html/lab_files.c writes for each lab. Modules and other bytes are in base64.
 * @typedef {object} LabData
 * @property {number} number within its page
 * @property {string} name in the page's address
 * @property {number} scale CSS pixels to a point of a drawing
 * @property {string} narrowScreen the media query under which drawings take their narrow layout
 * @property {Knob[]} knobs
 * @property {Control[]} controls
 * @property {Record<string, string>} words
 * @property {LabProgram} program
 * @property {{outlines: string[], pieces: Four[][]}} lettering as in lab/lettering.h
 *
 * @typedef {number | string} Setting
 * @typedef {{min: number, max: number, step: number}} KnobRange
 * @typedef {{name: string, initial: Setting, range?: KnobRange}} Knob
 * @typedef {{name: string, value: Setting, adds: boolean}} Change
 * @typedef {{kind: string, name: string, speed: number, changes: Change[]}} Control
 * @typedef {{code: string, view: string, input: string, args: string[], fixed: [string, string][]}} LabProgram
 */

/**
 * What the engine (lab/embedded/engine.c) answers.
 * @typedef {{slots: Shown[], problem: string, isWhole: boolean, isAsPrinted: boolean}} LabFrame
 * @typedef {{kind: "value" | "math", shown: string, exact: string}
 *   | {kind: "condition", holds: boolean}
 *   | {kind: "output" | "problem", text: string}
 *   | {kind: "figure", drawing: Drawing}
 *   | {kind: "table", rows: string[][]}
 *   | {kind: "setting"}} Shown
 *
 * @typedef {[number, number, number, number]} Four
 * @typedef {[number, number]} Colour 0xAARRGGBB, on the light and on the dark page
 * @typedef {{width: number, height: number, shapes: Shape[]}} Drawing
 * @typedef {{kind: "path", path: string, fill: Colour, stroke: Colour, width: number, dashes: Four}} PathShape
 * @typedef {{kind: "text", x: number, y: number, angle: number, size: number, fill: Colour,
 *   text: string, pieces: [number, number, number][]}} TextShape
 * @typedef {{kind: "raster", area: Four, columns: number, palette: Colour[], pixels: number[]}} RasterShape
 * @typedef {PathShape | TextShape | RasterShape | {kind: "clip", area: Four} | {kind: "unclip"}} Shape
 */

/**
 * The page asks for a run. The worker answers at once with the sliders' texts, and then with the
 * outcome: a frame, or the key of a word and perhaps what the program last said.
 * @typedef {{parameters: [string, Setting][], sliders: [slot: number, value: number][], isNarrow: boolean}} RunRequest
 * @typedef {{sliders: [slot: number, text: string][]}} SliderTexts
 * @typedef {{frame: LabFrame} | {failure: string, detail?: string}} Outcome
 */
