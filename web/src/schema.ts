/** A game's schema, as a tree that follows its Rust types. */

type Form =
  | "Bool" | "Cut" | "Id" | "Text" | "Symbol" | "List"
  | { Integer: { min: number; wide: boolean } }
  | { Real: { wide: boolean } }
  | { Quat: number | null }
  | { Tag: string[] };

interface Line {
  depth: number;
  path: string;
  form: Form;
}

export interface Outline {
  name: string;
  fields: Line[];
}

export interface Description {
  name: string;
  /** The last is the input. */
  components: { schema: Outline }[];
  channels: { schema: Outline; role: "Message" | "Command" | "Reply" | "Effect"; reply: number | null }[];
}

export type Node =
  | { kind: "bool" | "signed" | "unsigned" | "signed64" | "unsigned64" | "f32" | "f64" | "text" }
  | { kind: "list" | "option"; item: Node }
  | { kind: "tuple"; items: Node[] }
  | { kind: "struct" | "enum"; members: [string, Node][] };

interface Field {
  path: string[];
  form: Form;
  item?: Node;
}

function leaf({ form, item }: Field): Node {
  if (item) return { kind: "list", item };
  if (typeof form === "string") {
    return { kind: form === "Bool" ? "bool" : form === "Cut" ? "unsigned" : form === "Id" ? "unsigned64" : "text" };
  }
  if ("Integer" in form) return { kind: `${form.Integer.min < 0 ? "signed" : "unsigned"}${form.Integer.wide ? "64" : ""}` };
  if ("Real" in form) return { kind: form.Real.wide ? "f64" : "f32" };
  return { kind: "struct", members: ["x", "y", "z", "w"].map((axis) => [axis, { kind: "f32" }]) };
}

function tree(fields: Field[]): Node {
  const under = (name: string): Node =>
    tree(fields.filter((field) => field.path[0] === name).map((field) => ({ ...field, path: field.path.slice(1) })));
  const first: Field | undefined = fields[0];
  if (first?.path.length === 0) {
    if (typeof first.form === "string" || !("Tag" in first.form)) return leaf(first);
    if (first.form.Tag.join() === "None,Some") return { kind: "option", item: under("Some") };
    return { kind: "enum", members: first.form.Tag.map((name) => [name, under(name)]) };
  }
  const names = [...new Set(fields.map((field) => field.path[0]))];
  if (names[0] !== "0") return { kind: "struct", members: names.map((name) => [name, under(name)]) };
  return names.length === 1 ? under("0") : { kind: "tuple", items: names.map(under) };
}

export function nodeOf(outline: Outline): Node {
  let next = 0;
  const level = (depth: number): Node => {
    const fields: Field[] = [];
    while (outline.fields[next]?.depth === depth) {
      const { path, form } = outline.fields[next++];
      fields.push({ path: path ? path.split(".") : [], form, item: form === "List" ? level(depth + 1) : undefined });
    }
    return tree(fields);
  };
  return level(0);
}

export function isEmpty(node: Node): boolean {
  return node.kind === "struct" && node.members.length === 0;
}

/** Whether an enum's variants hold nothing, so that its value is just a name. */
export function isPlain(members: [string, Node][]): boolean {
  return members.every(([, node]) => isEmpty(node));
}
