/** A server elsewhere: how its schema is fetched, and which link reaches it. */
import { webSocket } from "./websocket.js";
import { download, webTransport } from "./webtransport.js";
/** A blocked UDP port is silent, so WebTransport gets this long before WebSocket is tried. */
const FALLBACK_MS = 2500;
const PATIENCE_MS = 10_000;
const SCHEMA = "/tickwire/schema";
const isSecurePage = () => typeof location !== "undefined" && location.protocol === "https:";
export async function fetchBytes(url) {
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
    if (response?.ok)
        return new Uint8Array(await response.arrayBuffer());
    const hint = isSecurePage() ? " If its certificate is self-signed, a page on HTTPS must be given its fingerprint." : "";
    throw new Error(`no Tickwire server answers at ${url.origin}; was it started with --web?${hint}`);
}
function hashOf(fingerprint) {
    const digits = fingerprint.replace(/[\s:]/g, "");
    if (!/^[0-9a-f]{64}$/i.test(digits))
        throw new Error("a fingerprint is 64 hexadecimal digits");
    return Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}
export class Server {
    url;
    /** With this, only WebTransport is used: nothing else can check it. */
    pin;
    constructor(address, fingerprint) {
        this.url = new URL(address);
        this.pin = fingerprint === undefined ? undefined : hashOf(fingerprint);
    }
    schema() {
        return this.pin ? download(this.url, SCHEMA, this.pin, PATIENCE_MS) : fetchBytes(new URL(SCHEMA, this.url));
    }
    async open(receive) {
        if (this.pin)
            return webTransport(this.url, this.pin, PATIENCE_MS, receive);
        try {
            return await webTransport(this.url, await this.fetchHash(), FALLBACK_MS, receive);
        }
        catch (error) {
            const fallbackReason = error instanceof Error ? error.message : String(error);
            const link = await webSocket(this.url, receive).catch((failure) => {
                // On HTTPS, the first failure is the one that says what to do.
                throw isSecurePage() ? error : failure;
            });
            console.warn(`Tickwire is using WebSocket, since ${fallbackReason}`);
            return { ...link, fallbackReason };
        }
    }
    /** It is fetched for each link, since it changes as the certificate is renewed. */
    async fetchHash() {
        const text = new TextDecoder().decode(await fetchBytes(new URL("/tickwire/fingerprint", this.url)));
        return text ? hashOf(text) : undefined;
    }
}
