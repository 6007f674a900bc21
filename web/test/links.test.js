// The ways by which other browsers, and pages on other hosts, reach a server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, test } from "node:test";
import { built, installPackage, launch, open, playing, root, serve } from "./kit.js";

// A name that is not `localhost`, so that the browser's rules on mixed content apply to it.
const browser = await launch({ args: ["--host-resolver-rules=MAP server.test 127.0.0.1"] });
after(() => browser.close());
const link = (page) => page.evaluate(() => window.session.link);
const says = (page, id, words) => page.waitForFunction(([id, words]) => document.getElementById(id).textContent.includes(words), [id, words]);

/** A page on an HTTPS host that serves the files of `folder`. */
async function openSecure(t, folder, address) {
  // A player would be asked for this, since the server is on the same machine.
  const page = await open(t, browser, "about:blank", undefined, { permissions: ["local-network-access"] });
  await page.route("https://localhost:8443/**", (route) => {
    const file = path.join(folder, new URL(route.request().url()).pathname);
    return route.fulfill({ path: file }).catch(() => route.fulfill({ status: 404 }));
  });
  await page.goto(`https://localhost:8443/${address}`);
  return page;
}

/** Makes Chromium's WebTransport look like Safari's, and notes what is done with it. */
function likeSafari() {
  const Real = window.WebTransport;
  Object.assign(window, { opened: 0, ended: 0, largest: 0, limit: 1024 });
  window.WebTransport = class extends Real {
    constructor(...given) {
      super(...given);
      window.opened += 1;
      this.closed.catch(() => 0).then(() => (window.ended += 1));
    }

    get datagrams() {
      const { readable, writable } = super.datagrams;
      const createWritable = () => {
        if (location.hash === "#broken") throw new Error("no datagrams here");
        const writer = writable.getWriter();
        const write = (bytes) => {
          window.largest = Math.max(window.largest, bytes.length);
          if (!window.isLosing && bytes.length <= window.limit) writer.write(bytes).catch(() => 0);
        };
        return new WritableStream({ write });
      };
      return { readable, createWritable, get maxDatagramSize() { return window.limit; } };
    }
  };
}

test("a page served over HTTPS joins a self-signed server by its fingerprint", async (t) => {
  const server = await serve(t, "samples", "--game shooter");
  const address = `http://${server.address.replace("127.0.0.1", "server.test")}`;
  const query = (more) => `index.html?${new URLSearchParams({ server: address, ...more })}`;
  const page = await openSecure(t, built("samples"), query({ fingerprint: server.fingerprint }));
  await playing(page);
  assert.equal(await link(page), "webtransport");
  await says(await openSecure(t, built("samples"), query({})), "notice", "fingerprint");
});

test("the npm package takes a fingerprint, and never settles for a server that does not match it", async (t) => {
  const server = await serve(t, "samples", "--game shooter");
  const page = await openSecure(t, path.join(installPackage(t), "node_modules/tickwire"), "package.json");
  const join = (address, fingerprint) => page.evaluate(async ([address, fingerprint]) => {
    const session = await (await import("/dist/src/index.js")).connect(address, { fingerprint });
    return session.link;
  }, [address, fingerprint]);
  const named = `https://${server.address.replace("127.0.0.1", "server.test")}`;
  assert.equal(await join(named, server.fingerprint.toUpperCase().match(/../g).join(":")), "webtransport");
  await assert.rejects(join(server.url, "12".repeat(32)), /fingerprint/);
  await assert.rejects(join(server.url, "12"), /64 hexadecimal digits/);
});

test("a browser with only createWritable plays by WebTransport, within its maxDatagramSize", async (t) => {
  const page = await open(t, browser, (await serve(t, "samples", "--game shooter")).url, likeSafari);
  await playing(page);
  assert.equal(await link(page), "webtransport");
  // While its datagrams are lost, the presses that wait to be acknowledged pile up in each.
  const pileUp = (limit) => page.evaluate(async (limit) => {
    window.limit = limit;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    Object.assign(window, { largest: 0, isLosing: true });
    for (let frame = 0; frame < 120; frame++) {
      window.session.player.point(Math.random() * 800, Math.random() * 600);
      window.session.player.key("Mouse0", frame % 2 === 0);
      window.session.player.key("Mouse2", frame % 2 === 1);
      await new Promise(requestAnimationFrame);
    }
    window.isLosing = false;
    return window.largest;
  }, limit);
  assert.ok((await pileUp(1024)) > 256);
  assert.ok((await pileUp(256)) <= 256);
});

test("a WebTransport that cannot be used is closed, and the page says why it fell back", async (t) => {
  const page = await open(t, browser, `${(await serve(t, "starter", "")).url}#broken`, likeSafari);
  await playing(page);
  assert.equal(await link(page), "websocket");
  await page.waitForFunction(() => window.opened > 0 && window.ended === window.opened);
  await says(page, "state", "no datagrams here");
});

test("localhost is reached by WebTransport, whichever of its addresses the server has", async (t) => {
  for (const host of ["127.0.0.1", "[::1]"]) {
    await t.test(host, async (t) => {
      const server = await serve(t, "starter", `--listen ${host}:0`).catch(() => undefined);
      if (!server && host === "[::1]") return t.skip("this system has no IPv6");
      const page = await open(t, browser, server.url.replace(host, "localhost"));
      await playing(page);
      assert.equal(await link(page), "webtransport");
    });
  }
});

test("a certificate that the browser will not pin is given as the reason for WebSocket", async (t) => {
  const page = await open(t, browser, (await serve(t, "starter", "--set network.quic.certificate_seconds=1209600")).url);
  await playing(page);
  assert.equal(await link(page), "websocket");
  await says(page, "state", "14 days");
});

test("a build for the browser leaves the game's own log level alone", () => {
  const words = "tree --locked --package tickwire --target wasm32-unknown-unknown --edges features,no-dev --invert tracing";
  const tree = execFileSync("cargo", words.split(" "), { cwd: root, encoding: "utf8" });
  assert.match(tree, /tracing feature "std"/);
  assert.doesNotMatch(tree, /max_level/);
});
