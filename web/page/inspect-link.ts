/** The inspector's graphs: round trip, loss, buffer, and bytes by component. */

import type { Status } from "../src/index.js";
import { element, make, say } from "./elements.js";
import type { Findings } from "./inspector.js";
import { graph } from "./paint.js";

const SAMPLES = 60;
const COLOURS = ["#4fd1ff", "#ffb454", "#7dff9b", "#ff5d73", "#c79bff", "#f4f07a", "#ff9be0", "#aab8d4"];
/** They are listed last, and would dwarf the game's in the graph. */
const OWN_BYTES = "the inspector";
/** A rate is over this many samples. */
const SMOOTHING = 4;

function remember<T>(history: T[], newest: T): T[] {
  history.splice(0, history.push(newest) - SAMPLES);
  return history;
}

export class LinkGraphs {
  private readonly series = { trip: [] as number[], loss: [] as number[], buffer: [] as number[] };
  private loss?: number;
  /** The server's running totals, which it sends as often as this samples. */
  private totals: Map<string, number>[] = [];

  constructor(private readonly sampleMs: number) {}

  note({ loss, bits, server }: Findings): void {
    this.loss = loss * 100;
    if (server.kind !== "on") this.totals = [];
    else if (bits) remember(this.totals, new Map(bits));
  }

  sample({ roundTripMs, delayMs }: Status): void {
    this.plot("trip", roundTripMs ?? undefined, "ms", COLOURS[0]);
    this.plot("loss", this.loss, "%", COLOURS[3]);
    this.plot("buffer", delayMs?.buffer, "ms", COLOURS[2]);
    this.plotBytes();
  }

  private plot(name: keyof LinkGraphs["series"], value: number | undefined, unit: string, colour: string): void {
    if (value === undefined) return say(`${name}-now`, "not known");
    const values = remember(this.series[name], value);
    say(`${name}-now`, `${value.toFixed(0)} ${unit}, at most ${Math.max(...values).toFixed(0)}`);
    graph(element<HTMLCanvasElement>(`${name}-graph`), [[colour, values]]);
  }

  private bytesASecond(name: string): number[] {
    return this.totals.slice(1).map((now, at) => {
      const earlier = Math.max(0, at + 1 - SMOOTHING);
      const bits = (now.get(name) ?? 0) - (this.totals[earlier].get(name) ?? 0);
      return bits / 8 / (((at + 1 - earlier) * this.sampleMs) / 1000);
    });
  }

  private plotBytes(): void {
    const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
    const all = [...(this.totals.at(-1)?.keys() ?? [])].map((name) => ({ name, rates: this.bytesASecond(name) }));
    const ranked = all.filter(({ name, rates }) => name !== OWN_BYTES && sum(rates) > 0).sort((a, b) => sum(b.rates) - sum(a.rates));
    const drawn = ranked.slice(0, COLOURS.length).map(({ rates }, at): [string, number[]] => [COLOURS[at], rates]);
    element("bytes-by-component").hidden = ranked.length === 0;
    graph(element<HTMLCanvasElement>("bytes-graph"), drawn, Math.max(1, ...drawn.flatMap(([, rates]) => rates)));
    const rows = [...ranked, ...all.filter(({ name }) => name === OWN_BYTES)].map(({ name, rates }, at) => {
      const row = make("div", name, make("output", `${rates.at(-1)?.toFixed(0)} B/s`));
      row.style.color = drawn[at]?.[0] ?? "#8494b5";
      return row;
    });
    element("bytes-legend").replaceChildren(...rows);
  }
}
