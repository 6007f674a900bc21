/** What carries packets to a server, and the link to a server in the page. */

import type { Port } from "./core.js";

export type Packet = { kind: "datagram" | "stream"; bytes: Uint8Array } | { kind: "end" };

export interface Link {
  readonly name: "webtransport" | "websocket" | "local";
  /** Why it is not WebTransport. */
  readonly fallbackReason?: string;
  send(packet: Packet): void;
  /** The largest datagram that the browser will send now, if it says. */
  maxDatagram?(): number | undefined;
  /** Hands over what a link that has no events of its own has waiting. */
  poll?(): void;
}

export type Receive = (packet: Packet) => void;

const LONGEST_MESSAGE = 16 * 1024;

/** All that a port has to send. */
export function drain(port: Port, send: Receive): void {
  for (let bytes; (bytes = port.take_stream(LONGEST_MESSAGE)).length; ) send({ kind: "stream", bytes });
  for (let bytes; (bytes = port.take_datagram()); ) send({ kind: "datagram", bytes });
  if (port.is_closed()) send({ kind: "end" });
}

export function give(port: Port, packet: Packet): void {
  if (packet.kind === "datagram") port.give_datagram(packet.bytes);
  // Stream bytes cannot be dropped, so a page that has fallen this far behind loses its connection.
  else if (packet.kind === "end" || port.give_stream(packet.bytes) < packet.bytes.length) port.close();
}

export function local(port: Port, receive: Receive): Link {
  return { name: "local", send: (packet) => give(port, packet), poll: () => drain(port, receive) };
}

/** One way of a link made worse on purpose. */
export class Delay {
  private waiting: [due: number, packet: Packet][] = [];

  add(packet: Packet, { latencyMs, loss }: { latencyMs: number; loss: number }): void {
    if (packet.kind !== "datagram" || Math.random() >= loss) this.waiting.push([performance.now() + latencyMs, packet]);
  }

  release(send: Receive): void {
    const early = this.waiting.findIndex(([due]) => due > performance.now());
    this.waiting.splice(0, early < 0 ? Infinity : early).forEach(([, packet]) => send(packet));
  }
}
