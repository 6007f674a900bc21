import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { built, installPackage, launch, open, playing, root, seesMove, serve } from "./kit.js";

const browser = await launch();
after(() => browser.close());
const withoutWebTransport = () => delete window.WebTransport;
const status = (page) => page.evaluate(() => ({ ...window.session.status, link: window.session.link }));

test("two pages, one without WebTransport, and a native bot see each other move", async (t) => {
  const server = await serve(t, "starter", "--game starter");
  server.bots("--game starter --bots 1");
  const pages = [await open(t, browser, server.url), await open(t, browser, server.url, withoutWebTransport)];
  for (const page of pages) await playing(page).then(() => page.keyboard.down("KeyD"));
  await Promise.all(pages.map((page) => seesMove(page, 2)));
  assert.deepEqual((await Promise.all(pages.map(status))).map((it) => it.link), ["webtransport", "websocket"]);
});

test("a key press shows on the next frame at 200 ms of latency", async (t) => {
  const page = await open(t, browser, (await serve(t, "starter", "--set network.quic.latency_ms=200")).url);
  await playing(page);
  await page.waitForFunction(() => window.session.status.checks > 40 && window.session.status.roundTripMs > 380);
  const moved = await page.evaluate(async () => {
    const own = () => [...window.session.view().values()].find((it) => "Owner" in it).Mover.position.x;
    const [before, began] = [own(), performance.now()];
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
    // A frame shorter than a tick may sample no input, so this is the first frame that has one.
    do await new Promise(requestAnimationFrame);
    while (performance.now() - began < 19);
    return own() - before;
  });
  assert.ok(moved > 0);
});

test("a finger steers, with the server in the page", async (t) => {
  const page = await open(t, browser, `${(await serve(t, "samples", "")).url}?game=starter`, undefined, { hasTouch: true });
  await playing(page);
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 400 }] });
  await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 200, y: 300 }] });
  await page.waitForFunction(() => [...window.session.view().values()].find((it) => "Owner" in it).Mover.position.y > 3);
  await seesMove(page, 3);
  assert.equal((await status(page)).link, "local");
});

test("a page with only the schema follows the game, gives input and chats, and markup stays text", async (t) => {
  cpSync(path.join(installPackage(t), "node_modules/tickwire"), built("samples/tickwire-package"), { recursive: true });
  const server = await serve(t, "samples", "--game shooter");
  const [watcher, follower] = [await open(t, browser, server.url), await open(t, browser, `${server.url}tickwire/fingerprint`)];
  await playing(watcher);
  const line = '<img src=x onerror="window.broken=1">é';
  await follower.evaluate(async () => {
    window.session = await (await import("/tickwire-package/dist/src/index.js")).connect(location.origin);
    window.heard = [];
    window.session.onMessage("Chat", (chat) => window.heard.push(chat.text));
    window.session.onEffect("Dashed", () => window.heard.push("dashed"));
    setInterval(() => window.session.update(), 16);
  });
  await playing(follower);
  const own = await follower.evaluate((line) => {
    window.session.setInput({ walk: { x: 1, y: 0 }, dash: true });
    window.session.command("Say", line);
    return [...window.session.view().values()].find((it) => "Owner" in it);
  }, line);
  assert.deepEqual([own.Kind, own.Health, own.Ammunition.missiles, own.Dash], ["Player", 100, 3, null]);
  await watcher.waitForFunction((line) => document.getElementById("notes").textContent.includes(line), line);
  assert.equal(await watcher.evaluate(() => document.images.length + (window.broken ?? 0)), 0);
  await follower.waitForFunction(([x, line]) => {
    const { Body, Name } = [...window.session.view().values()].find((it) => "Owner" in it);
    return Body.position.x > x + 0.5 && Name === "Player 2" && window.heard.includes(line) && window.heard.includes("dashed");
  }, [own.Body.position.x, line]);
  await assert.rejects(follower.evaluate(() => window.session.setInput({ wlak: 1 })), /no field wlak/);
  assert.equal((await status(follower)).checks, 0);
});

