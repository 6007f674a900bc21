/** What the wasm exports. The optional members are for this package and the stock page, and may change. */

export interface Port {
  /** A game built with an earlier Tickwire lacks this. */
  set_max_datagram?(bytes: number): void;
  give_datagram(datagram: Uint8Array): void;
  give_stream(bytes: Uint8Array): number;
  take_datagram(): Uint8Array | undefined;
  take_stream(most: number): Uint8Array;
  is_closed(): boolean;
  close(): void;
  free(): void;
}

export interface Picture {
  numbers: Float64Array;
  texts: string[];
  models?: Float64Array;
  free(): void;
}

/** For the stock page's inspector. */
export interface Inspection {
  give_secret(secret: string): void;
  observe(player: Player): string;
  view(player: Player, isPredicted: boolean): Int32Array;
  picture(player: Player, isPredicted: boolean): Picture;
  close(player: Player): void;
}

export interface Player {
  description(): string;
  host(bots: number, entropy: Uint8Array): Port;
  connect(token: Uint8Array, resumes: boolean, request?: string): Port;
  /** A game built with an earlier Tickwire lacks these two. */
  move_to?(request: string): void;
  whereabouts?(ofLobby: boolean): string;
  disconnect(): void;
  update_server(nowMs: number): void;
  update(nowMs: number): Int32Array;
  view(): Int32Array;
  status(): string;
  set_input(lanes: Int32Array): boolean;
  command(channel: number, lanes: Int32Array, timeoutMs?: number): number;
  set_aids(prediction: boolean, interpolation: boolean, bending: boolean): void;
  picture(lastHeard: boolean): Picture;
  /** Only a wasm that was built with the inspector has this. */
  inspect?(): Inspection;
  /** A game built with an earlier Tickwire lacks these three, and a picture's `models`. */
  triangles?(mesh: number): Float64Array;
  looks?(): boolean;
  move_mouse?(x: number, y: number): void;
  controls(): string;
  /** A game built with an earlier Tickwire lacks this. */
  touch_controls?(): string;
  key(code: string, down: boolean): void;
  release_all(): void;
  point(x: number, y: number): void;
  touch(finger: number, x: number, y: number, down: boolean): void;
  steer(width: number, height: number): void;
}

/** The module `game.js` that `tickwire web` builds. */
export interface Wasm {
  default(): Promise<unknown>;
  games(): string[];
  has_server(): boolean;
  Player: { of_game(name: string): Player; of_schema(schema: Uint8Array): Player };
}
