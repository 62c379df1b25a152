// Live labs, with the small book in labs/.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const support = require("./support");
const { settled, slide, press, assertAsPrinted, pictureDifference, TOLERATED_DIFFERENCE } = require("./lab-support");
const { PHONE, fileUrl, visit } = support;

fs.cpSync(path.join(__dirname, "labs"), "labs", { recursive: true });
const book = support.build("labs");
const kinds = fileUrl(book, "kinds.html");
const faults = fileUrl(book, "faults.html");

test("at the defaults, the live lab is the printed one, in light and dark", async () => {
  for (const options of [{}, { colorScheme: "dark", deviceScaleFactor: 2 }])
    await visit(kinds, options, async (page) => {
      await assertAsPrinted(page, kinds, options);
      const ratio = await page.locator("canvas").first().evaluate((canvas) => canvas.width / canvas.clientWidth);
      assert.ok(Math.abs(ratio - (options.deviceScaleFactor ?? 1)) < 0.01);
    });
});

test("at other settings, it is what a build with those parameters prints", async () => {
  for (const [x, word] of [[1, "<i>&$"], [2.5, "да"]]) {
    support.build("labs", "-o", "varied", "-P", `x=${x}`, "-P", `word=${word}`);
    const query = new URLSearchParams({ "kinds.x": x, "kinds.word": word });
    await visit(`${kinds}?${query}`, {}, (page) => assertAsPrinted(page, fileUrl(path.resolve("varied"), "kinds.html")));
  }
});

test("the comparison of drawings sees a line move", () =>
  visit(kinds, {}, async (page) => {
    const canvas = page.locator("#fig-lines canvas");
    const before = await canvas.screenshot();
    await slide(page, "Число", 1.5);
    assert.ok((await pictureDifference(page, before, await canvas.screenshot())) > TOLERATED_DIFFERENCE);
  }));

test("drawings follow the theme switch, and take their narrow layout on a phone", () =>
  visit(kinds, {}, async (page) => {
    await settled(page);
    await page.locator("header .theme").click();
    await assertAsPrinted(page, kinds, { colorScheme: "dark" });
    await page.setViewportSize(PHONE);
    await page.waitForFunction(() => document.querySelector("canvas").style.aspectRatio.startsWith("240 /"));
    await assertAsPrinted(page, kinds, { colorScheme: "dark" });
  }));

test("every kind of thing follows the controls", () =>
  visit(kinds, {}, async (page) => {
    const text = async (selector) => (await page.locator(selector).first().textContent()).replace(/\s+/g, " ").trim();
    const isStruck = () => page.getByText("Это меньше трёх.").evaluate((span) => getComputedStyle(span).textDecorationLine === "line-through");
    await slide(page, "Число", 3.5);
    await press(page, "radio", "теги");
    assert.equal(await text(".readout"), "Значения: 0,4375, 3,500, 44%, 3 500, <i>&$, 42, 1, 1, 0.1");
    assert.equal(await text(".setting"), "3,5");
    assert.match(await text(".footnote"), /4,5/);
    assert.equal(await text(".lab .output"), "<b><i>&$</b> first");
    assert.equal(await page.locator("#tbl-rows tbody tr").count(), 4);
    assert.equal(await text("#tbl-rows tbody tr:last-child td:nth-child(2)"), "0,88");
    assert.ok(await isStruck());
    assert.ok(await page.getByText("Только для согласных.").isHidden());

    await slide(page, "Число", -2);
    assert.deepEqual(await page.locator("mrow[data-slot]").allTextContents(), ["(−2)", "(−2×10−9)", "−0,250", "<i>&$"]);
    assert.equal(await page.locator(".lab .output, #tbl-rows tbody tr").count(), 0);
    assert.ok(!(await isStruck()));
  }));

