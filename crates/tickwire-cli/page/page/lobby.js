/** The lobby of a server that has many matches, and the panel's word on the match that is being played. */
import { element, make, say } from "./elements.js";
/** What the page's address asks for. */
export function requestIn(query) {
    const request = { code: query.get("match") ?? undefined, ticket: query.get("ticket") ?? undefined, lobby: query.has("lobby"), spectate: query.has("spectate") };
    return Object.values(request).some(Boolean) ? request : undefined;
}
function picker(label, choices) {
    const field = choices.length ? make("select", ...choices.map((choice) => new Option(choice, choice))) : Object.assign(make("input"), { maxLength: 100 });
    field.name = label;
    return make("label", label, field);
}
/** Returns what reads the choices made. */
function showChoices(games, last) {
    const names = Object.keys(games);
    const game = element("lobby-game");
    const fields = () => [...element("lobby-options").querySelectorAll("select, input")];
    game.replaceChildren(...names.map((name) => new Option(name, name, false, name === last?.game)));
    element("lobby-games").hidden = names.length < 2;
    const showOptions = () => element("lobby-options").replaceChildren(...Object.entries(games[game.value]).map(([name, choices]) => picker(name, choices)));
    game.onchange = showOptions;
    showOptions();
    return () => ({ game: game.value, options: Object.fromEntries(fields().map((field) => [field.name, field.value])) });
}
function row(info, ask) {
    const facts = [info.game, ...[...Object.entries(info.options), ...Object.entries(info.metadata)].map(([name, value]) => `${name} ${value}`)];
    const button = (text, isOffered, spectate) => Object.assign(make("button", text), { type: "button", disabled: !isOffered, onclick: () => ask({ code: info.code, spectate }) });
    const title = make("b", `${info.code} · ${info.players} of ${info.places}${info.locked ? " · locked" : ""}`);
    const buttons = [button("Join", !info.locked && info.players < info.places, false)];
    if (info.spectators + info.free_spectator_places > 0)
        buttons.push(button("Watch", info.free_spectator_places > 0, true));
    return make("li", make("div", title, make("small", facts.join(", "))), ...buttons);
}
export function watchLobby(session) {
    let chosen = () => ({});
    let shownGames = "";
    let last;
    const ask = (request) => {
        say("lobby-problem", "");
        session.moveTo(request);
    };
    const show = () => {
        const { lobby, match } = session;
        last = match ?? last;
        element("match").hidden = !match;
        if (match) {
            const invitation = new URLSearchParams([...new URLSearchParams(location.search)].filter(([key]) => key === "server" || key === "fingerprint"));
            invitation.set("match", match.code);
            Object.assign(element("invitation"), { textContent: match.code, href: `?${invitation}` });
        }
        element("lobby").hidden = !lobby;
        if (!lobby)
            return;
        element("queueing").hidden = lobby.queued === null;
        element("choosing").hidden = lobby.queued !== null;
        if (lobby.queued !== null)
            return say("queued", `Looking for players of your skill: ${lobby.queued} in the queue.`);
        if (shownGames !== JSON.stringify(lobby.games))
            chosen = showChoices(lobby.games, last);
        shownGames = JSON.stringify(lobby.games);
        element("no-matches").hidden = lobby.matches.length > 0;
        element("matches").replaceChildren(...lobby.matches.map((info) => row(info, ask)));
    };
    const onSubmit = (id, request) => element(id).addEventListener("submit", (event) => {
        event.preventDefault();
        ask(request());
    });
    element("quick").onclick = () => ask(chosen());
    element("create").onclick = () => ask({ ...chosen(), create: true });
    element("private").onclick = () => ask({ ...chosen(), private: true });
    element("to-lobby").onclick = element("leave-queue").onclick = () => ask({ lobby: true });
    onSubmit("by-code", () => ({ code: element("code").value }));
    onSubmit("by-skill", () => ({ ...chosen(), skill: element("skill").valueAsNumber, party: element("party").value || undefined, partySize: element("party-size").valueAsNumber }));
    // The game would otherwise take the keys that are typed here.
    element("lobby").addEventListener("keydown", (event) => event.stopPropagation());
    session.onEvent((event) => {
        if (event.kind === "moveRefused")
            say(session.lobby ? "lobby-problem" : "match-problem", event.reason);
        if (event.kind === "connected")
            say("match-problem", "");
        if (["connected", "disconnected", "moving", "lobby"].includes(event.kind))
            show();
        if (event.kind === "disconnected" && last && !event.willRetry)
            element("back-to-lobby").hidden = false;
    });
    show();
}
