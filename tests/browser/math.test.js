// What a browser makes of the MathML.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const support = require("./support");
const { PHONE, visit } = support;

support.writeFiles("math", {
  "chapters/one.md": String.raw`# One

$$\frac{\text{the number of outcomes in which the event does not occur at all}}{n}$$ {#words}

$$F\Bigg|_a^b + \Bigg|$$ {#bars}

$$\begin{alignat}{2} a &+{}& b \\ &+ c \\ &d + e \end{alignat}$$ {#signs}
`,
});
const book = support.build("math");
const one = support.fileUrl(book, "one.html");

/** @param {import("playwright-core").Page} page @param {string} selector */
async function boxes(page, selector) {
  await page.evaluate(() => document.fonts.ready);
  return Promise.all((await page.locator(selector).all()).map((found) => found.boundingBox()));
}

test("words that are wider than the screen stay on their line", () =>
  visit(one, { viewport: PHONE }, async (page) => {
    const [words] = await boxes(page, "#words mtext");
    assert.ok(words.width > PHONE.width, `${words.width}`);
    await support.assertNoSidewaysScroll(page);
  }));

test("a delimiter keeps its size under scripts, and a sign its gaps at the start of a cell", () =>
  visit(one, {}, async (page) => {
    const [scripted, , plain] = await boxes(page, "#bars mo");
    assert.equal(scripted.height, plain.height);

    const [alone, leading, between] = await boxes(page, "#signs mo");
    const [d] = await boxes(page, "#signs mi:text-is('d')");
    for (const sign of [alone, leading])
      assert.ok(Math.abs(sign.x - d.x - (between.x - d.x - d.width)) < 1, `${sign.x}`);
  }));
