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

\begin{align} a &= b \label{eq-a} \\ c &= d \label{eq-c} \end{align}

\begin{align} a &= \hspace{40em} b \label{eq-wide} \\ c &= d \end{align}

\begin{align} a &= b \intertext{and from this it follows, after a long calculation that we leave out, that} c &= d \end{align}

See @eq-c.
`,
  "chapters/two.md": "# Two\n\nSee @eq-c.\n",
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

test("words between the lines of a display wrap at the margins", () =>
  visit(one, { viewport: PHONE }, async (page) => {
    const words = await boxes(page, ".prose mtext");
    const [heading] = await boxes(page, "main h1");
    assert.equal(words.filter(({ x }) => x < heading.x + 5).length, 2);
    assert.ok(words.every(({ x, width }) => x + width < PHONE.width));
  }));

test("the numbers of lines stand at the margin, also while the lines scroll", () =>
  visit(one, { viewport: PHONE }, async (page) => {
    await page.locator(".scroll[tabindex] #eq-wide").waitFor();
    const numbers = await boxes(page, ":is(#signs, #eq-a, #eq-wide) > .number");
    const edges = numbers.map(({ x, width }) => x + width);
    assert.equal(edges.length, 3);
    assert.ok(Math.max(...edges) - Math.min(...edges) < 1, `${edges}`);
  }));

for (const name of ["one.html", "two.html"]) {
  test(`a link in ${name} previews its line among the others, and leads to it`, () =>
    visit(support.fileUrl(book, name), {}, async (page) => {
      const link = page.getByRole("link", { name: "Equation 1.5" });
      await link.focus();
      assert.equal(await page.locator(".preview-card").textContent(), "a=b(1.4)c=d(1.5)");
      assert.equal(await page.locator(".preview-card .cited").textContent(), "c=d(1.5)");
      await link.click();
      assert.equal(await page.locator(":target").textContent(), "c=d(1.5)");
    }));
}
