/** A link over WebTransport. */
/** How long one of a host's addresses is tried alone. */
const HEAD_START_MS = 250;
const UNREAD_DATAGRAMS = 256;
const ignore = () => undefined;
/** Chromium tries only a name's first address. A hash vouches for a server by any name, so these can stand in. */
function hostsOf(server, hash) {
    return hash && /(^|\.)localhost$/.test(server.hostname) ? ["127.0.0.1", "[::1]"] : [server.hostname];
}
/** Opens a session and its stream at the first address that answers, and closes any other. */
async function open(server, path, hash, patienceMs) {
    if (typeof WebTransport === "undefined") {
        throw new Error(isSecureContext ? "this browser has no WebTransport" : "WebTransport needs a page on HTTPS or localhost");
    }
    const port = server.port || (server.protocol === "http:" ? "80" : "443");
    const serverCertificateHashes = hash && [{ algorithm: "sha-256", value: hash }];
    const sessions = [];
    const timers = [];
    const wait = (ms) => new Promise((resolve) => timers.push(setTimeout(resolve, ms)));
    const attempt = async (host, turn) => {
        if (turn > 0)
            await wait(turn * HEAD_START_MS);
        const session = new WebTransport(`https://${host}:${port}${path}`, { serverCertificateHashes });
        sessions.push(session);
        session.closed.catch(ignore);
        await session.ready;
        return { session, stream: await session.createBidirectionalStream() };
    };
    const first = Promise.any(hostsOf(server, hash).map(attempt)).catch(ignore);
    const opened = await Promise.race([first, wait(patienceMs)]);
    timers.forEach((timer) => clearTimeout(timer));
    sessions.filter((session) => session !== opened?.session).forEach((session) => session.close());
    if (opened)
        return opened;
    // A browser tells a page nothing of the cause, so this names each.
    const certificate = hash ? "have that fingerprint and last under 14 days" : "be one that the browser trusts";
    throw new Error(`WebTransport did not open: UDP port ${port} must be open at the first address of ${server.hostname}, ` +
        `the server must allow this page's origin, and its certificate must ${certificate}`);
}
function linkOf({ session, stream }, receive) {
    const datagrams = session.datagrams;
    const writable = datagrams.createWritable?.() ?? datagrams.writable;
    if (!writable)
        throw new Error("this browser's WebTransport cannot send datagrams");
    const writers = { stream: stream.writable.getWriter(), datagram: writable.getWriter() };
    const read = async (kind, from) => {
        for (let reader = from.getReader(), next; !(next = await reader.read()).done;)
            receive({ kind, bytes: next.value });
    };
    datagrams["incomingMaxBufferedDatagrams" in datagrams ? "incomingMaxBufferedDatagrams" : "incomingHighWaterMark"] = UNREAD_DATAGRAMS;
    read("datagram", datagrams.readable).catch(ignore);
    void read("stream", stream.readable).catch(ignore).then(() => receive({ kind: "end" }));
    return {
        name: "webtransport",
        maxDatagram: () => datagrams.maxDatagramSize,
        send(packet) {
            if (packet.kind !== "end")
                return void writers[packet.kind].write(packet.bytes).catch(ignore);
            // The goodbye has a second to leave. A stream to a server that has gone may never finish closing.
            writers.stream.close().catch(ignore);
            setTimeout(() => session.close(), 1000);
        },
    };
}
export async function webTransport(server, hash, patienceMs, receive) {
    const opened = await open(server, "/tickwire", hash, patienceMs);
    try {
        return linkOf(opened, receive);
    }
    catch (error) {
        opened.session.close();
        throw error;
    }
}
/** What the server writes to a session at this path. */
export async function download(server, path, hash, patienceMs) {
    const { session, stream } = await open(server, path, hash, patienceMs);
    const timer = setTimeout(() => session.close(), patienceMs);
    try {
        // The server learns of a stream only once something is sent on it.
        stream.writable.close().catch(ignore);
        return new Uint8Array(await new Response(stream.readable).arrayBuffer());
    }
    finally {
        clearTimeout(timer);
        session.close();
    }
}
