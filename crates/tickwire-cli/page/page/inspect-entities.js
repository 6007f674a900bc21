/** The inspector's entities, and one's fields as shown, as the server last said, and as predicted. */
import { Reader } from "../src/lanes.js";
import { nodeOf } from "../src/schema.js";
import { element, make, say } from "./elements.js";
const MOST_ENTITIES = 200;
const MOST_FIELDS = 400;
const LONGEST_TEXT = 200;
/** As Rust prints a `NetId`. */
const nameOf = (id) => `#${id.toString(16).padStart(8, "0")}`;
function words(value) {
    if (typeof value === "string")
        return JSON.stringify(value.slice(0, LONGEST_TEXT));
    return typeof value === "number" && !Number.isInteger(value) ? String(Number(value.toFixed(3))) : String(value);
}
function flatten(path, value, fields) {
    const members = typeof value === "object" && value !== null ? Object.entries(value) : undefined;
    if (!members)
        return fields.set(path, words(value));
    if (members.length === 0 && path)
        fields.set(path, Array.isArray(value) ? "empty" : "present");
    for (const [name, member] of members) {
        if (fields.size < MOST_FIELDS)
            flatten(path ? `${path}.${name}` : name, member, fields);
    }
    return fields;
}
export class EntityTable {
    session;
    inspection;
    chosen;
    listed = "";
    constructor(session, inspection) {
        this.session = session;
        this.inspection = inspection;
        const list = element("entity-list");
        list.onchange = () => {
            this.chosen = BigInt(list.value);
            list.blur();
            this.refresh();
        };
    }
    refresh() {
        const view = this.session.view();
        if (this.chosen === undefined || !view.has(this.chosen))
            this.chosen = [...view].find(([, entity]) => "Owner" in entity)?.[0] ?? [...view.keys()][0];
        this.list(view);
        const sides = [view, ...this.otherViews()].map((entities) => flatten("", entities.get(this.chosen ?? -1n) ?? {}, new Map()));
        const paths = new Set(sides.flatMap((side) => [...side.keys()]));
        element("fields").replaceChildren(...[...paths].map((path) => make("tr", make("th", path), ...sides.map((side) => make("td", side.get(path) ?? "")))));
    }
    /** The server's, and the predicted one. */
    otherViews() {
        const { inspection, session } = this;
        if (!inspection)
            return [];
        const description = JSON.parse(session.player.description());
        const nodes = description.components.map(({ schema }) => nodeOf(schema));
        return [false, true].map((isPredicted) => new Reader(inspection.view(session.player, isPredicted)).entities(description, nodes));
    }
    list(view) {
        const list = element("entity-list");
        const wanted = element("entity-filter").value.trim().toLowerCase();
        const labelled = [...view].map(([id, entity]) => ({ id, label: `${nameOf(id)} ${Object.keys(entity).join(", ")}` }));
        const found = labelled.filter(({ label }) => label.toLowerCase().includes(wanted)).sort((a, b) => Number(a.id - b.id));
        const shown = found.slice(0, MOST_ENTITIES);
        say("entity-count", `${found.length} of ${view.size} entities${found.length > shown.length ? `; the first ${shown.length} are listed` : ""}`);
        const listed = shown.map(({ label }) => label).join();
        if (listed !== this.listed)
            list.replaceChildren(...shown.map(({ id, label }) => new Option(label, String(id))));
        this.listed = listed;
        list.value = String(this.chosen);
    }
}
