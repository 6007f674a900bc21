/** One player's game, frame by frame. */
import { Connection } from "./connection.js";
import { lanesOf, Reader } from "./lanes.js";
import { nodeOf } from "./schema.js";
/** A page that has run no frame for this long is hidden, and runs them as packets come. */
const HIDDEN_MS = 100;
const RETRY_MS = 1000;
const FAILURES = ["no reply came in time", "sent too often", "the connection ended"];
export class Session {
    player;
    opener;
    token;
    wanted;
    /** Change these to make the link worse on purpose. */
    conditions = { latencyMs: 0, loss: 0 };
    status;
    /** The match that it is in, as that was on joining, on a server that has many. */
    match;
    /** While it is in the lobby or the queue. */
    lobby;
    lobbyText = "";
    description;
    nodes;
    listeners = new Map();
    requests = new Map();
    connection;
    lastFrame = performance.now();
    isClosed = false;
    isRetrying = false;
    lastOpened = -Infinity;
    heartbeat = setInterval(() => this.keepAlive(), HIDDEN_MS);
    /** Use `connect` or `host`. */
    constructor(player, opener, token, wanted) {
        this.player = player;
        this.opener = opener;
        this.token = token;
        this.wanted = wanted;
        this.status = JSON.parse(player.status());
        this.describe();
    }
    /** A Luau game comes from the server, and may be another on each connection. */
    describe() {
        this.description = JSON.parse(this.player.description());
        const nodes = (list) => list.map(({ schema }) => nodeOf(schema));
        this.nodes = { components: nodes(this.description.components), channels: nodes(this.description.channels) };
    }
    /** How it reaches the server. */
    get link() {
        return this.connection?.link?.name;
    }
    /** Why the link is WebSocket, if it is. */
    get fallbackReason() {
        return this.connection?.link?.fallbackReason;
    }
    /** Opens a link, and asks to join or to carry on. */
    async open(resumes = false) {
        this.lastOpened = performance.now();
        const start = () => this.player.connect(new TextEncoder().encode(this.token), resumes, this.wanted && JSON.stringify(this.wanted));
        this.connection = await Connection.open(this.opener, start, this.conditions, () => this.keepAlive());
        if (this.isClosed)
            this.close();
    }
    keepAlive() {
        if (performance.now() - this.lastFrame > HIDDEN_MS)
            this.update();
    }
    async retry(resumes) {
        if (this.isRetrying)
            return;
        this.isRetrying = true;
        while (!this.connection) {
            await new Promise((resolve) => setTimeout(resolve, Math.max(0, this.lastOpened + RETRY_MS - performance.now())));
            if (this.isClosed)
                break;
            await this.open(resumes).catch(() => undefined);
        }
        this.isRetrying = false;
    }
    /** Runs one frame, and calls the listeners. Call it from `requestAnimationFrame`, before `view`. */
    update() {
        this.lastFrame = performance.now();
        this.player.update_server(this.lastFrame);
        this.connection?.receive();
        const news = new Reader(this.player.update(this.lastFrame));
        this.connection?.send();
        const before = this.status;
        const { id, ending } = (this.status = JSON.parse(this.player.status()));
        this.followWhereabouts(before);
        if (id !== null && before.id === null) {
            this.describe();
            this.emit("event", { kind: "connected" });
        }
        while (news.at < news.lanes.length)
            this.announce(news);
        const through = this.status.killCam ?? null;
        if (through !== (before.killCam ?? null))
            this.emit("event", { kind: "killCam", through });
        this.emit("update", undefined);
        if (ending && this.connection) {
            this.connection.finish();
            this.connection = undefined;
            const willRetry = !this.isClosed && (ending.resumable || ending.expired);
            if (willRetry)
                void this.retry(ending.resumable);
            else
                clearInterval(this.heartbeat);
            this.emit("event", { kind: "disconnected", reason: ending.text, willRetry });
        }
    }
    followWhereabouts(before) {
        const { id, ending, refusal } = this.status;
        if (refusal)
            this.emit("event", { kind: "moveRefused", reason: refusal });
        if (id !== before.id) {
            const joined = this.player.whereabouts?.(false);
            this.match = joined ? JSON.parse(joined) : undefined;
            // Joining afresh should lead back here, and not to the lobby or to yet another new match.
            if (this.match && !this.wanted?.ticket)
                this.wanted = this.match.private ? { code: this.match.code } : { game: this.match.game, options: this.match.options };
            if (id === null && !ending)
                this.emit("event", { kind: "moving" });
        }
        const lobbyText = (id === null && this.player.whereabouts?.(true)) || "";
        if (lobbyText === this.lobbyText)
            return;
        this.lobbyText = lobbyText;
        this.lobby = lobbyText ? JSON.parse(lobbyText) : undefined;
        this.emit("event", { kind: "lobby" });
    }
    /** Asks for another match, or the lobby, on the same connection. It stays where it is until there is a place, or hears `moveRefused`. */
    moveTo(request = {}) {
        this.player.move_to?.(JSON.stringify(request));
    }
    announce(news) {
        const [kind, place, id] = [news.take(), news.take(), news.id(), news.take()];
        if (kind === 0)
            this.emit("event", { kind: "ready" });
        else if (kind <= 2)
            this.emit("event", { kind: kind === 1 ? "spawned" : "despawned", id });
        else if (kind <= 4)
            this.emit("event", { kind: kind === 3 ? "added" : "removed", id, component: this.description.components[place].schema.name });
        else if (kind <= 7)
            this.emit(`${["message", "effect", "cancelled"][kind - 5]} ${this.description.channels[place].schema.name}`, news.read(this.nodes.channels[place]), id);
        else {
            const outcome = kind === 8 ? news.read(this.nodes.channels[place]) : new Error(FAILURES[news.take()]);
            this.requests.get(id)?.[kind - 8](outcome);
            this.requests.delete(id);
        }
    }
    emit(topic, value, source = 0n) {
        this.listeners.get(topic)?.forEach((listener) => listener(value, source));
    }
    listen(topic, listener) {
        const listeners = this.listeners.get(topic) ?? new Set();
        this.listeners.set(topic, listeners.add(listener));
        return () => listeners.delete(listener);
    }
    channel(role, name) {
        const place = this.description.channels.findIndex((channel) => channel.role === role && channel.schema.name === name);
        if (place < 0)
            throw new Error(`the game declares no ${role.toLowerCase()} named ${name}`);
        return place;
    }
    /** Each of these returns a function that stops listening. */
    onEvent(listener) {
        return this.listen("event", listener);
    }
    /** Called after each `update`, even one that a hidden page runs by itself. */
    onUpdate(listener) {
        return this.listen("update", listener);
    }
    onMessage(name, listener) {
        this.channel("Message", name);
        return this.listen(`message ${name}`, listener);
    }
    /** `cancelled` is for a predicted effect that turns out not to have happened. */
    onEffect(name, played, cancelled) {
        this.channel("Effect", name);
        const stops = [this.listen(`effect ${name}`, played), this.listen(`cancelled ${name}`, cancelled ?? (() => undefined))];
        return () => stops.forEach((stop) => stop());
    }
    /** What should be drawn, by each entity's id. */
    view() {
        return new Reader(this.player.view()).entities(this.description, this.nodes.components);
    }
    /** The input stands until the next call. Each call with a press set is one press. */
    setInput(input) {
        this.player.set_input(lanesOf(this.nodes.components[this.nodes.components.length - 1], input, "input"));
    }
    /** Throws if it is too large, there have been too many, or there is no connection. */
    command(name, command) {
        this.submit(name, command);
    }
    request(name, command, timeoutMs = 5000) {
        return new Promise((resolve, reject) => this.requests.set(BigInt(this.submit(name, command, timeoutMs)), [resolve, reject]));
    }
    submit(name, command, timeoutMs) {
        const place = this.channel("Command", name);
        return this.player.command(place, lanesOf(this.nodes.channels[place], command, name), timeoutMs);
    }
    /** Joins as a new player once the connection has ended or been closed, trying each second until the server answers. */
    rejoin() {
        if (this.connection)
            return;
        this.isClosed = false;
        clearInterval(this.heartbeat);
        this.heartbeat = setInterval(() => this.keepAlive(), HIDDEN_MS);
        void this.retry(false);
    }
    /** Leaves, and makes no attempt to come back. */
    close() {
        this.isClosed = true;
        this.player.disconnect();
        this.update();
        clearInterval(this.heartbeat);
    }
}
