// The page's inspector, and a kill-cam, against real servers.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { built, launch, open, playing, root, serve } from "./kit.js";

const SECRET = "a secret that only this test's server has";
const browser = await launch();
after(() => browser.close());

function folder(t) {
  const made = mkdtempSync(path.join(tmpdir(), "tickwire-"));
  t.after(() => rmSync(made, { recursive: true, force: true }));
  return made;
}

/** The Luau shooter, with more among its server's systems. */
function shooterWith(t, lines) {
  const game = folder(t);
  cpSync(path.join(root, "games/luau/shooter"), game, { recursive: true });
  const source = readFileSync(path.join(game, "server.luau"), "utf8");
  writeFileSync(path.join(game, "server.luau"), source.replace("game:server_system(combat.revive)", `$&\n${lines}`));
  return game;
}

test("the inspector shows a Luau game's own side, and the server's once it has the secret", async (t) => {
  const game = shooterWith(t, `local function gust(step)
    for _, body in step:query(tw.d2.Body, state.Controls) do
      if step.tick % 60 == 0 then body.position += vector.create(0, 0.05) end
    end
  end
  game:server_system(gust)`);
  const secretFile = path.join(folder(t), "secret");
  writeFileSync(secretFile, `${SECRET}\n`);
  const server = await serve(t, undefined, `--game ${game} --set inspector.secret_file=${secretFile}`);
  const page = await open(t, browser, server.url, undefined, { viewport: { width: 1200, height: 800 } });
  await playing(page);
  await page.click("#inspect");
  await page.getByText("With the server's secret").waitFor();
  await playing(page);
  await page.fill("#latency", "60");
  await page.waitForFunction(() => parseInt(document.getElementById("trip-now").value) >= 110);
  await page.click("#rollbacks-tab");
  await page.getByText("as far as this client can tell").first().waitFor();
  assert.ok(await page.locator("#bytes-legend div").count() === 0);

  await page.fill("#secret", "a guess");
  await page.press("#secret", "Enter");
  await page.getByText("Refused: that is not the server's secret.").waitFor();
  await page.fill("#secret", SECRET);
  await page.press("#secret", "Enter");
  await page.locator("#rollback-list b", { hasText: "gust" }).first().waitFor();
  await page.screenshot({ path: built("inspector-rollbacks.png") });

  await page.click("#entities-tab");
  const row = page.locator("#fields tr", { hasText: "Body.position.x" });
  await row.waitFor();
  const [shown, heard, predicted] = (await row.locator("td").allTextContents()).map(parseFloat);
  assert.ok(Math.abs(shown - heard) < 1 && Math.abs(shown - predicted) < 1, `${shown} ${heard} ${predicted}`);
  await page.keyboard.down("KeyD");
  await page.waitForTimeout(400);
  await page.screenshot({ path: built("inspector-entities.png") });
  await page.keyboard.up("KeyD");

  await page.click("#shots-tab");
  for (let turn = 0; !(await page.getByText("hit, both agree").count()); turn += 0.3) {
    assert.ok(turn < 100, "no shot has hit");
    await page.mouse.click(390 + 200 * Math.cos(turn), 400 + 200 * Math.sin(turn), { delay: 60 });
  }
  await page.getByText("hit, both agree").first().click();
  await page.locator("#shot-picture").waitFor();
  await page.screenshot({ path: built("inspector-shots.png") });

  await page.click("#link-tab");
  await page.locator("#bytes-legend div", { hasText: "Body" }).waitFor();
  await page.screenshot({ path: built("inspector-link.png") });
  await page.setViewportSize({ width: 390, height: 780 });
  for (const tab of ["link", "entities", "rollbacks", "shots"]) {
    await page.click(`#${tab}-tab`);
    await page.screenshot({ path: built(`inspector-phone-${tab}.png`) });
    assert.ok(await page.evaluate(() => document.getElementById("panel").scrollWidth <= innerWidth), tab);
  }
  await page.click("#close-inspector");
  await page.locator("#inspect").waitFor();
});

test("a page with no inspector in its wasm still has entities and graphs, and says how to get the rest", async (t) => {
  const server = await serve(t, "starter", "--game starter");
  const page = await open(t, browser, server.url);
  await playing(page);
  await page.click("#inspect");
  await page.getByText("--with-inspector").waitFor();
  await page.waitForFunction(() => document.getElementById("buffer-now").value.includes("ms"));
  await page.click("#entities-tab");
  await page.locator("#fields tr", { hasText: "Mover.position.x" }).waitFor();
});

test("a kill-cam follows another player over WebTransport, hides its ammunition, and comes back", async (t) => {
  const game = shooterWith(t, `game:server_system(function(step)
    local players = step:players()
    if #players == 2 and step.tick % 180 == 0 then
      for place, viewer in players do step:show_kill_cam(viewer.id, { through = players[3 - place].id, seconds_ago = 1 }) end
    end
  end)`);
  const server = await serve(t, undefined, `--game ${game} --set rewind.kill_cam_ms=1000`);
  const page = await open(t, browser, server.url);
  await playing(page);
  const own = await page.evaluate(() => {
    const mine = () => [...window.session.view()].find(([, it]) => "Owner" in it && "Fighter" in it) ?? [];
    window.changes = [];
    window.session.onEvent(({ kind, through }) => kind === "killCam" && window.changes.push([through !== null, String(mine()[0]), "Ammunition" in mine()[1]]));
    return String(mine()[0]);
  });
  server.bots("--bots 1");
  await page.waitForFunction(() => window.changes.length > 1);
  const [began, ended] = await page.evaluate(() => window.changes);
  assert.deepEqual([began[0], began[1] === own, began[2]], [true, false, false]);
  assert.deepEqual(ended, [false, own, true]);
  assert.equal(await page.evaluate(() => window.session.link), "webtransport");
});
