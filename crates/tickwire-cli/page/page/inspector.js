/** The inspector: what this player's netcode is doing, and why. */
import { element, make, say } from "./elements.js";
import { EntityTable } from "./inspect-entities.js";
import { LinkGraphs } from "./inspect-link.js";
import { ShotList } from "./inspect-shots.js";
const REFRESH_MS = 250;
const MOST_ROLLBACKS = 100;
const TABS = ["link", "entities", "rollbacks", "shots"];
const SERVER_COLOUR = 0xffd84dff;
const PREDICTED_COLOUR = 0x7dff9bff;
const WITHOUT_BUILD = "This page's wasm cannot explain. Build it with `tickwire web --with-inspector`.";
function listRollbacks(rollbacks) {
    const list = element("rollback-list");
    for (const [tick, difference, cause, isExact] of rollbacks) {
        list.prepend(make("li", make("b", cause), isExact ? "" : ", as far as this client can tell", make("small", `tick ${tick}: ${difference}`)));
        list.children[MOST_ROLLBACKS]?.remove();
    }
}
function showServer({ kind, reason }) {
    element("secret-form").hidden = kind === "on";
    const off = "With the server's secret you also see bytes by component, exact causes and its side of each shot.";
    say("server-side", { on: "The server is telling its side.", asked: "Asking the server.", refused: `Refused: ${reason}.`, off }[kind]);
}
function chooseTab(chosen) {
    for (const tab of TABS) {
        element(`${tab}-pane`).hidden = tab !== chosen;
        element(`${tab}-tab`).ariaSelected = String(tab === chosen);
    }
}
/** Opens it, and returns what gives its outlines for a frame. */
export function inspect(session) {
    const { player } = session;
    let inspection = player.inspect?.();
    let isOpen = true;
    const link = new LinkGraphs(REFRESH_MS);
    const entities = new EntityTable(session, inspection);
    const shots = new ShotList();
    element("rollback-list").replaceChildren();
    element("secret-form").hidden = true;
    say("server-side", WITHOUT_BUILD);
    document.body.classList.add("inspecting");
    TABS.forEach((tab) => (element(`${tab}-tab`).onclick = () => chooseTab(tab)));
    chooseTab("link");
    // A server in the page has no secret.
    if (session.link === "local")
        inspection?.give_secret("");
    element("secret-form").onsubmit = (event) => {
        event.preventDefault();
        inspection?.give_secret(element("secret").value.trim());
        element("secret").blur();
    };
    const stopObserving = session.onUpdate(() => {
        if (!inspection)
            return;
        const findings = JSON.parse(inspection.observe(player));
        showServer(findings.server);
        link.note(findings);
        listRollbacks(findings.rollbacks);
        shots.add(findings.shots);
    });
    const timer = setInterval(() => {
        link.sample(session.status);
        if (!element("entities-pane").hidden)
            entities.refresh();
    }, REFRESH_MS);
    element("close-inspector").onclick = () => {
        clearInterval(timer);
        stopObserving();
        inspection?.close(player);
        inspection = undefined;
        isOpen = false;
        document.body.classList.remove("inspecting");
    };
    return () => {
        if (!isOpen || !element("poses").checked)
            return [];
        const server = { picture: player.picture(true), colour: SERVER_COLOUR };
        return inspection ? [server, { picture: inspection.picture(player, true), colour: PREDICTED_COLOUR }] : [server];
    };
}
