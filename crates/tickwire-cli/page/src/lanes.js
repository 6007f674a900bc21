/** Values to and from the 32-bit lanes that the wasm speaks. */
import { isPlain } from "./schema.js";
const scratch = new DataView(new ArrayBuffer(8));
export class Reader {
    lanes;
    at = 0;
    constructor(lanes) {
        this.lanes = lanes;
    }
    take() {
        return this.lanes[this.at++];
    }
    load(lanes) {
        for (let lane = 0; lane < lanes; lane++)
            scratch.setInt32(lane * 4, this.take(), true);
        return scratch;
    }
    id() {
        return this.load(2).getBigUint64(0, true);
    }
    /** A whole world: each entity's components by name. */
    entities({ components }, nodes) {
        const entities = new Map();
        const component = () => {
            const [place] = [this.take(), this.take()];
            return [components[place].schema.name, this.read(nodes[place])];
        };
        while (this.at < this.lanes.length)
            entities.set(this.id(), Object.fromEntries(Array.from({ length: this.take() }, component)));
        return entities;
    }
    read(node) {
        switch (node.kind) {
            case "bool": return this.take() !== 0;
            case "signed": return this.take();
            case "unsigned": return this.take() >>> 0;
            case "signed64": return this.load(2).getBigInt64(0, true);
            case "unsigned64": return this.id();
            case "f32": return this.load(1).getFloat32(0, true);
            case "f64": return this.load(2).getFloat64(0, true);
            case "text": {
                const length = this.take();
                const bytes = new Uint8Array(this.lanes.buffer, this.lanes.byteOffset + this.at * 4, length);
                this.at += Math.ceil(length / 4);
                return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
            }
            case "list": return Array.from({ length: this.take() }, () => this.read(node.item));
            case "tuple": return node.items.map((item) => this.read(item));
            case "struct": return Object.fromEntries(node.members.map(([name, member]) => [name, this.read(member)]));
            case "option": {
                const [isSome, value] = [this.take(), this.read(node.item)];
                return isSome ? value : null;
            }
            case "enum": {
                const tag = this.take();
                const values = node.members.map(([, member]) => this.read(member));
                return isPlain(node.members) ? node.members[tag][0] : { kind: node.members[tag][0], value: values[tag] };
            }
        }
    }
}
/** What is left out is zero, false, empty or the first variant. Anything of another type is an error. */
function write(node, value, path, out) {
    const as = (absent, isIt = typeof value === typeof absent) => {
        if (value !== undefined && !isIt)
            throw new TypeError(`${path} cannot be ${String(value)}`);
        return (value ?? absent);
    };
    switch (node.kind) {
        case "bool":
            out.push(Number(as(false)));
            return;
        case "signed":
        case "unsigned":
            out.push(Math.round(as(0)));
            return;
        case "f32":
            scratch.setFloat32(0, as(0), true);
            out.push(scratch.getInt32(0, true));
            return;
        case "f64":
        case "signed64":
        case "unsigned64":
            if (node.kind === "f64")
                scratch.setFloat64(0, as(0), true);
            else
                scratch.setBigUint64(0, as(0n), true);
            out.push(scratch.getInt32(0, true), scratch.getInt32(4, true));
            return;
        case "text": {
            const bytes = new TextEncoder().encode(as(""));
            const lanes = new Int32Array(Math.ceil(bytes.length / 4));
            new Uint8Array(lanes.buffer).set(bytes);
            out.push(bytes.length);
            lanes.forEach((lane) => out.push(lane));
            return;
        }
        case "list":
        case "tuple": {
            const items = as([], Array.isArray(value));
            if (node.kind === "list")
                out.push(items.length);
            const nodes = node.kind === "tuple" ? node.items : items.map(() => node.item);
            nodes.forEach((item, index) => write(item, items[index], `${path}[${index}]`, out));
            return;
        }
        case "option":
            out.push(Number(value !== null && value !== undefined));
            write(node.item, value ?? undefined, path, out);
            return;
        case "struct": {
            const members = as({});
            const stray = Object.keys(members).find((key) => node.members.every(([name]) => name !== key));
            if (stray)
                throw new TypeError(`${path} has no field ${stray}`);
            node.members.forEach(([name, member]) => write(member, members[name], `${path}.${name}`, out));
            return;
        }
        case "enum": {
            const first = node.members[0][0];
            const held = isPlain(node.members) ? { kind: as(first) } : as({ kind: first });
            const tag = node.members.findIndex(([name]) => name === held.kind);
            if (tag < 0)
                throw new TypeError(`${path} has no variant ${held.kind}`);
            out.push(tag);
            node.members.forEach(([name, member], index) => write(member, index === tag ? held.value : undefined, `${path}.${name}`, out));
        }
    }
}
export function lanesOf(node, value, name) {
    const out = [];
    write(node, value, name, out);
    return Int32Array.from(out);
}
