// The stock page, which the program carries, running whatever Luau game its server has.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { built, launch, open, openInFirefox, playing, root, seesMove, serve } from "./kit.js";

const browser = await launch();
after(() => browser.close());
const sample = (name) => path.join(root, "games/luau", name);
const status = (page) => page.evaluate(() => window.session.status);
const own = () => (window.own = () => [...window.session.view().values()].find((it) => "Owner" in it));

test("the stock page predicts a Luau game, and all that it loads is under 1 MB gzipped", async (t) => {
  const server = await serve(t, null, `--game ${sample("starter")} --set network.quic.latency_ms=200`);
  server.bots("--bots 1");
  const page = await open(t, browser, server.url, own);
  await playing(page);
  await page.waitForFunction(() => window.session.status.checks > 40 && window.session.status.roundTripMs > 380);
  const moved = await page.evaluate(async () => {
    const [before, began] = [window.own().Mover.position.x, performance.now()];
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
    do await new Promise(requestAnimationFrame);
    while (performance.now() - began < 19);
    return window.own().Mover.position.x - before;
  });
  assert.ok(moved > 0);
  await seesMove(page, 1);

  const loaded = await page.evaluate(() => performance.getEntries().map((entry) => entry.name));
  const files = loaded.filter((name) => name.startsWith(server.url));
  assert.ok(files.some((name) => name.endsWith(".wasm")));
  let bytes = 0;
  for (const file of files) bytes += gzipSync(await (await fetch(file)).arrayBuffer(), { level: 9 }).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 1_000_000);
});

test("10,000 ticks of all of math and vector cause no rollback, in Chromium or in Firefox", { timeout: 240_000 }, async (t) => {
  const { url } = await serve(t, null, `--game ${sample("maths")} --set world.tick_rate=240`);
  const pages = [await openInFirefox(t, url), await open(t, browser, url)];
  const ticks = (page) => page.evaluate(() => [...(window.session?.view().values() ?? [])].find((it) => "Owner" in it)?.Mix.ticks);
  await Promise.all(pages.map(playing));
  const firsts = await Promise.all(pages.map(ticks));
  for (const [at, page] of pages.entries()) {
    while ((await ticks(page)) < firsts[at] + 10_000) await setTimeout(500);
    const { checks, rollbacks } = await status(page);
    t.diagnostic(`${checks} checks, by ${await page.evaluate(() => window.session.link)}`);
    assert.ok(checks > 500);
    assert.equal(rollbacks, 0);
  }
});

test("Firefox plays by WebTransport, is steered by its keys, and sees another player move", async (t) => {
  const server = await serve(t, null, `--game ${sample("starter")}`);
  server.bots("--bots 1");
  const page = await openInFirefox(t, server.url);
  await playing(page);
  await page.keyboard.down("d");
  await page.waitForFunction(() => [...window.session.view().values()].some((it) => it.Owner !== undefined && it.Mover.position.x > 5));
  await page.waitForFunction(() => [...window.session.view().values()].some((it) => it.Owner === undefined && Math.hypot(it.Mover.position.x, it.Mover.position.y) > 2));
  assert.equal(await page.evaluate(() => window.session.fallbackReason ?? window.session.link), "webtransport");
  await page.screenshot({ path: built("firefox.png") });
});

test("the shooter plays over a WebSocket with no error", async (t) => {
  const server = await serve(t, null, `--game ${sample("shooter")}`);
  server.bots("--bots 2");
  const page = await open(t, browser, server.url, () => delete window.WebTransport);
  const errors = [];
  page.on("console", (message) => message.text().includes(".luau:") && errors.push(message.text()));
  await playing(page);
  await page.mouse.click(300, 200);
  await page.waitForFunction(() => /good shot|behind you|reloading|gg/.test(document.getElementById("notes").textContent));
  assert.deepEqual(errors, []);
});

test("a saved change reaches the page in the same match, and a new schema starts another", async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "tickwire-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const source = readFileSync(path.join(sample("starter"), "game.luau"), "utf8");
  const save = (from, to) => writeFileSync(path.join(folder, "game.luau"), source.replace(from, to));
  save("", "");
  const page = await open(t, browser, (await serve(t, null, `--game ${folder} --watch`)).url, own);
  await playing(page);
  await page.keyboard.down("KeyD");
  await page.waitForFunction(() => window.own().Mover.position.x > 3);
  const before = await status(page);

  const saved = performance.now();
  save("else 7", "else 20");
  await page.waitForFunction(() => window.own().Mover.velocity.x > 19 && window.own().Mover.position.x > 3);
  t.diagnostic(`${Math.round(performance.now() - saved)} ms from the save to the page`);
  assert.equal((await status(page)).id, before.id);

  save("game:player(Mover)", 'local Hat = game:component("Hat", {}) game:replicate(Hat) game:player(Mover, Hat)');
  await page.waitForFunction(() => "Hat" in (window.own() ?? {}));
});