test("a page frozen for 20 s carries on as the same player", async (t) => {
  const server = await serve(t, "starter", "");
  server.bots("--bots 1");
  const pages = [await open(t, browser, server.url), await open(t, browser, server.url, withoutWebTransport)];
  await Promise.all(pages.map(async (page) => {
    await playing(page);
    const [before, control] = [await status(page), await page.context().newCDPSession(page)];
    await control.send("Debugger.enable");
    await control.send("Debugger.pause");
    await sleep(20_000);
    await control.send("Debugger.resume");
    await page.waitForFunction(({ id, checks }) => window.session.status.id === id && window.session.status.checks > checks + 60, before);
    await seesMove(page, 1);
  }));
});

test("a hidden page, which gets no frames or timers, stays connected", async (t) => {
  const page = await open(t, browser, (await serve(t, "starter", "--set connection.timeout_ms=2000")).url, () => (window.setInterval = () => 0));
  await playing(page);
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    window.session.onEvent((event) => (window.dropped ||= event.kind === "disconnected"));
  });
  await sleep(5000);
  assert.ok(!(await page.evaluate(() => window.dropped)) && (await status(page)).id !== null);
});

test("wasm and a native server agree on trigonometry, bit for bit", async (t) => {
  const page = await open(t, browser, (await serve(t, "orbit", "", "examples/orbit")).url);
  await playing(page);
  await page.waitForFunction(() => window.session.status.checks > 150);
  assert.equal((await status(page)).rollbacks, 0);
});

test("a page of another origin is refused, and no file outside the folder is served", async (t) => {
  const { url } = await serve(t, "starter", "--set web.origins=https://example.com");
  const page = await open(t, browser, url);
  await page.waitForFunction(() => document.getElementById("state").textContent.includes("origin"));
  const code = (path) => new Promise((resolve) => get(url, { path }, (response) => resolve(response.resume().statusCode)));
  assert.deepEqual(await Promise.all(["/game.js", "/../orbit/game.js", `/${built("orbit")}/game.js`].map(code)), [200, 404, 404]);
});

test("types made from a server's schema check a program", async (t) => {
  const [{ url }, web] = [await serve(t, "samples", "--game shooter"), path.join(root, "web")];
  const folder = installPackage(t);
  writeFileSync(path.join(folder, "game.ts"), execFileSync(path.join(folder, "node_modules/.bin/tickwire-types"), [url]));
  writeFileSync(path.join(folder, "use.ts"), `
    import { connect } from "tickwire";
    import type { Game } from "./game.js";
    const session = await connect<Game>("");
    session.setInput({ walk: { x: 1, y: 0 } });
    session.onMessage("Chat", (chat) => chat.text.length);
    for (const entity of session.view().values()) entity.Scoreboard?.[0].value.kills.toFixed();
    // @ts-expect-error
    session.command("Say", 5);`);
  const options = ["--noEmit", "--strict", "--target", "es2022", "--module", "esnext", "--moduleResolution", "bundler", "use.ts"];
  execFileSync(process.execPath, [path.join(web, "node_modules/typescript/bin/tsc"), ...options], { cwd: folder, stdio: "inherit" });
});

test("the npm package has its readme and licences", (t) => {
  const files = readdirSync(path.join(installPackage(t), "node_modules/tickwire")).sort();
  assert.deepEqual(files, ["LICENSE-APACHE", "LICENSE-MIT", "README.md", "dist", "package.json", "types.js"]);
});

test("the starter's wasm is at most 250 KB gzipped", (t) => {
  const bytes = gzipSync(readFileSync(path.join(built("starter"), "game_bg.wasm")), { level: 9 }).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 250_000);
});

test("homestead loads, and digging fills a predicted pack", async (t) => {
  const page = await open(t, browser, (await serve(t, "samples", "--game homestead")).url);
  await playing(page);
  await page.waitForFunction(() => window.session.status.loaded === 1 && window.session.view().size > 300);
  await page.mouse.move(800, 340);
  await page.mouse.down();
  await page.keyboard.down("KeyD");
  await page.waitForFunction(() => /^[1-9] (Earth|Stone|Ore)/.test(document.getElementById("notes").textContent));
});
