/** One player's game, frame by frame. */

import { type Conditions, Connection, type Opener } from "./connection.js";
import type { Player } from "./core.js";
import { lanesOf, Reader } from "./lanes.js";
import type { Lobby, MatchInfo, MatchRequest } from "./matches.js";
import { type Description, type Node, nodeOf } from "./schema.js";

/** The shape of the interface that `tickwire-types` makes. */
export interface Types {
  input: unknown;
  components: Record<string, unknown>;
  commands: Record<string, unknown>;
  replies: Record<string, unknown>;
  messages: Record<string, unknown>;
  effects: Record<string, unknown>;
}

/** An entity's components by name. The player's own entities have `Owner`. */
export type Entity<G extends Types> = Partial<G["components"]>;

/** A later release may add kinds. */
export type Event =
  | { kind: "connected" | "ready" }
  | { kind: "disconnected"; reason: string; willRetry: boolean }
  /** It has left its match for another, or `session.lobby` has changed. */
  | { kind: "moving" | "lobby" }
  | { kind: "moveRefused"; reason: string }
  /** The view has become a kill-cam through that player's eyes, or with `null` is live again. */
  | { kind: "killCam"; through: number | null }
  | { kind: "spawned" | "despawned"; id: bigint }
  | { kind: "added" | "removed"; id: bigint; component: string };

export interface Status {
  /** The player's id, while connected. */
  id: number | null;
  /** It is `temporary` if the server is closing, restarting, busy or full, so that joining later may work. */
  ending: { text: string; resumable: boolean; expired: boolean; temporary?: boolean } | null;
  /** @internal Why a move was refused, in the frame that learnt so. */
  refusal?: string | null;
  /** How much of the world has come since joining, from 0 to 1. A game built with an earlier Tickwire lacks it. */
  loaded?: number;
  /** The player through whose eyes the view is, while it shows a kill-cam. */
  killCam?: number | null;
  roundTripMs: number | null;
  /** From an input to a screen such as this one, in parts. A game built with an earlier Tickwire lacks it. */
  delayMs?: { tickWait: number; sending: number; network: number; margin: number; sendWait: number; buffer: number } | null;
  bytesReceived: number;
  bytesSent: number;
  checks: number;
  rollbacks: number;
  lateInputs: number;
}

type Name<T> = keyof T & string;
type Listener = (value: never, source: bigint) => void;

/** A page that has run no frame for this long is hidden, and runs them as packets come. */
const HIDDEN_MS = 100;
const RETRY_MS = 1000;
const FAILURES = ["no reply came in time", "sent too often", "the connection ended"];

export class Session<G extends Types = Types> {
  /** Change these to make the link worse on purpose. */
  readonly conditions: Conditions = { latencyMs: 0, loss: 0 };
  status: Status;
  /** The match that it is in, as that was on joining, on a server that has many. */
  match?: MatchInfo;
  /** While it is in the lobby or the queue. */
  lobby?: Lobby;
  private lobbyText = "";
  private description!: Description;
  private nodes!: { components: Node[]; channels: Node[] };
  private readonly listeners = new Map<string, Set<Listener>>();
  private readonly requests = new Map<bigint, [(reply: never) => void, (error: Error) => void]>();
  private connection?: Connection;
  private lastFrame = performance.now();
  private isClosed = false;
  private isRetrying = false;
  private lastOpened = -Infinity;
  private heartbeat = setInterval(() => this.keepAlive(), HIDDEN_MS);

  /** Use `connect` or `host`. */
  constructor(readonly player: Player, private readonly opener: Opener, private readonly token: string, private wanted?: MatchRequest) {
    this.status = JSON.parse(player.status()) as Status;
    this.describe();
  }

  /** A Luau game comes from the server, and may be another on each connection. */
  private describe(): void {
    this.description = JSON.parse(this.player.description()) as Description;
    const nodes = (list: Description["components"]): Node[] => list.map(({ schema }) => nodeOf(schema));
    this.nodes = { components: nodes(this.description.components), channels: nodes(this.description.channels) };
  }

