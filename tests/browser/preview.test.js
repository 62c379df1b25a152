// `weft serve`, seen from an open page.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const { after, before, test } = require("node:test");
const { setTimeout: pause } = require("node:timers/promises");
const { visit, writeFiles } = require("./support");

const filler = "A paragraph that makes the page long.\n\n".repeat(80);
const cell = (code) => `\`\`\`c {.run}\n${code}\n\`\`\`\n\n`;
const save = (text) => writeFiles(".", { "chapters/one.md": `# One\n\n${filler}${text}\n\n${filler}` });

let server;
let home;
let log = "";

before(async () => {
  save("First words.");
  writeFiles(".", { "secret.txt": "private" });
  server = spawn(process.env.WEFT, ["serve", "--port", "0"]);
  server.stderr.on("data", (data) => (log += data));
  home = String(await once(server.stdout, "data")).match(/http\S+/)[0];
});
after(() => server.kill());

async function statusOf(path, headers = {}) {
  const [response] = await once(http.get(home, { path, headers }), "response");
  response.resume();
  return response.statusCode;
}

/** @param {() => boolean} holds */
async function until(holds) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 6000, `${holds} never came true`);
    await pause(50);
  }
}

/** Whether one of the server's children has this argument. @param {string} argument */
function isRunning(argument) {
  const read = (file) => {
    try {
      return fs.readFileSync(file, "utf8");
    } catch {
      return ""; // it has just ended
    }
  };
  const threads = `/proc/${server.pid}/task`;
  const children = fs.readdirSync(threads).flatMap((thread) => read(`${threads}/${thread}/children`).match(/\d+/g) ?? []);
  return children.some((child) => read(`/proc/${child}/cmdline`).includes(argument));
}

test("it serves the book alone, on loopback, to its own name", async () => {
  assert.equal(await statusOf("/one.html"), 200);
  for (const path of ["/secret.txt", "/../secret.txt", "/%2e%2e/secret.txt", "/chapters/one.md"])
    assert.equal(await statusOf(path), 404, path);
  assert.equal(await statusOf("/one.html", { host: "example.org" }), 403);
  const port = Number(new URL(home).port).toString(16).toUpperCase().padStart(4, "0");
  const listening = fs.readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`(\\w+):${port} \\S+ 0A`));
  assert.equal(listening[1], "0100007F");
  assert.ok(!fs.existsSync("book"));
});

test("edits, errors and new chapters reach the open page", () =>
  visit(`${home}one.html`, {}, async (page) => {
    await page.evaluate(() => scrollTo({ top: 1500, behavior: "instant" }));
    save("Second words.");
    await page.getByText("Second words.").waitFor();
    await page.waitForFunction(() => Math.abs(scrollY - 1500) < 5);

    save("See @fig-none <b>.");
    await page.locator("#weft-errors", { hasText: /one\.md:163:5: error[^]*<b>/ }).waitFor();
    save("Mended.");
    await page.getByText("Mended.").waitFor();
    assert.equal(await page.locator("#weft-errors").count(), 0);

    writeFiles(".", { "chapters/two.md": "# Newcomer\n" });
    await page.locator("a", { hasText: "Newcomer" }).first().waitFor({ state: "attached" });
  }));

test("a newer edit cancels a running program, and the cache starts no build", () =>
  visit(`${home}one.html`, {}, async (page) => {
    save(cell("//| timeout: 600\n//| args: spinning\nfor (;;) {}"));
    await until(() => isRunning("spinning"));
    save(`${cell("int a = 6 * 7;")}It is \`{c} a\`.`);
    await page.getByText("It is 42.").waitFor();
    await until(() => /1 number verified.*\n/.test(log));
    const told = log;
    fs.utimesSync("chapters/one.md", new Date(), new Date());
    await pause(700); // a slow machine can only make this check miss a fault
    assert.equal(log, told);
    assert.doesNotMatch(log, /cancelled/);
  }));

/** Waits until the served chapter holds `text`. @param {string} text */
async function served(text, address = home) {
  for (let tries = 0; !(await (await fetch(`${address}one.html`)).text()).includes(text); tries++) {
    assert.ok(tries < 600, `"${text}" was never served`);
    await pause(50);
  }
}

test("a newer edit cancels a looping figure", async () => {
  // The time is the processor's, which a busy machine does not stretch.
  const secondsUsed = () => Number(fs.readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ")[13]) / 100;
  const start = secondsUsed();
  save("```lua {.figure}\nwhile true do end\n```");
  await until(() => secondsUsed() > start + 0.5);
  save("No loop.");
  await served("No loop.");
  assert.ok(secondsUsed() < start + 4);
  assert.doesNotMatch(log, /ran for over/);
});

test("it follows a link's target, and a folder that is made again", async (context) => {
  writeFiles("other", { "shared/one.md": "Linked.", "chapters/two.md": "" });
  fs.symlinkSync("../shared/one.md", "other/chapters/one.md");
  const other = spawn(process.env.WEFT, ["serve", "--port", "0"], { cwd: "other" });
  context.after(() => other.kill());
  let said = "";
  other.stderr.on("data", (data) => (said += data));
  const address = String(await once(other.stdout, "data")).match(/http\S+/)[0];
  await served("Linked.", address);

  fs.renameSync("other/shared/one.md", "other/shared/one.md~");
  await until(() => said.includes("cannot read"));
  writeFiles("other", { "shared/one.md": "Saved anew." });
  await served("Saved anew.", address);

  fs.rmSync("other", { recursive: true });
  await until(() => said.includes("no book here"));
  writeFiles("other", { "chapters/one.md": "Unpacked." });
  await served("Unpacked.", address);
});
