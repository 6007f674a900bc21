// The lobby of a server that has many matches, and a backend's tickets.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { startMatch } from "../dist/examples/backend.js";
import { built, launch, open, playing, root, serve } from "./kit.js";

const browser = await launch();
after(() => browser.close());
const sample = (name) => path.join(root, "games/luau", name);
const inMatch = async (page, other) => {
  await page.waitForFunction((other) => window.session?.status.id && window.session.match.code !== other, other);
  return page.evaluate(() => window.session.match);
};

test("friends find each other by a link, a code, the list and the queue, on the connections that they have", async (t) => {
  const server = await serve(t, null, `--game ${sample("rounds")} --game ${sample("starter")} --set matches.players=2 --set matches.max=20`);
  const host = await open(t, browser, `${server.url}?lobby`);
  await host.selectOption("#lobby-options [name=field]", "large");
  await host.click("#private");
  const hosted = await inMatch(host);
  assert.ok(hosted.private && hosted.options.field === "large");
  const friend = await open(t, browser, await host.locator("#invitation").evaluate((link) => link.href), () => delete window.WebTransport, { viewport: { width: 390, height: 780 } });
  assert.equal((await inMatch(friend)).code, hosted.code);
  await playing(friend);
  for (const page of [host, friend]) await page.evaluate(() => window.session.onEvent((event) => (window.dropped ||= event.kind === "disconnected")));

  await friend.click("#to-lobby");
  await friend.fill("#code", "<b>wrong</b>");
  await friend.press("#code", "Enter");
  await friend.getByText("no match has that code").waitFor();
  await friend.fill("#code", hosted.code.toLowerCase());
  await friend.press("#code", "Enter");
  assert.equal((await inMatch(friend)).code, hosted.code);

  await host.click("#to-lobby");
  await host.selectOption("#lobby-game", "starter");
  await host.click("#create");
  const other = await inMatch(host);
  await host.waitForFunction(() => [...window.session.view().values()].some((it) => "Mover" in it));
  server.bots("--bots 1");
  await friend.click("#to-lobby");
  await friend.locator("#matches li").nth(1).waitFor();
  await friend.screenshot({ path: built("lobby.png") });
  await friend.locator("#matches li", { hasText: other.code }).getByText("Join").click();
  assert.equal((await inMatch(friend)).game, "starter");

  for (const page of [host, friend]) {
    await page.click("#to-lobby");
    await page.selectOption("#lobby-game", "rounds");
    await page.fill("#party", "us");
    await page.press("#party", "Enter");
    if (page === host) await page.getByText("1 in the queue").waitFor();
  }
  assert.equal((await inMatch(host)).code, (await inMatch(friend)).code);
  await playing(host);
  await host.screenshot({ path: built("match.png") });
  for (const page of [host, friend]) assert.equal(await page.evaluate(() => window.dropped), false);
});

test("the example backend allocates a server, and its ticket lets a page in once", async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "tickwire-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const secret = crypto.randomUUID();
  writeFileSync(path.join(folder, "secret"), secret);
  const server = await serve(t, null, `--game ${sample("rounds")} --set tickets.secret_file=${folder}/secret --set tickets.audience=server-1`);
  const [address, port] = server.address.split(":");
  let asked;
  const cluster = createServer(async (request, response) => {
    asked = await json(request);
    const metadata = { annotations: { "agones.dev/sdk-fingerprint": server.fingerprint } };
    response.end(JSON.stringify({ status: { state: "Allocated", gameServerName: "server-1", address, ports: [{ port }], metadata } }));
  }).listen(0, "127.0.0.1");
  t.after(() => cluster.close());
  await once(cluster, "listening");

  const [invitation] = await startMatch(`http://127.0.0.1:${cluster.address().port}`, secret, ["ann"], { goal: "4" });
  const url = `${server.url}?${new URLSearchParams({ server: invitation.address, fingerprint: invitation.fingerprint, ticket: invitation.ticket })}`;
  const { code, options } = await inMatch(await open(t, browser, url));
  assert.deepEqual([code.toLowerCase(), options.goal], [asked.spec.lists.matches.addValues[0], "4"]);
  await (await open(t, browser, url)).locator("#detail", { hasText: "the ticket has been used" }).waitFor();
});
