// What a reader can do on a page: search, previews, keys and buttons.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const support = require("./support");
const { PHONE, visit } = support;

const book = support.buildSample();
const roots = support.fileUrl(book, "01-roots.html");
const awkward = support.fileUrl(book, "02-awkward.html");
const russian = support.fileUrl(book, "part two/корень #1.html");

/** Types a query, and gives the marked words of the best result. */
async function search(page, query) {
  await page.locator(".search-box input").fill(query);
  await page.locator("[role=status]:not(:empty)").waitFor();
  return page.locator(".search-box li:first-child mark").allTextContents();
}

/** The text of the preview, without white space. */
async function cardText(page) {
  return (await page.locator(".preview-card").textContent()).replace(/\s/g, "");
}

test("search ignores case and accents, in Latin and Cyrillic", () =>
  visit(russian, {}, async (page) => {
    await page.keyboard.press("/");
    assert.deepEqual(await search(page, "RESUME naive"), ["naïve", "résumé"]);
    assert.deepEqual(await search(page, "емкое ТОЧНЫЙ"), ["Ёмкое", "точный"]);
    assert.deepEqual(await search(page, "<script>alert(1"), ["<script>alert(1", "<script>alert(1"]);
    await support.assertAccessible(page);
    assert.deepEqual(await search(page, "naive patience"), []);
    assert.equal(await page.getByRole("status").textContent(), "Ничего не найдено.");
  }));

test("search puts a title first, and the keyboard reaches the result", () =>
  visit(russian, {}, async (page) => {
    await page.keyboard.press("/");
    await search(page, "squares");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL(`${roots}#some-squares`);
  }));

test("the arrow keys turn pages, unless they are needed to scroll or type", () =>
  visit(roots, { viewport: PHONE }, async (page) => {
    await page.locator(".output pre[tabindex]").press("ArrowRight");
    await page.waitForFunction(() => document.querySelector(".output pre").scrollLeft > 0);
    await page.getByRole("button", { name: "Search" }).press("Enter");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Escape");
    assert.equal(page.url(), roots);
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(awkward);
    await page.keyboard.press("ArrowLeft");
    await page.waitForURL(roots);
  }));

test("Tab first offers to skip to the text, then reaches every control in it", () =>
  visit(roots, {}, async (page) => {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    const controls = await page.evaluate(() => {
      const all = document.querySelectorAll("main :is(a, button, summary, [data-expression], [tabindex])");
      const shown = [...all].filter((control) => control.checkVisibility());
      window.unreached = new Set(shown);
      document.addEventListener("focusin", ({ target }) => window.unreached.delete(target));
      return shown.length;
    });
    assert.ok(controls > 20);
    for (let i = 0; i < controls; i++) await page.keyboard.press("Tab");
    assert.deepEqual(await page.evaluate(() => [...window.unreached].map((e) => e.outerHTML)), []);
  }));

test("a computed number reveals its expression, its exact value and its code", () =>
  visit(roots, {}, async (page) => {
    await page.getByText("1.4142", { exact: true }).hover();
    assert.match(await cardText(page), /^Computedasx=1\.414213562374\d+Gotothecode$/);
    await support.assertAccessible(page);
    await page.getByRole("link", { name: "Go to the code" }).click();
    assert.match(await page.locator(":target").textContent(), /double x = 1;/);

    await page.keyboard.press("Escape");
    await page.getByText("It is below the first mean").focus();
    assert.match(await cardText(page), /^Checkedbyx<1\.5/);
    await page.keyboard.press("Tab");
    assert.match(await cardText(page), /^Computedasx\*x=2\.0000/);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".preview-card").count(), 0);

    await page.goto(roots);
    await page.getByText("1.4142", { exact: true }).click();
    assert.match(await cardText(page), /^Computedasx=/);
    assert.equal(page.url(), roots);
    await page.getByText("1.4142", { exact: true }).press("Enter");
    assert.match(await page.locator(":target").textContent(), /double x = 1;/);
  }));

test("what another chapter holds previews in place", () =>
  visit(awkward, {}, async (page) => {
    const preview = async (label) => {
      await page.keyboard.press("Escape");
      await page.getByRole("link", { name: label }).focus();
      return cardText(page);
    };
    assert.match(await preview("Equation 1.1"), /=12.*\(1\.1\)$/);
    assert.match(await preview("Table 1.1"), /Astamp6\.252\.5/);
    assert.match(await preview("Figure 1.1"), /Theguessessettleatonce/);
    await page.waitForFunction(() => document.querySelector(".preview-card img").naturalWidth > 0);
  }));

test("on a phone, a tap previews within the screen and a second tap follows", () =>
  visit(roots, { viewport: PHONE, hasTouch: true }, async (page) => {
    const mark = page.locator(".footnote-mark a").first();
    await mark.tap();
    assert.match(await cardText(page), /Theirproductisthearea/);
    const { x, width } = await page.locator(".preview-card").boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.width);
    assert.equal(page.url(), roots);
    await mark.tap();
    assert.match(await page.locator(":target").textContent(), /Their product is the area/);
  }));

test("a listing can be copied, downloaded and followed", () =>
  visit(roots, { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    const header = page.locator(".listing", { hasText: "One step towards" });
    const button = header.getByRole("button", { name: "Copy the code" });
    // The confirmation is brief, so the page itself watches for it.
    await button.evaluate((element) =>
      new MutationObserver(() => (window.confirmation ??= element.ariaLabel)).observe(element, { attributeFilter: ["aria-label"] }),
    );
    await button.click();
    assert.equal(await (await page.waitForFunction(() => window.confirmation)).jsonValue(), "Copied");
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /^\/\* One step .*\n.*{\n {4}<<improve>>\n}\n<<helpers>>\n$/,
    );
    const download = await header.getByRole("link", { name: "Download root.h" }).getAttribute("href");
    assert.match(fs.readFileSync(new URL(download, roots), "utf8"), /area \/ guess/);

    const follow = async (from, name) => {
      await from.getByRole("link", { name, exact: true }).click();
      return page.locator(":target");
    };
    assert.match(await (await follow(page, "better")).textContent(), /One step towards/);
    const helpers = await follow(header, "<<helpers>>");
    assert.match(await helpers.textContent(), /STEPS 4[^]*Used in root\.h/);
    assert.match(await (await follow(helpers, "Chapter 2")).textContent(), /TOLERANCE/);
  }));

test("the theme follows the system until it is switched, figures too, and is remembered", () =>
  visit(roots, { colorScheme: "dark" }, async (page) => {
    const shows = (dark) =>
      page.waitForFunction(
        (isDark) =>
          [...document.querySelectorAll("#fig-guesses img")].every(
            (image) => image.checkVisibility() === (image.src.includes("dark") === isDark),
          ) &&
          (getComputedStyle(document.body).backgroundColor !== "rgb(255, 255, 255)") === isDark,
        dark,
      );
    await shows(true);
    await page.getByRole("button", { name: "light and dark" }).click();
    await shows(false);
    await page.reload();
    await shows(false);
    await page.emulateMedia({ colorScheme: "light" });
    await page.getByRole("button", { name: "light and dark" }).click();
    await shows(true);
  }));
