// What the page shows when there is no game to show, and on a touch screen.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, playing, serve } from "./kit.js";

const browser = await launch({ ignoreDefaultArgs: ["--disable-back-forward-cache"] });
after(() => browser.close());
const notice = (page, words) => page.locator("#notice", { hasText: words }).waitFor();
const isBack = (page) => page.waitForFunction(() => window.session?.status.id && document.getElementById("notice").hidden && /connected by/.test(document.getElementById("state").textContent));
const phone = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 780 } };

async function walks(page) {
  await playing(page);
  await page.keyboard.down("KeyW");
  await page.waitForFunction(() => [...window.session.view().values()].find((it) => "Owner" in it)?.Mover.position.y > 3);
}

for (const [signal, words] of [["SIGTERM", "closing"], ["SIGKILL", "not answering"]]) {
  test(`after ${signal} the page says so over the game, and rejoins when the server is back`, async (t) => {
    const server = await serve(t, "starter", "");
    const page = await open(t, browser, server.url);
    await playing(page);
    await server.stop(signal);
    await notice(page, words);
    await serve(t, "starter", `--listen ${server.address}`);
    await isBack(page);
    await walks(page);
  });
}

test("a page whose server comes back with another game says so, and offers to load it", async (t) => {
  const server = await serve(t, "samples", "--game pong");
  const page = await open(t, browser, server.url);
  await isBack(page);
  await server.stop("SIGTERM");
  await serve(t, "samples", `--game starter --listen ${server.address}`);
  await notice(page, "a different game");
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Try again" }).click()]);
  await walks(page);
});

test("a page that is restored by Back plays again", async (t) => {
  const { url } = await serve(t, "samples", "--game starter");
  for (const query of ["", "?game=starter"]) {
    const page = await open(t, browser, url + query);
    await playing(page);
    await page.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
    assert.equal(await page.evaluate(() => window.session.status.id), null);
    await page.evaluate(() => dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })));
    await page.waitForFunction(() => window.session.status.id !== null);
    await walks(page);
  }
});

test("a touch screen is shown its own controls, and they work", async (t) => {
  const { url } = await serve(t, "samples", "--game shooter");
  const page = await open(t, browser, url, undefined, phone);
  await playing(page);
  const shown = () => page.locator("main").innerText();
  assert.doesNotMatch(await shown(), /WASD|mouse|click|Space/);
  assert.match(await shown(), /drag: move/i);
  assert.match(await shown(), /touch: aim, fire/i);
  const launch = page.getByRole("button", { name: "launch" });
  assert.ok((await launch.boundingBox()).height >= 44);
  const isLaunched = page.waitForFunction(() => [...window.session.view().values()].some((it) => "Missile" in it));
  await Promise.all([isLaunched, launch.tap()]);
  await page.keyboard.press("KeyW");
  assert.match(await shown(), /move: WASD or arrows/);
  assert.doesNotMatch(await shown(), /drag/i);
});
