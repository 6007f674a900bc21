/** The browser client of Tickwire. */
import { local } from "./links.js";
import { Server } from "./server.js";
import { Session } from "./session.js";
export { bindControls } from "./controls.js";
async function follow(server) {
    // @ts-expect-error: it is made from Rust after this file is compiled.
    const wasm = (await import("./follower/game.js"));
    const [schema] = await Promise.all([server.schema(), wasm.default()]);
    return wasm.Player.of_schema(schema);
}
async function play(wasm, name) {
    await wasm.default();
    const games = wasm.games();
    return wasm.Player.of_game((games.length > 1 ? await name() : undefined) ?? games[0]);
}
/** Resolves on admission to a match, the lobby or the queue, and rejects with the reason for a refusal. */
async function admitted(session) {
    try {
        await session.open();
        await new Promise((resolve, reject) => {
            session.onEvent((event) => {
                if (event.kind === "connected" || event.kind === "lobby")
                    resolve();
                if (event.kind === "disconnected")
                    reject(new Error(event.reason));
            });
            session.update();
        });
        return session;
    }
    catch (error) {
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
export async function connect(address, { wasm, token = "", fingerprint, match } = {}) {
    const server = new Server(address, fingerprint);
    const name = async () => {
        if (match?.game && wasm?.games().includes(match.game))
            return match.game;
        const player = wasm?.Player.of_schema(await server.schema());
        return player && JSON.parse(player.description()).name;
    };
    const player = await (wasm ? play(wasm, name) : follow(server));
    return admitted(new Session(player, (receive) => server.open(receive), token, match));
}
/** Runs the server in the page, for one player and some bots. */
export async function host(wasm, { game, bots = 0, token = "" } = {}) {
    const player = await play(wasm, () => Promise.resolve(game));
    const entropy = crypto.getRandomValues(new Uint8Array(32));
    return admitted(new Session(player, (receive) => Promise.resolve(local(player.host(bots, entropy), receive)), token));
}
