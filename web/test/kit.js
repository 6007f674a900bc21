// Starts servers, bots and pages on loopback. `cargo xtask web-test` builds what they need.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const root = path.join(import.meta.dirname, "../..");
export const built = (name) => path.resolve(root, "target/web-test", name);
const programs = path.join(process.env.CARGO_TARGET_DIR ?? path.join(root, "target"), "debug");

/** A project outside the checkout, which has installed what `npm pack` made. */
export function installPackage(t) {
  const cwd = mkdtempSync(path.join(tmpdir(), "tickwire-"));
  t.after(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(path.join(cwd, "package.json"), '{ "type": "module" }');
  const packed = built(readdirSync(built(".")).find((name) => name.endsWith(".tgz")));
  execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", cwd, packed], { cwd });
  return cwd;
}

function onPath(names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => existsSync(file));
}

/** Playwright drives only its own build of Firefox, so this is Puppeteer's page. */
export async function openInFirefox(t, url) {
  const executablePath = process.env.FIREFOX ?? onPath(["firefox", "firefox-esr"]);
  if (!executablePath) throw new Error("install Firefox (apt install firefox-esr), or set FIREFOX to its path");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await browser.close();
    if (errors.length) throw errors[0];
  });
  await page.goto(url);
  return page;
}

export function launch(options = {}) {
  const executablePath = process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
  if (!executablePath) throw new Error("install Chromium (apt install chromium), or set CHROMIUM to its path");
  return chromium.launch({ executablePath, ...options });
}

/** With no `page`, a Luau game gets the one that the program carries. */
export async function serve(t, page, words, program = "tickwire") {
  const cwd = mkdtempSync(path.join(tmpdir(), "tickwire-"));
  const start = (line, ...more) => {
    const child = spawn(path.resolve(programs, program), [...line.split(" ").filter(Boolean), ...more], { cwd, stdio: ["ignore", "ignore", "pipe"] });
    t.after(() => child.kill("SIGKILL"));
    return child;
  };
  const listen = words.includes("--listen") ? "" : "--listen 127.0.0.1:0";
  const server = start(`serve ${listen} --seconds 300 --set log.format=json ${words}`, ...(page ? ["--web", built(page)] : []));
  t.after(() => rmSync(cwd, { recursive: true, force: true }));
  for await (const line of createInterface({ input: server.stderr })) {
    const { message, address } = JSON.parse(line).fields;
    if (message !== "listening") continue;
    server.stderr.resume();
    const bots = (more) => start(`bots --connect ${address} --seconds 300 --set network.quic.pin_file=tickwire.fingerprint ${more}`);
    const fingerprint = readFileSync(path.join(cwd, "tickwire.fingerprint"), "utf8").trim();
    const stop = (signal) => Promise.all([once(server, "exit"), server.kill(signal)]);
    return { url: `http://${address}/`, address, fingerprint, bots, stop };
  }
  throw new Error("the server did not start");
}

/** Records a game in the arena, and has `tickwire watch` serve that. */
export async function watch(t, arenaWords, words = "") {
  const cwd = mkdtempSync(path.join(tmpdir(), "tickwire-"));
  const program = path.resolve(programs, "tickwire");
  execFileSync(program, `arena --record match ${arenaWords}`.split(" "), { cwd, stdio: "pipe" });
  const line = `watch match --listen 127.0.0.1:0 --set log.format=json ${words}`;
  const server = spawn(program, line.split(" ").filter(Boolean), { cwd, stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => server.kill("SIGKILL"));
  t.after(() => rmSync(cwd, { recursive: true, force: true }));
  for await (const logged of createInterface({ input: server.stderr })) {
    const { message, address } = JSON.parse(logged).fields;
    if (message !== "listening") continue;
    server.stderr.resume();
    return `http://${address}/`;
  }
  throw new Error("watch did not start");
}

/** A page that is playing, with the test failing on any error in it. */
export async function open(t, browser, url, before, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 680 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    if (errors.length) throw errors[0];
  });
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

export const playing = (page) => page.waitForFunction(() => window.session && [...window.session.view().values()].some((it) => "Owner" in it));

/** Waits until so many other players have each been seen to move. */
export function seesMove(page, count) {
  return page.waitForFunction((count) => {
    window.first ??= new Map();
    const others = [...window.session.view()].filter(([, entity]) => !("Owner" in entity));
    others.forEach(([id, entity]) => window.first.has(id) || window.first.set(id, entity.Mover.position));
    const gone = ([id, { Mover: { position } }]) => Math.hypot(position.x - window.first.get(id).x, position.y - window.first.get(id).y);
    return others.filter((other) => gone(other) > 2).length >= count;
  }, count);
}
