/** The browser client of Tickwire. */

import type { Player, Wasm } from "./core.js";
import { local } from "./links.js";
import type { MatchRequest } from "./matches.js";
import { Server } from "./server.js";
import { Session, type Types } from "./session.js";

export { bindControls, type Control } from "./controls.js";
export type { Conditions } from "./connection.js";
export type { Wasm } from "./core.js";
export type { Lobby, MatchInfo, MatchRequest } from "./matches.js";
export type { Entity, Event, Session, Status, Types } from "./session.js";

async function follow(server: Server): Promise<Player> {
  // @ts-expect-error: it is made from Rust after this file is compiled.
  const wasm = (await import("./follower/game.js")) as Wasm;
  const [schema] = await Promise.all([server.schema(), wasm.default()]);
  return wasm.Player.of_schema(schema);
}

async function play(wasm: Wasm, name: () => Promise<string | undefined>): Promise<Player> {
  await wasm.default();
  const games = wasm.games();
  return wasm.Player.of_game((games.length > 1 ? await name() : undefined) ?? games[0]);
}

/** Resolves on admission to a match, the lobby or the queue, and rejects with the reason for a refusal. */
async function admitted<G extends Types>(session: Session<G>): Promise<Session<G>> {
  try {
    await session.open();
    await new Promise<void>((resolve, reject) => {
      session.onEvent((event) => {
        if (event.kind === "connected" || event.kind === "lobby") resolve();
        if (event.kind === "disconnected") reject(new Error(event.reason));
      });
      session.update();
    });
    return session;
  } catch (error) {
    session.close();
    throw error;
  }
}

/**
 * Joins the server at an address such as `http://localhost:4000`. With the game's own `wasm` it predicts.
 * Without it, it takes the schema from the server and only interpolates.
 *
 * On a server of many matches, `match` says which to join.
 *
 * A page on HTTPS can join a self-signed server only if it is given its `fingerprint`. It then uses WebTransport alone.
 */
export async function connect<G extends Types = Types>(address: string, { wasm, token = "", fingerprint, match }: { wasm?: Wasm; token?: string; fingerprint?: string; match?: MatchRequest } = {}): Promise<Session<G>> {
  const server = new Server(address, fingerprint);
  const name = async (): Promise<string | undefined> => {
    if (match?.game && wasm?.games().includes(match.game)) return match.game;
    const player = wasm?.Player.of_schema(await server.schema());
    return player && (JSON.parse(player.description()) as { name: string }).name;
  };
  const player = await (wasm ? play(wasm, name) : follow(server));
  return admitted(new Session<G>(player, (receive) => server.open(receive), token, match));
}

/** Runs the server in the page, for one player and some bots. */
export async function host<G extends Types = Types>(wasm: Wasm, { game, bots = 0, token = "" }: { game?: string; bots?: number; token?: string } = {}): Promise<Session<G>> {
  const player = await play(wasm, () => Promise.resolve(game));
  const entropy = crypto.getRandomValues(new Uint8Array(32));
  return admitted(new Session<G>(player, (receive) => Promise.resolve(local(player.host(bots, entropy), receive)), token));
}