  /** How it reaches the server. */
  get link(): string | undefined {
    return this.connection?.link?.name;
  }

  /** Why the link is WebSocket, if it is. */
  get fallbackReason(): string | undefined {
    return this.connection?.link?.fallbackReason;
  }

  /** Opens a link, and asks to join or to carry on. */
  async open(resumes = false): Promise<void> {
    this.lastOpened = performance.now();
    const start = (): ReturnType<Player["connect"]> => this.player.connect(new TextEncoder().encode(this.token), resumes, this.wanted && JSON.stringify(this.wanted));
    this.connection = await Connection.open(this.opener, start, this.conditions, () => this.keepAlive());
    if (this.isClosed) this.close();
  }

  private keepAlive(): void {
    if (performance.now() - this.lastFrame > HIDDEN_MS) this.update();
  }

  private async retry(resumes: boolean): Promise<void> {
    if (this.isRetrying) return;
    this.isRetrying = true;
    while (!this.connection) {
      await new Promise((resolve) => setTimeout(resolve, Math.max(0, this.lastOpened + RETRY_MS - performance.now())));
      if (this.isClosed) break;
      await this.open(resumes).catch(() => undefined);
    }
    this.isRetrying = false;
  }

  /** Runs one frame, and calls the listeners. Call it from `requestAnimationFrame`, before `view`. */
  update(): void {
    this.lastFrame = performance.now();
    this.player.update_server(this.lastFrame);
    this.connection?.receive();
    const news = new Reader(this.player.update(this.lastFrame));
    this.connection?.send();
    const before = this.status;
    const { id, ending } = (this.status = JSON.parse(this.player.status()) as Status);
    this.followWhereabouts(before);
    if (id !== null && before.id === null) {
      this.describe();
      this.emit("event", { kind: "connected" });
    }
    while (news.at < news.lanes.length) this.announce(news);
    const through = this.status.killCam ?? null;
    if (through !== (before.killCam ?? null)) this.emit("event", { kind: "killCam", through });
    this.emit("update", undefined);
    if (ending && this.connection) {
      this.connection.finish();
      this.connection = undefined;
      const willRetry = !this.isClosed && (ending.resumable || ending.expired);
      if (willRetry) void this.retry(ending.resumable);
      else clearInterval(this.heartbeat);
      this.emit("event", { kind: "disconnected", reason: ending.text, willRetry });
    }
  }

  private followWhereabouts(before: Status): void {
    const { id, ending, refusal } = this.status;
    if (refusal) this.emit("event", { kind: "moveRefused", reason: refusal });
    if (id !== before.id) {
      const joined = this.player.whereabouts?.(false);
      this.match = joined ? (JSON.parse(joined) as MatchInfo) : undefined;
      // Joining afresh should lead back here, and not to the lobby or to yet another new match.
      if (this.match && !this.wanted?.ticket) this.wanted = this.match.private ? { code: this.match.code } : { game: this.match.game, options: this.match.options };
      if (id === null && !ending) this.emit("event", { kind: "moving" });
    }
    const lobbyText = (id === null && this.player.whereabouts?.(true)) || "";
    if (lobbyText === this.lobbyText) return;
    this.lobbyText = lobbyText;
    this.lobby = lobbyText ? (JSON.parse(lobbyText) as Lobby) : undefined;
    this.emit("event", { kind: "lobby" });
  }

  /** Asks for another match, or the lobby, on the same connection. It stays where it is until there is a place, or hears `moveRefused`. */
  moveTo(request: MatchRequest = {}): void {
    this.player.move_to?.(JSON.stringify(request));
  }

