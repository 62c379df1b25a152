// Using a lab as a reader does.
const assert = require("node:assert/strict");
const { visit } = require("./support");

const TOLERATED_DIFFERENCE = 0.02;

/** Waits until every lab of the page shows its latest settings. @param {import("playwright-core").Page} page */
async function settled(page) {
  await page.waitForFunction(() => !document.querySelector("[data-lab]:not([data-state=ready])"));
}

/** @param {import("playwright-core").Page} page @param {string} name @param {number} value */
async function slide(page, name, value) {
  await page.getByRole("slider", { name }).fill(`${value}`);
  await settled(page);
}

/** @param {import("playwright-core").Page} page @param {"button" | "radio"} role @param {string} name */
async function press(page, role, name) {
  await page.getByRole(role, { name, exact: true }).click();
  await settled(page);
}

/** The text of all that follows the controls. @param {import("playwright-core").Page} page */
function slotTexts(page) {
  return page
    .locator("[data-slot]:not(.figure)")
    .evaluateAll((slots) => slots.map(({ textContent }) => textContent.replace(/\s/g, "")));
}

/**
 * The share of a picture's inked pixels that another picture of the same size lacks. Each is
 * blurred first, by shrinking, so that smoothing and a shift of a fraction of a pixel do not count.
 * @param {import("playwright-core").Page} page @param {Buffer} first @param {Buffer} second
 */
function pictureDifference(page, first, second) {
  return page.evaluate(async (files) => {
    const blobOf = (base64) => new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
    const images = await Promise.all(files.map((file) => createImageBitmap(blobOf(file))));
    const size = { resizeWidth: images[0].width >> 2, resizeHeight: images[0].height >> 2, resizeQuality: "high" };
    const [a, b] = await Promise.all(
      images.map(async (image) => {
        const context = new OffscreenCanvas(size.resizeWidth, size.resizeHeight).getContext("2d");
        context.drawImage(await createImageBitmap(image, size), 0, 0);
        return context.getImageData(0, 0, size.resizeWidth, size.resizeHeight).data;
      }),
    );
    const inked = a.filter((byte, i) => Math.abs(byte - a[i % 4]) > 16).length;
    return a.filter((byte, i) => Math.abs(byte - b[i]) > 48).length / inked;
  }, [first.toString("base64"), second.toString("base64")]);
}

/**
 * Checks that a live page shows the texts and the drawings that `printed` does without JavaScript.
 * @param {import("playwright-core").Page} page @param {string} printed an address
 * @param {import("playwright-core").BrowserContextOptions} [options] as the page has them
 */
function assertAsPrinted(page, printed, options = {}) {
  return visit(printed, { viewport: page.viewportSize(), javaScriptEnabled: false, ...options }, async (still) => {
    await settled(page);
    assert.deepEqual(await slotTexts(page), await slotTexts(still));
    const images = await still.locator(".lab .drawing img:visible").all();
    const canvases = await page.locator(".lab canvas").all();
    assert.equal(canvases.length, images.length);
    for (const [i, image] of images.entries()) {
      const style = ".pinned, header.bar { position: static !important; }";
      const pictures = await Promise.all([image.screenshot({ style }), canvases[i].screenshot({ style })]);
      const difference = await pictureDifference(page, ...pictures);
      assert.ok(difference < TOLERATED_DIFFERENCE, `drawing ${i + 1} differs from the printed one by ${difference}`);
    }
    assert.deepEqual((await page.locator(".lab-message").allTextContents()).filter(Boolean), []);
  });
}

module.exports = { settled, slide, press, assertAsPrinted, pictureDifference, TOLERATED_DIFFERENCE };
