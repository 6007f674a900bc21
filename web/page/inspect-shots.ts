/** The inspector's shots: each with the hitboxes as the shooter had them, and as the server rewound them. */

import { element, make, say } from "./elements.js";

const MOST_SHOTS = 50;
const COLOURS = { shooter: "#4fd1ff", server: "#ffd84d" };
const OUTLINE_POINTS = 72;
/** The least that the picture spans, in the game's units. */
const LEAST_SPAN = 2.6;

type Vector = number[];

/** A box that is grown by a radius. */
interface Part {
  name: string;
  isHit: boolean;
  centre: Vector;
  halfAxes: Vector[];
  radius: number;
}

/** One side's account. */
export interface Shot {
  isServers: boolean;
  tick: number;
  origin: Vector;
  direction: Vector;
  claimed: number;
  used: number;
  hit: string;
  words: string;
  parts: Part[];
}

interface Entry {
  shooter?: Shot;
  server?: Shot;
  button: HTMLButtonElement;
}

const dot = (a: Vector, b: Vector): number => a.reduce((sum, value, at) => sum + value * b[at], 0);
const minus = (a: Vector, b: Vector): Vector => a.map((value, at) => value - b[at]);
const unit = (a: Vector): Vector => a.map((value) => value / (Math.hypot(...a) || 1));
const cross = ([a, b, c]: Vector, [x, y, z]: Vector): Vector => [b * z - c * y, c * x - a * z, a * y - b * x];

/** A flat game is seen from above, and one in 3D along the shot. */
function projection({ direction, parts }: Shot): (vector: Vector) => Vector {
  if (parts[0].halfAxes.length === 2) return ([x, y]) => [x, y];
  const right = unit(cross(direction, Math.abs(unit(direction)[1]) > 0.99 ? [0, 0, 1] : [0, 1, 0]));
  const up = unit(cross(right, direction));
  return (vector) => [dot(vector, right), dot(vector, up)];
}

/** Its furthest point in each direction. */
function outline({ centre, halfAxes, radius }: Part, project: (vector: Vector) => Vector): Vector[] {
  return Array.from({ length: OUTLINE_POINTS }, (_, at) => {
    const angle = ((at + 0.5) / OUTLINE_POINTS) * 2 * Math.PI;
    const way = [Math.cos(angle), Math.sin(angle)];
    const steps = [way.map((value) => value * radius), ...halfAxes.map(project).map((axis) => axis.map((value) => value * Math.sign(dot(axis, way))))];
    return steps.reduce((point, step) => [point[0] + step[0], point[1] + step[1]], project(centre));
  });
}

function draw({ shooter, server }: Entry): void {
  const canvas = element<HTMLCanvasElement>("shot-picture");
  const pen = canvas.getContext("2d");
  const first = [server, shooter].find((shot) => shot?.parts.length);
  canvas.hidden = !first;
  if (!pen || !first) return;
  const project = projection(first);
  const gap = (part: Part): number => (part.isHit ? -1 : Math.hypot(...cross(minus(part.centre, first.origin), unit(first.direction))));
  const focus = first.parts.reduce((best, part) => (gap(part) < gap(best) ? part : best));
  const centre = project(focus.centre);
  const reach = Math.max(gap(focus), ...outline(focus, project).map((point) => Math.hypot(...minus(point, centre))));
  const scale = canvas.height / Math.max(LEAST_SPAN, 2.6 * reach);
  const place = (point: Vector): [number, number] => [canvas.width / 2 + (point[0] - centre[0]) * scale, canvas.height / 2 - (point[1] - centre[1]) * scale];
  pen.reset();
  for (const [shot, colour, width] of [[shooter, COLOURS.shooter, 4], [server, COLOURS.server, 4]] as const) {
    if (!shot) continue;
    Object.assign(pen, { strokeStyle: colour, fillStyle: `${colour}30`, lineWidth: width, lineCap: "round" });
    // Where the two agree, the shooter's shows between the server's dashes.
    pen.setLineDash(shot.isServers ? [12, 14] : []);
    for (const part of shot.parts) {
      pen.beginPath();
      outline(part, project).forEach((point) => pen.lineTo(...place(point)));
      pen.closePath();
      if (part.isHit) pen.fill();
      pen.stroke();
    }
    const length = Math.hypot(...minus(focus.centre, shot.origin)) + canvas.width / scale;
    const end = place(project(unit(shot.direction).map((value, at) => shot.origin[at] + value * length)));
    pen.beginPath();
    pen.moveTo(...place(project(shot.origin)));
    pen.lineTo(...end);
    pen.stroke();
    pen.beginPath();
    pen.arc(...end, 8, 0, 2 * Math.PI);
    pen.stroke();
  }
}

function verdict({ shooter, server }: Entry): string {
  if (shooter && server) return shooter.hit === server.hit ? "both agree" : "they differ";
  return shooter ? "the shooter's side only" : "the server's side only";
}

export class ShotList {
  private readonly entries: Entry[] = [];
  /** Without one, the newest is shown. */
  private chosen?: Entry;

  constructor() {
    element("shot-list").replaceChildren();
  }

  add(shots: Shot[]): void {
    for (const shot of shots) {
      const side = shot.isServers ? "server" : "shooter";
      const waiting = this.entries.filter((it) => !it[side] && (it.shooter ?? it.server)?.claimed === shot.claimed);
      const entry = waiting.find((it) => String((it.shooter ?? it.server)?.direction) === String(shot.direction)) ?? waiting.at(0) ?? this.begin();
      entry[side] = shot;
      entry.button.textContent = `tick ${shot.tick}: ${shot.hit ? "hit" : "miss"}, ${verdict(entry)}`;
      entry.button.classList.toggle("disputed", verdict(entry) === "they differ");
    }
    if (shots.length > 0) this.show(this.chosen ?? this.entries.findLast((it) => it.server) ?? this.entries[this.entries.length - 1]);
  }

  private begin(): Entry {
    const entry: Entry = { button: make("button") };
    entry.button.onclick = () => {
      this.chosen = this.chosen === entry ? undefined : entry;
      entry.button.blur();
      this.show(entry);
    };
    element("shot-list").prepend(entry.button);
    if (this.entries.push(entry) > MOST_SHOTS) this.entries.shift()?.button.remove();
    return entry;
  }

  private show(entry: Entry): void {
    const { shooter, server } = entry;
    this.entries.forEach((it) => (it.button.ariaPressed = String(it === this.chosen)));
    const clamp = server && server.used !== server.claimed ? `, and was rewound to tick ${server.used.toFixed(1)} where ${server.claimed.toFixed(1)} was asked` : "";
    say("shot-shooter", shooter ? `The shooter: ${shooter.words}` : "");
    say("shot-server", server ? `The server: ${server.words}${clamp}` : "");
    draw(entry);
  }
}
