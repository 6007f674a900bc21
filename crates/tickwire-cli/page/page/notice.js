/** Says, over the game, why it has stopped, and rejoins when that may work. */
import { element, say } from "./elements.js";
/** Longer than the gap between two sends at the lowest rate. */
const SILENCE_MS = 2000;
/** A world that comes sooner than this needs no word. */
const LOADING_MS = 1500;
const SILENT = "The server is not answering";
let hasFault = false;
function show(headline, detail, offersRetry) {
    say("headline", headline.charAt(0).toUpperCase() + headline.slice(1));
    say("detail", detail);
    element("retry").hidden = !offersRetry;
    element("notice").hidden = false;
}
/** For what trying again unasked would not mend. Loading afresh also fetches a game that has changed. */
export function showFailure(cause, headline = "Not connected") {
    element("retry").onclick = () => location.reload();
    show(headline, cause, true);
}
/** The same, for what lasts however well the connection does. */
export function showFault(headline, cause) {
    hasFault = true;
    showFailure(cause, headline);
}
/** Returns what to call after each update. */
export function watchConnection(session) {
    let isRejoining = false;
    /** What the server last said of itself, which a failed attempt to rejoin should not replace. */
    let said;
    let heard = { bytes: 0, at: performance.now() };
    let joinedAt = performance.now();
    session.onEvent((event) => {
        if (event.kind === "connected") {
            said = undefined;
            isRejoining = false;
            joinedAt = performance.now();
        }
        if (event.kind !== "disconnected")
            return;
        const isTemporary = session.status.ending?.temporary === true;
        if (isTemporary) {
            said = event.reason;
            session.rejoin();
        }
        isRejoining = event.willRetry || isTemporary;
    });
    addEventListener("pageshow", (event) => (isRejoining ||= event.persisted));
    return () => {
        if (hasFault)
            return;
        const { id, ending, bytesReceived, loaded = 1 } = session.status;
        if (bytesReceived !== heard.bytes)
            heard = { bytes: bytesReceived, at: performance.now() };
        if (ending && !isRejoining)
            showFailure(ending.text);
        else if (session.lobby)
            element("notice").hidden = true;
        else if (id === null && !ending && !isRejoining)
            show("Joining", "", false);
        else if (id === null)
            show(said ?? (ending?.resumable ? SILENT : "Joining"), "This page will rejoin as soon as it can.", false);
        else if (performance.now() - heard.at > SILENCE_MS)
            show(SILENT, "Waiting for it.", false);
        else if (loaded < 1 && performance.now() - joinedAt > LOADING_MS)
            show("Loading", `${Math.round(loaded * 100)}%`, false);
        else
            element("notice").hidden = true;
    };
}
