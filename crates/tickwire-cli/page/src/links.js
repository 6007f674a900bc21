/** What carries packets to a server, and the link to a server in the page. */
const LONGEST_MESSAGE = 16 * 1024;
/** All that a port has to send. */
export function drain(port, send) {
    for (let bytes; (bytes = port.take_stream(LONGEST_MESSAGE)).length;)
        send({ kind: "stream", bytes });
    for (let bytes; (bytes = port.take_datagram());)
        send({ kind: "datagram", bytes });
    if (port.is_closed())
        send({ kind: "end" });
}
export function give(port, packet) {
    if (packet.kind === "datagram")
        port.give_datagram(packet.bytes);
    // Stream bytes cannot be dropped, so a page that has fallen this far behind loses its connection.
    else if (packet.kind === "end" || port.give_stream(packet.bytes) < packet.bytes.length)
        port.close();
}
export function local(port, receive) {
    return { name: "local", send: (packet) => give(port, packet), poll: () => drain(port, receive) };
}
/** One way of a link made worse on purpose. */
export class Delay {
    waiting = [];
    add(packet, { latencyMs, loss }) {
        if (packet.kind !== "datagram" || Math.random() >= loss)
            this.waiting.push([performance.now() + latencyMs, packet]);
    }
    release(send) {
        const early = this.waiting.findIndex(([due]) => due > performance.now());
        this.waiting.splice(0, early < 0 ? Infinity : early).forEach(([, packet]) => send(packet));
    }
}
