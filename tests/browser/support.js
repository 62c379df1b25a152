// What the browser tests share. A test file is a node:test program that tests/run.sh starts in an
// empty folder, with $WEFT and $ROOT set.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const DESKTOP = { width: 1400, height: 900 };
const PHONE = { width: 375, height: 700 };
/** Only ends a test that has failed: no wait relies on the machine being quick. */
const PATIENCE_MS = 300_000;

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

/**
 * Writes files below `folder`.
 * @param {string} folder
 * @param {Record<string, string>} files contents by path
 */
function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/**
 * Builds the web book of `folder`, and gives the output folder.
 * @param {string} folder
 * @param {...string} options
 */
function build(folder, ...options) {
  execFileSync(process.env.WEFT, ["build", folder, "--to", "html", ...options], { stdio: "pipe" });
  return path.resolve(folder, "book");
}

/** Builds a copy of tests/browser/sample, and gives the output folder. */
function buildSample() {
  fs.cpSync(path.join(__dirname, "sample"), "sample", { recursive: true });
  return build("sample");
}

/** @param {...string} parts of a path */
function fileUrl(...parts) {
  return pathToFileURL(path.join(...parts)).href;
}

/** The addresses of all pages in and below an output folder. @param {string} book */
function pagesOf(book) {
  const names = fs.readdirSync(book, { recursive: true }).filter((name) => name.endsWith(".html"));
  return names.sort().map((name) => fileUrl(book, name));
}

/** The headless shell needs less than half of the full browser's processor time. */
function launch() {
  const search = "command -v chromium-headless-shell || command -v chromium";
  const executablePath = execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, timeout: PATIENCE_MS });
}

/** Runs in each page, since on a busy machine a sound lab can overrun its limit. @param {number} limit */
function liftLabTimeLimit(limit) {
  /* global LabRunner */
  const lift = () => typeof LabRunner === "function" && (LabRunner.TIME_LIMIT_MS = limit);
  document.addEventListener("load", lift, true);
}

/**
 * Opens `url` and runs `use`. Fails on a console error, an uncaught exception, a missing file, and
 * any request that leaves the disk or, for a served page, its server.
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
async function visit(url, options, use) {
  const context = await (await (browser ??= launch())).newContext({ viewport: DESKTOP, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(liftLabTimeLimit, PATIENCE_MS);
  const home = url.startsWith("file:") ? "file:" : `${new URL(url).origin}/`;
  const faults = [];
  await context.route(
    (address) => !address.href.startsWith(home),
    (route) => {
      faults.push(`request for ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()))
      faults.push(`${message.text()} (${message.location().url})`);
  });
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** @param {import("playwright-core").Page} page */
async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(require("axe-core").source);
  // Without preloading, axe does not try to fetch the stylesheet, which file:// forbids.
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  assert.deepEqual(found, [], page.url());
}

/** @param {import("playwright-core").Page} page */
async function assertNoSidewaysScroll(page) {
  const excess = await page.evaluate(async () => {
    await document.fonts.ready;
    return document.documentElement.scrollWidth - document.documentElement.clientWidth;
  });
  assert.equal(excess, 0, `${page.url()} scrolls sideways`);
}

/**
 * Checks that each local link and picture of each page leads to a file, and to an id in it.
 * @param {import("playwright-core").Page} page
 * @param {string[]} urls
 * @param {(url: string) => Promise<void>} checkMore runs while each page is open
 */
async function assertNoDeadLinks(page, urls, checkMore) {
  const places = new Set();
  const links = new Set();
  for (const url of urls) {
    await page.goto(url);
    await checkMore(url);
    const found = await page.evaluate(() => ({
      ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
      addresses: ["href", "src", "srcset", "data-code"].flatMap((name) =>
        [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)),
      ),
    }));
    assert.equal(new Set(found.ids).size, found.ids.length, `${url} repeats an id`);
    for (const id of found.ids) places.add(`${decodeURIComponent(new URL(url).pathname)}#${id}`);
    for (const address of found.addresses) links.add(new URL(address, url).href);
  }
  const dead = [...links].filter((link) => {
    const { protocol, pathname, hash } = new URL(link);
    if (protocol !== "file:") return false;
    const place = decodeURIComponent(pathname + hash);
    return hash ? !places.has(place) : !fs.existsSync(place);
  });
  assert.deepEqual(dead, []);
}

module.exports = {
  DESKTOP,
  PHONE,
  writeFiles,
  build,
  buildSample,
  fileUrl,
  pagesOf,
  visit,
  assertAccessible,
  assertNoSidewaysScroll,
  assertNoDeadLinks,
};
