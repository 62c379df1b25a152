// The repository's own book, in all its languages, and its two labs.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const support = require("./support");
const { settled, slide, press, assertAsPrinted } = require("./lab-support");

for (const name of ["book.yaml", "chapters", "figures", "data"])
  fs.cpSync(path.join(process.env.ROOT, name), name, { recursive: true });
const book = support.build(".");
const pages = support.pagesOf(book);

test("every page fits, has no dead link and is accessible", () =>
  support.visit(pages[0], { viewport: support.PHONE }, (page) =>
    support.assertNoDeadLinks(page, pages, async (url) => {
      await support.assertNoSidewaysScroll(page);
      // Axe is slow, and a translation has the markup of its original.
      const isTranslation = new URL(".", url).href !== `${support.fileUrl(book)}/`;
      if (!isTranslation || url.endsWith("/index.html")) await support.assertAccessible(page);
    }),
  ));

test("at their defaults, the live labs show the printed numbers and drawings", async () => {
  for (const name of ["01-line.html", "03-xor.html", "ru/01-line.html", "pt-BR/03-xor.html"]) {
    const url = support.fileUrl(book, name);
    await support.visit(url, {}, (page) => assertAsPrinted(page, url));
  }
});

test("in the XOR lab, the perceptron fails and the network learns", () =>
  support.visit(support.fileUrl(book, "03-xor.html"), {}, async (page) => {
    const lab = page.locator("#xor");
    const epochs = page.getByRole("slider", { name: "Epochs" });
    const exact = async (expression) =>
      Number(await lab.locator(`[data-expression="${expression}"]`).first().getAttribute("data-exact"));
    const activations = async () => {
      const labels = await lab.getByRole("img", { name: "The neurons" }).getAttribute("aria-description");
      return labels.match(/\d\.\d\d/g).map(Number);
    };

    await press(page, "radio", "perceptron");
    await lab.evaluate((element) => {
      window.scores = [];
      const score = element.querySelector('[data-expression="report.right"]');
      element.addEventListener("labframe", () => window.scores.push(Number(score.textContent)));
    });
    for (let network = 0; network < 3; network++) {
      await press(page, "button", "New network");
      for (let epoch = 0; epoch < 5; epoch++) await press(page, "button", "One epoch");
      assert.equal(await epochs.inputValue(), "5");
      await slide(page, "Epochs", 980);
      await press(page, "button", "Train");
      assert.equal(await epochs.inputValue(), "1000");
    }
    const scores = await page.evaluate(() => window.scores);
    assert.ok(scores.length >= 24 && Math.max(...scores) <= 3, `${scores}`);
    assert.equal((await activations()).length, 3);

    await press(page, "button", "Reset");
    assert.equal(await exact("report.right"), 3);
    await page.getByRole("button", { name: "Train" }).click();
    await lab.locator(".readout").getByText("4 of 4").waitFor();
    await press(page, "button", "Train");
    assert.equal(await exact("report.right"), 4);

    await slide(page, "Epochs", 1000);
    for (const [x1, x2] of [[1, 0], [1, 1]]) {
      await press(page, "radio", `${x1} ${x2}`);
      const shown = await activations();
      assert.equal(shown.length, 2 + 4 + 1);
      assert.deepEqual([shown[0], shown[1], Math.round(shown[6])], [x1, x2, x1 ^ x2]);
      assert.ok(Math.abs(shown[6] - (await exact("reply"))) <= 0.005);
    }

    await slide(page, "Epochs", 0);
    const firstWeight = await exact("h.w1");
    await slide(page, "Epochs", 1000);
    await press(page, "button", "New network");
    assert.equal(await epochs.inputValue(), "0");
    assert.ok((await exact("report.error")) > 0.4);
    assert.notEqual(await exact("h.w1"), firstWeight);
  }));

test("with two hidden neurons, the XOR lab retraces the chapter's run", () =>
  support.visit(`${support.fileUrl(book, "03-xor.html")}?xor.width=2&xor.epochs=500`, {}, async (page) => {
    await settled(page);
    const error = await page.locator('[data-expression="report.error"]').getAttribute("data-exact");
    assert.equal(Number(error).toFixed(7), "0.0100264");
  }));

test("the line lab follows the rate, the slope and the passes", () =>
  support.visit(support.fileUrl(book, "01-line.html"), { viewport: support.PHONE }, async (page) => {
    const readout = () => page.locator("#line .readout").textContent();
    await slide(page, "Learning rate", 1);
    assert.match(await readout(), /1\.95000/);
    await slide(page, "Learning rate", 0.1);
    assert.match(await readout(), /0\.56625/);
    await slide(page, "Starting slope", 3);
    assert.equal(await page.locator("#line .is-false").count(), 1);
    await slide(page, "Learning rate", 0.5);
    await slide(page, "Passes", 40);
    assert.match(await readout(), /pass 40, the slope is 1\.47500/);
    assert.equal(await page.locator("#line .is-false").count(), 0);
  }));
