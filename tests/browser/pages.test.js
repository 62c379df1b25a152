// What must hold for every page, and how pages are laid out.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const support = require("./support");
const { DESKTOP, PHONE, visit } = support;

const book = support.buildSample();
const pages = support.pagesOf(book);
const roots = support.fileUrl(book, "01-roots.html");

for (const [viewport, colorScheme] of [[DESKTOP, "light"], [PHONE, "dark"]]) {
  test(`every page fits, has no dead link and is accessible at ${viewport.width} px, ${colorScheme}`, () =>
    visit(roots, { viewport, colorScheme }, (page) =>
      support.assertNoDeadLinks(page, pages, async () => {
        await support.assertNoSidewaysScroll(page);
        await support.assertAccessible(page);
      }),
    ));
}

test("the text is set in the book's own fonts, in any script", () =>
  visit(support.fileUrl(book, "part two/корень #1.html"), {}, async (page) => {
    const session = await page.context().newCDPSession(page);
    const fontsOf = async (selector) => {
      await page.evaluate(() => document.fonts.ready);
      const { root } = await session.send("DOM.getDocument");
      await session.send("CSS.enable");
      const node = await session.send("DOM.querySelector", { nodeId: root.nodeId, selector });
      const { fonts } = await session.send("CSS.getPlatformFontsForNode", node);
      return fonts.map((font) => font.isCustomFont && font.familyName);
    };
    assert.deepEqual(await fontsOf("main p"), ["Linux Libertine O"]);
    await page.goto(roots);
    assert.deepEqual(await fontsOf("pre code"), ["JetBrains Mono"]);
    assert.deepEqual(await fontsOf(".equation mi"), ["TeX Gyre Termes Math"]);
  }));

test("notes stand in the margin beside their marks, and never overlap", () =>
  visit(roots, {}, async (page) => {
    await page.waitForFunction(() => document.querySelector(".footnote").style.top);
    await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
    const box = (selector, n = 0) => page.locator(selector).nth(n).boundingBox();
    const text = await box("main");
    const notes = [await box(".footnote"), await box(".footnote", 1), await box(".aside")];
    assert.ok(notes.every(({ x }) => x > text.x + text.width));
    assert.ok(Math.abs(notes[0].y - (await box(".footnote-mark a")).y) < 4);
    assert.ok(Math.abs(notes[2].y - (await box("p:has(+ .aside)")).y) < 4);
    assert.ok(notes.slice(1).every(({ y }, i) => y >= notes[i].y + notes[i].height));
  }));

test("numbers in a column line up on the decimal mark", () =>
  visit(roots, {}, async (page) => {
    const edges = await page.evaluate(async () => {
      await document.fonts.ready;
      return [...document.querySelectorAll("#tbl-sides td:nth-child(2)")].map((cell) => {
        const wholePart = new Range();
        wholePart.setStart(cell.firstChild, 0);
        wholePart.setEnd(cell.firstChild, cell.textContent.split(".")[0].length);
        return wholePart.getBoundingClientRect().right;
      });
    });
    assert.equal(edges.length, 3);
    assert.ok(Math.max(...edges) - Math.min(...edges) < 1, `${edges}`);
  }));

test("a line never breaks between a formula and the comma after it", () =>
  visit(roots, {}, async (page) => {
    const stranded = await page.evaluate(() => {
      const formula = document.querySelector("main > p > .formula");
      const comma = Object.assign(document.createElement("span"), { textContent: "," });
      formula.after(comma);
      return Array.from({ length: 80 }, (_, i) => 55 + i / 2).filter((width) => {
        formula.parentElement.style.width = `${width}px`;
        return comma.getBoundingClientRect().left < formula.getBoundingClientRect().left;
      });
    });
    assert.deepEqual(stranded, []);
  }));

test("without JavaScript, a phone reaches the notes, the solutions, the code of a number and the contents", () =>
  visit(roots, { javaScriptEnabled: false, viewport: PHONE }, async (page) => {
    assert.ok(await page.getByText("Except patience.").isVisible());
    assert.ok(!(await page.getByText("This note folds away").isVisible()));
    await page.locator(".solution > summary").click();
    assert.ok(await page.getByText("This note folds away").isVisible());
    assert.match(await page.getByText("1.4142", { exact: true }).getAttribute("title"), /^x = 1\.41421356/);
    await page.getByText("1.4142", { exact: true }).click();
    assert.match(await page.locator(":target").textContent(), /double x = 1;/);
    await page.getByRole("button", { name: "Contents" }).click();
    await page.locator("#weft-sidebar").getByText("Awkward things").click();
    await page.waitForURL(/02-awkward/);
  }));

test("a plot is laid out anew for a phone, but not for paper", () =>
  visit(roots, { viewport: PHONE }, async (page) => {
    const shows = (isNarrow) =>
      page.waitForFunction((wanted) => document.querySelector("#fig-guesses img").currentSrc.includes("/narrow/") === wanted, isNarrow);
    await shows(true);
    await page.emulateMedia({ media: "print" });
    await shows(false);
  }));

test("print shows the text alone, in black, with its solutions and long lines whole", () =>
  visit(roots, { colorScheme: "dark", viewport: { width: 640, height: 900 } }, async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.ok(!(await page.locator(".bar").isVisible()));
    assert.doesNotMatch(await page.locator("#fig-guesses img:visible").getAttribute("src"), /dark/);
    const seen = await page.evaluate(() => ({
      paper: getComputedStyle(document.body).backgroundColor,
      solution: document.querySelector(".solution > p").checkVisibility(),
      cut: [...document.querySelectorAll("pre")].some((pre) => pre.scrollWidth > pre.clientWidth),
    }));
    assert.deepEqual(seen, { paper: "rgb(255, 255, 255)", solution: true, cut: false });
  }));
