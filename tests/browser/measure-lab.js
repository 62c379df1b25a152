// Measures how often the XOR lab is redrawn while the mouse drags a slider to and fro:
//   node tests/browser/measure-lab.js book/03-xor.html
const path = require("node:path");
const { test } = require("node:test");
const { fileUrl, visit } = require("./support");
const { settled } = require("./lab-support");

const SECONDS = 5;
const DRAGS = [
  ["Epochs", ""],
  ["Learning rate", "xor.epochs=1000&xor.width=8"],
];

/** Counts the screen's frames: all, those with a new setting, and those with a new result. @param {HTMLElement} lab */
function countFrames(lab) {
  const counts = (window.counts = { all: 0, moved: 0, shown: 0 });
  let [hasMoved, isNew] = [false, false];
  lab.addEventListener("input", () => (hasMoved = true));
  lab.addEventListener("labframe", () => (isNew = true));
  requestAnimationFrame(function tick() {
    counts.all++;
    counts.shown += isNew;
    counts.moved += hasMoved;
    hasMoved = isNew = false;
    requestAnimationFrame(tick);
  });
}

for (const [name, query] of DRAGS) {
  test(`${name} ${query}`, (context) =>
    visit(`${fileUrl(path.resolve(process.argv[2]))}?${query}#xor`, {}, async (page) => {
      await settled(page);
      const { x, y, width, height } = await page.getByRole("slider", { name }).boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.locator("#xor").evaluate(countFrames);
      const started = performance.now();
      const seconds = () => (performance.now() - started) / 1000;
      // A mouse does not wait for the page, and reports 125 times a second.
      const mouse = setInterval(() => {
        const share = Math.abs(((2.5 * seconds()) % 2) - 1);
        page.mouse.move(x + width * (0.05 + 0.9 * share), y + height / 2).catch(() => {});
      }, 8);
      await page.waitForTimeout(1000 * SECONDS);
      clearInterval(mouse);
      const counts = await page.evaluate(() => window.counts);
      const rate = (kind) => (counts[kind] / seconds()).toFixed(0);
      context.diagnostic(`each second: ${rate("all")} frames, ${rate("moved")} moves, ${rate("shown")} new pictures`);
    }));
}
