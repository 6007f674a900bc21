/** Carries one connection's bytes between the wasm and a link. */

import type { Port } from "./core.js";
import { Delay, drain, give, type Link, type Packet } from "./links.js";

export type Opener = (receive: (packet: Packet) => void) => Promise<Link>;

/** What to add to the real link, each way. `loss` is from 0 to 1. */
export interface Conditions {
  latencyMs: number;
  loss: number;
}

export class Connection {
  private readonly up = new Delay();
  private readonly down = new Delay();
  private hasEnded = false;

  private constructor(private readonly conditions: Conditions) {}

  link?: Link;
  private port?: Port;

  /** `start` makes the client's port, once there is a link for it. */
  static async open(opener: Opener, start: () => Port, conditions: Conditions, onPacket: () => void): Promise<Connection> {
    const connection = new Connection(conditions);
    connection.link = await opener((packet) => {
      if (connection.hasEnded) return;
      connection.down.add(packet, conditions);
      onPacket();
    });
    connection.port = start();
    return connection;
  }

  receive(): void {
    const port = this.port;
    this.link?.poll?.();
    const largest = this.link?.maxDatagram?.();
    if (largest) port?.set_max_datagram?.(largest);
    if (port) this.down.release((packet) => give(port, packet));
  }

  send(): void {
    if (this.port && !this.hasEnded) {
      drain(this.port, (packet) => {
        this.hasEnded ||= packet.kind === "end";
        this.up.add(packet, this.conditions);
      });
    }
    this.up.release((packet) => this.link?.send(packet));
  }

  /** Sends what is left, once it is due, and lets the port go. */
  finish(): void {
    this.send();
    this.port?.free();
    this.port = undefined;
    setTimeout(() => this.send(), this.conditions.latencyMs + 5);
  }
}