test("buttons stay in range, play runs to the end and pauses, and the address keeps the state", () =>
  visit(`${kinds}?kinds.x=1e9&kinds.word=other`, { viewport: PHONE }, async (page) => {
    const slider = page.getByRole("slider");
    await settled(page);
    assert.equal(await slider.inputValue(), "5");
    assert.ok(await page.getByRole("radio", { name: "да" }).isChecked());
    await press(page, "button", "Сбросить");
    await page.waitForURL(kinds);
    await press(page, "button", "Ещё");
    await page.waitForURL(`${kinds}?kinds.x=4`);
    await press(page, "button", "Ещё");
    assert.equal(await slider.inputValue(), "5");

    const play = page.getByRole("button", { name: "Пуск" });
    await play.evaluate((button) => [button.click(), button.click()]);
    await settled(page);
    assert.equal(await slider.inputValue(), "-3");
    await press(page, "button", "Пуск");
    assert.equal(await slider.inputValue(), "5");
    assert.equal(await play.getAttribute("aria-pressed"), "false");

    await slider.press("ArrowLeft");
    await page.waitForURL(`${kinds}?kinds.x=4.5`);
    await page.reload();
    await settled(page);
    assert.equal(await slider.getAttribute("aria-valuetext"), "4,5");
    await support.assertNoSidewaysScroll(page);
    await support.assertAccessible(page);
  }));

test("a crash, a flood and an endless loop show a message, and the lab lives on", () =>
  visit(faults, {}, async (page) => {
    const lab = page.locator("#faults");
    const messages = [/crashed.*fault != 1/, /crashed/, /crashed/, /crashed/, /stopped before/, /too much/, /too long/];
    const setTimeLimit = (limit) => page.evaluate(`LabRunner.TIME_LIMIT_MS = ${limit}`);
    const usualLimit = await page.evaluate("LabRunner.TIME_LIMIT_MS");
    for (const [i, message] of messages.entries()) {
      if (message === messages.at(-1)) await setTimeLimit(100);
      await slide(page, "Fault", i + 1);
      assert.match(await lab.getByRole("alert").textContent(), message);
    }
    await setTimeLimit(usualLimit);
    await support.assertAccessible(page);
    await page.getByRole("slider", { name: "Fault" }).fill("6");
    await page.getByRole("slider", { name: "Fault" }).fill("7");
    await slide(page, "Fault", 8);
    assert.equal(await lab.locator(".lab-message").textContent(), "");
    assert.match(await lab.textContent(), /leaves 13/);
  }));

test("a run without data leaves empty axes, and a drawing that fails shows no other settings' picture", async () => {
  await visit(`${faults}?faults.fault=8`, {}, async (page) => {
    await settled(page);
    assert.equal(await page.locator("[data-problem]").count(), 0);
    assert.match(await page.locator("#faults canvas").getAttribute("aria-description"), /fault;.*cells\[0\]$/);
  });
  await visit(`${faults}?faults.fault=9`, {}, async (page) => {
    await settled(page);
    assert.match(await page.locator("#faults .figure").getAttribute("data-problem"), /classes count from 0/);
    assert.equal(await page.locator("#faults img:visible").count(), 0);
  });
});

test("digits that the book never printed are in its fonts", () =>
  visit(`${faults}?lab2.turns=2`, {}, async (page) => {
    await settled(page);
    await page.evaluate(() => document.fonts.ready);
    const session = await page.context().newCDPSession(page);
    const { root } = await session.send("DOM.getDocument");
    await session.send("CSS.enable");
    const { nodeId } = await session.send("DOM.querySelector", { nodeId: root.nodeId, selector: "[data-slot] mn" });
    const { fonts } = await session.send("CSS.getPlatformFontsForNode", { nodeId });
    assert.deepEqual(fonts.map(({ isCustomFont }) => isCustomFont), [true]);
  }));

test("a lab may be a whole program, and says so if the browser computes other numbers", () =>
  visit(faults, {}, async (page) => {
    const lab = page.locator("[data-lab='2']");
    await settled(page);
    assert.match(await lab.getByRole("alert").textContent(), /other numbers than the book prints/);
    await slide(page, "Turns", 3);
    assert.match(await lab.textContent(), /makes 4, 4 and 12/);
    await page.waitForURL(`${faults}?lab2.turns=3`);
  }));
