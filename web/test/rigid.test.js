// Games in three dimensions.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { launch, open, playing, root, serve } from "./kit.js";

const browser = await launch({ args: ["--enable-unsafe-swiftshader"] });
after(() => browser.close());
const playground = path.join(root, "games/luau/playground");
const small = { viewport: { width: 720, height: 240 } };
const own = () => (window.own = () => [...window.session.view().values()].find((it) => "Owner" in it));

/** WebGL in software is too slow for input to be on time, so these pages never get three.js. */
async function openUndrawn(t, url) {
  const page = await open(t, browser, "about:blank", own, small);
  await page.route("**/stage.js", () => {});
  await page.goto(url);
  await playing(page);
  return page;
}

test("a player alone with crates has no rollback, in Rust or in Luau", async (t) => {
  for (const [built, game] of [["samples", "squad"], [null, playground]]) {
    const server = await serve(t, built, `--game ${game}`);
    const page = await openUndrawn(t, server.url);
    await page.waitForFunction(() => window.session.status.checks > 90);
    if (game === "squad") await faceFrom(page, { x: -11, z: -5.3 });
    await page.keyboard.down("KeyW");
    // From here the input stays the same, so a busy machine's late ones are guessed right.
    await page.waitForTimeout(400);
    const before = await page.evaluate(() => {
      const bodies = () => [...window.session.view()].filter(([, it]) => it.RigidBody && !it.Owner).map(([id, it]) => [id, it.RigidBody]);
      const first = new Map(bodies());
      const turn = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z);
      window.hasTurnedOne = () => bodies().some(([id, body]) => turn(body.rotation, first.get(id).rotation) > 0.1);
      return window.session.status;
    });
    await page.waitForFunction(() => window.hasTurnedOne());
    await page.waitForFunction(({ checks }) => window.session.status.checks > checks + 120, before);
    const { checks, rollbacks, lateInputs } = await page.evaluate(() => window.session.status);
    t.diagnostic(`${checks - before.checks} checks, ${lateInputs - before.lateInputs} late inputs`);
    assert.equal(rollbacks, before.rollbacks);
  }
});

/** A soldier starts out facing the middle of the level. */
function faceFrom(page, goal) {
  return page.evaluate((goal) => {
    const { x, z } = window.own().RigidBody.position;
    const turn = Math.atan2(x - goal.x, z - goal.z) - Math.atan2(x, z);
    window.session.player.move_mouse(-turn / 0.0025, 0);
  }, goal);
}

const fetchesThree = (page) => page.evaluate(() => performance.getEntriesByType("resource").some((it) => it.name.endsWith("three.js")));

/** How many colours the picture has, coarsely. */
function colours(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const pen = new OffscreenCanvas(64, 64).getContext("2d");
    pen.drawImage(document.getElementById("stage"), 0, 0, 64, 64);
    return new Set(new Uint32Array(pen.getImageData(0, 0, 64, 64).data.buffer).map((pixel) => pixel & 0xf0f0f0)).size;
  });
}

test("three.js is fetched only for a game in 3D, which it draws, and the mouse turns the view", async (t) => {
  const { url } = await serve(t, "samples", "--game squad");
  const flat = await open(t, browser, `${url}?game=pong`, undefined, small);
  await playing(flat);
  assert.equal(await fetchesThree(flat), false);
  await flat.close();

  const page = await open(t, browser, url, own, small);
  await playing(page);
  await page.waitForFunction(() => document.getElementById("stage").width !== 300);
  assert.ok((await fetchesThree(page)) && (await colours(page)) > 20);
  await page.mouse.click(200, 100);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.evaluate(() => document.getElementById("world").dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", movementY: -200 })));
  await page.waitForFunction(() => Object.values({ tilt: window.own().Tilt }).flat().some((tilt) => Math.abs(tilt) > 0.3));
});

test("a finger on the right half turns the view", async (t) => {
  const { url } = await serve(t, "samples", "--game squad");
  const page = await open(t, browser, url, own, { hasTouch: true, isMobile: true, viewport: { width: 320, height: 480 } });
  await playing(page);
  assert.match(await page.locator("main").innerText(), /touch: look/i);
  await page.getByRole("button", { name: "fire" }).waitFor();
  const screen = await page.context().newCDPSession(page);
  for (const [type, y] of [["touchStart", 20], ["touchMove", 60], ["touchMove", 120]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 170, y }] });
  }
  await page.waitForFunction(() => Object.values({ tilt: window.own().Tilt }).flat().some((tilt) => tilt < -0.3));
});