  private announce(news: Reader): void {
    const [kind, place, id] = [news.take(), news.take(), news.id(), news.take()];
    if (kind === 0) this.emit("event", { kind: "ready" });
    else if (kind <= 2) this.emit("event", { kind: kind === 1 ? "spawned" : "despawned", id });
    else if (kind <= 4) this.emit("event", { kind: kind === 3 ? "added" : "removed", id, component: this.description.components[place].schema.name });
    else if (kind <= 7) this.emit(`${["message", "effect", "cancelled"][kind - 5]} ${this.description.channels[place].schema.name}`, news.read(this.nodes.channels[place]), id);
    else {
      const outcome = kind === 8 ? news.read(this.nodes.channels[place]) : new Error(FAILURES[news.take()]);
      this.requests.get(id)?.[kind - 8](outcome as never);
      this.requests.delete(id);
    }
  }

  private emit(topic: string, value: unknown, source = 0n): void {
    this.listeners.get(topic)?.forEach((listener) => listener(value as never, source));
  }

  private listen(topic: string, listener: Listener): () => void {
    const listeners = this.listeners.get(topic) ?? new Set();
    this.listeners.set(topic, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  private channel(role: string, name: string): number {
    const place = this.description.channels.findIndex((channel) => channel.role === role && channel.schema.name === name);
    if (place < 0) throw new Error(`the game declares no ${role.toLowerCase()} named ${name}`);
    return place;
  }

  /** Each of these returns a function that stops listening. */
  onEvent(listener: (event: Event) => void): () => void {
    return this.listen("event", listener);
  }

  /** Called after each `update`, even one that a hidden page runs by itself. */
  onUpdate(listener: () => void): () => void {
    return this.listen("update", listener);
  }

  onMessage<N extends Name<G["messages"]>>(name: N, listener: (message: G["messages"][N]) => void): () => void {
    this.channel("Message", name);
    return this.listen(`message ${name}`, listener);
  }

  /** `cancelled` is for a predicted effect that turns out not to have happened. */
  onEffect<N extends Name<G["effects"]>>(name: N, played: (effect: G["effects"][N], source: bigint) => void, cancelled?: typeof played): () => void {
    this.channel("Effect", name);
    const stops = [this.listen(`effect ${name}`, played), this.listen(`cancelled ${name}`, cancelled ?? (() => undefined))];
    return () => stops.forEach((stop) => stop());
  }

  /** What should be drawn, by each entity's id. */
  view(): Map<bigint, Entity<G>> {
    return new Reader(this.player.view()).entities(this.description, this.nodes.components) as Map<bigint, Entity<G>>;
  }

  /** The input stands until the next call. Each call with a press set is one press. */
  setInput(input: Partial<G["input"]>): void {
    this.player.set_input(lanesOf(this.nodes.components[this.nodes.components.length - 1], input, "input"));
  }

  /** Throws if it is too large, there have been too many, or there is no connection. */
  command<N extends Name<G["commands"]>>(name: N, command: G["commands"][N]): void {
    this.submit(name, command);
  }

  request<N extends Name<G["replies"]>>(name: N, command: G["commands"][N], timeoutMs = 5000): Promise<G["replies"][N]> {
    return new Promise((resolve, reject) => this.requests.set(BigInt(this.submit(name, command, timeoutMs)), [resolve, reject]));
  }

  private submit(name: string, command: unknown, timeoutMs?: number): number {
    const place = this.channel("Command", name);
    return this.player.command(place, lanesOf(this.nodes.channels[place], command, name), timeoutMs);
  }

  /** Joins as a new player once the connection has ended or been closed, trying each second until the server answers. */
  rejoin(): void {
    if (this.connection) return;
    this.isClosed = false;
    clearInterval(this.heartbeat);
    this.heartbeat = setInterval(() => this.keepAlive(), HIDDEN_MS);
    void this.retry(false);
  }

  /** Leaves, and makes no attempt to come back. */
  close(): void {
    this.isClosed = true;
    this.player.disconnect();
    this.update();
    clearInterval(this.heartbeat);
  }
}
