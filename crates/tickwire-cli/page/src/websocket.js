/** A link over WebSocket. */
export async function webSocket(server, receive) {
    const socket = new WebSocket(`${server.protocol === "https:" ? "wss" : "ws"}://${server.host}/tickwire/socket`);
    socket.binaryType = "arraybuffer";
    await new Promise((resolve, reject) => {
        socket.onopen = resolve;
        socket.onerror = () => reject(new Error(`cannot reach ${server.host}, or it does not allow this page's origin`));
    });
    socket.onclose = () => receive({ kind: "end" });
    socket.onmessage = ({ data }) => receive({ kind: new Uint8Array(data)[0] ? "stream" : "datagram", bytes: new Uint8Array(data, 1) });
    return {
        name: "websocket",
        send(packet) {
            if (packet.kind === "end")
                return socket.close();
            // A datagram that would only wait behind others is better lost.
            if (socket.readyState !== WebSocket.OPEN || (packet.kind === "datagram" && socket.bufferedAmount > 4096))
                return;
            socket.send(Uint8Array.of(Number(packet.kind === "stream"), ...packet.bytes));
        },
    };
}
