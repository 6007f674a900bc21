/** The page that plays a game, and shows what the netcode is doing. */
import { bindControls, connect, host } from "../src/index.js";
import { showControls } from "./controls.js";
import { element, say } from "./elements.js";
import { requestIn, watchLobby } from "./lobby.js";
import { showFailure, watchConnection } from "./notice.js";
import { graph, paint } from "./paint.js";
const SAMPLE_MS = 250;
const SAMPLES = 40;
const DELAY_PARTS = ["for a tick", "to send", "on the network", "of margin", "for a send", "of buffer"];
const GAME = new URL("../game.js", import.meta.url).href;
const query = new URLSearchParams(location.search);
function listGames(games, hasServer) {
    for (const game of [...(hasServer ? [""] : []), ...games]) {
        // The way to the server is kept, so that "online" leads back to it.
        const target = new URLSearchParams([...query].filter(([key]) => key !== "game"));
        if (game)
            target.set("game", game);
        const link = Object.assign(document.createElement("a"), { textContent: game || "online", href: `?${target}` });
        link.classList.toggle("chosen", (query.get("game") ?? (hasServer ? "" : games[0])) === game);
        element("games").append(link);
    }
}
function describeLink({ status, link, fallbackReason, lobby }) {
    if (lobby)
        return "in the lobby";
    if (status.id === null)
        return status.ending?.text ?? "joining";
    if (link === "local")
        return "the server runs in this page";
    return fallbackReason ? `connected by ${link}, since ${fallbackReason}` : `connected by ${link}`;
}
function showDelay(parts) {
    element("delay").hidden = parts.length === 0;
    say("delay-total", `${parts.reduce((sum, part) => sum + part, 0).toFixed(0)} ms`);
    say("delay-parts", parts.map((part, at) => `${part.toFixed(0)} ${DELAY_PARTS[at]}`).join(", "));
}
function watchPanel(session) {
    const apply = () => {
        session.conditions.latencyMs = element("latency").valueAsNumber;
        session.conditions.loss = element("loss").valueAsNumber / 100;
        session.player.set_aids(element("prediction").checked, element("interpolation").checked, element("bending").checked);
        say("latency-value", `${element("latency").value} ms`);
        say("loss-value", `${element("loss").value}%`);
    };
    element("panel").addEventListener("input", apply);
    apply();
    const history = [session.status];
    setInterval(() => {
        history.splice(0, history.push(session.status) - SAMPLES);
        const rates = (key) => history.map((now, at) => ((now[key] - history[Math.max(0, at - 4)][key]) * 1000) / (4 * SAMPLE_MS));
        const [trips, bytes, rollbacks] = [history.map((status) => status.roundTripMs ?? 0), rates("bytesReceived"), rates("rollbacks")];
        say("trip", `${trips.at(-1)?.toFixed(0)} ms`);
        say("bytes", `${((bytes.at(-1) ?? 0) / 1000).toFixed(1)} kB/s`);
        say("rollbacks", String(session.status.rollbacks));
        showDelay(Object.values(session.status.delayMs ?? {}));
        say("state", describeLink(session));
        graph(element("graph"), [["#4fd1ff", trips], ["#ffb454", bytes], ["#ff5d73", rollbacks]]);
    }, SAMPLE_MS);
}
/** A server of Luau games has a second, larger wasm that can explain more. */
async function inspectingBuild() {
    const url = new URL("../inspecting/game.js", import.meta.url).href;
    const response = await fetch(url);
    return response.ok && response.headers.get("content-type")?.includes("javascript") ? url : undefined;
}
/** Returns what gives the inspector's outlines for a frame. Its code is fetched when it is first opened. */
function offerInspector(session) {
    let ghosts = () => [];
    const open = async () => {
        if (!session.player.inspect && !query.has("inspect") && (await inspectingBuild())) {
            query.set("inspect", "");
            if (session.match && !query.has("ticket"))
                query.set("match", session.match.code);
            return location.assign(`?${query}`);
        }
        ghosts = (await import("./inspector.js")).inspect(session);
    };
    element("inspect").onclick = open;
    if (query.has("inspect"))
        void open();
    return () => ghosts();
}
async function main() {
    const toLobby = new URLSearchParams([...query].filter(([key]) => !["match", "ticket", "spectate"].includes(key)));
    toLobby.set("lobby", "");
    element("back-to-lobby").onclick = () => location.assign(`?${toLobby}`);
    const wasm = (await import(query.has("inspect") ? ((await inspectingBuild()) ?? GAME) : GAME));
    const server = query.get("server") ?? location.origin;
    const fingerprint = query.get("fingerprint") ?? undefined;
    // A server that is named must answer. The page's own host may be a plain one, with no game behind it.
    const isServed = query.has("server") || fetch("/tickwire/schema").then((it) => it.ok, () => false);
    const [hasServer] = await Promise.all([isServed, wasm.default()]);
    listGames(wasm.has_server() ? wasm.games() : [], hasServer);
    const game = query.get("game") ?? undefined;
    const session = await (hasServer && !game ? connect(server, { wasm, fingerprint, token: query.get("token") ?? "", match: requestIn(query) }) : host(wasm, { game, bots: 3 }));
    Object.assign(window, { session });
    if (query.has("watch"))
        return (await import("./watch.js")).watch(session);
    const canvas = element("world");
    const { steer } = bindControls(session, canvas);
    showControls(session);
    const updateNotice = watchConnection(session);
    watchPanel(session);
    watchLobby(session);
    const inspectorGhosts = offerInspector(session);
    addEventListener("pagehide", () => session.close());
    addEventListener("pageshow", (event) => event.persisted && session.rejoin());
    const frame = () => {
        steer();
        session.update();
        updateNotice();
        const ghosts = element("ghosts").checked ? [{ picture: session.player.picture(true) }] : [];
        const notes = paint(canvas, session, [...ghosts, ...inspectorGhosts()]);
        if (session.status.killCam)
            notes.unshift(`Kill-cam: as player ${session.status.killCam} saw it`);
        say("notes", notes.join("\n"));
        requestAnimationFrame(frame);
    };
    frame();
}
main().catch((error) => {
    say("state", String(error));
    element("back-to-lobby").hidden = !query.has("match");
    showFailure(error instanceof Error ? error.message : String(error));
});
