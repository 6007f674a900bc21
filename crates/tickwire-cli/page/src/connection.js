/** Carries one connection's bytes between the wasm and a link. */
import { Delay, drain, give } from "./links.js";
export class Connection {
    conditions;
    up = new Delay();
    down = new Delay();
    hasEnded = false;
    constructor(conditions) {
        this.conditions = conditions;
    }
    link;
    port;
    /** `start` makes the client's port, once there is a link for it. */
    static async open(opener, start, conditions, onPacket) {
        const connection = new Connection(conditions);
        connection.link = await opener((packet) => {
            if (connection.hasEnded)
                return;
            connection.down.add(packet, conditions);
            onPacket();
        });
        connection.port = start();
        return connection;
    }
    receive() {
        const port = this.port;
        this.link?.poll?.();
        const largest = this.link?.maxDatagram?.();
        if (largest)
            port?.set_max_datagram?.(largest);
        if (port)
            this.down.release((packet) => give(port, packet));
    }
    send() {
        if (this.port && !this.hasEnded) {
            drain(this.port, (packet) => {
                this.hasEnded ||= packet.kind === "end";
                this.up.add(packet, this.conditions);
            });
        }
        this.up.release((packet) => this.link?.send(packet));
    }
    /** Sends what is left, once it is due, and lets the port go. */
    finish() {
        this.send();
        this.port?.free();
        this.port = undefined;
        setTimeout(() => this.send(), this.conditions.latencyMs + 5);
    }
}
