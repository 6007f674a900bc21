// `tickwire watch`, for a Luau game and a Rust one.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { built, launch, open, playing, root, watch } from "./kit.js";

const browser = await launch();
after(() => browser.close());
const atTick = (page, tick) => page.getByText(`tick ${tick}`, { exact: true }).waitFor();
const positions = (page) => page.evaluate(() => JSON.stringify([...window.session.view()].map(([id, it]) => [String(id), it.Body?.position]).sort()));
const picture = (page) => page.evaluate(() => document.getElementById("world").toDataURL());

/** What the view comes to, once it has stopped changing. */
async function settled(page, look = positions) {
  for (let last; ; ) {
    await page.waitForTimeout(500);
    const now = await look(page);
    if (now === last) return now;
    last = now;
  }
}

test("a Luau game's recording plays, pauses, steps, seeks and follows a player, with nothing else", async (t) => {
  const url = await watch(t, `--game ${path.join(root, "games/luau/shooter")} --bots 4 --seconds 20`);
  const page = await open(t, browser, url);
  await page.waitForFunction(() => document.getElementById("scrubber").valueAsNumber > 30);
  await page.click("#play");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  await page.fill("#scrubber", "600");
  await atTick(page, 600);
  const atTenSeconds = await settled(page);
  await page.screenshot({ path: built("watch.png") });
  await page.click("#step");
  await atTick(page, 603);
  assert.notEqual(await settled(page), atTenSeconds);
  await page.keyboard.press("ArrowLeft");
  await atTick(page, 600);
  assert.equal(await settled(page), atTenSeconds);

  const before = await settled(page, picture);
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(400, 350);
  await page.mouse.up();
  assert.notEqual(await settled(page, picture), before);

  await page.selectOption("#followed", { index: 2 });
  await playing(page);
  await page.setViewportSize({ width: 390, height: 780 });
  await settled(page);
  await page.screenshot({ path: built("watch-phone.png") });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth && !document.getElementById("free-camera").checked));

  await page.selectOption("#speed", "16");
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("scrubber").value === document.getElementById("scrubber").max);
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  await page.getByTitle("joined").first().click();
  await atTick(page, 3);

  // Another site's page can neither read it nor steer it.
  assert.equal((await fetch(`${url}tickwire/watch/status`)).headers.get("access-control-allow-origin"), null);
  assert.equal((await fetch(`${url}tickwire/watch/order`, { method: "POST", body: '{"play":true}' })).status, 400);
});

test("a Rust game's recording is drawn by its own page, in 3D", async (t) => {
  const url = await watch(t, "--game squad --bots 4 --seconds 8", `--web ${built("samples")}`);
  const page = await open(t, browser, url, undefined, { viewport: { width: 800, height: 500 } });
  await page.locator("#stage").waitFor();
  await page.click("#step");
  await page.fill("#scrubber", "360");
  await atTick(page, 360);
  await page.waitForFunction(() => [...window.session.view().values()].filter((it) => "Character" in it).length === 4);
  await page.screenshot({ path: built("watch-3d.png") });
});
