/** Draws a game's sketch on a canvas. */

import type { Session } from "../src/index.js";
import { element } from "./elements.js";
import { showFault } from "./notice.js";
import type { Stage } from "./stage.js";

const GRID = 5;
let stage: Stage | "loading" | undefined;

/** three.js is fetched by the first picture that has a camera. */
function paintModels({ player }: Session, models: Float64Array, ghosts?: Float64Array): void {
  element("stage").hidden = models.length === 0;
  if (models.length === 0 || stage === "loading") return;
  if (stage) return stage.draw(models, ghosts);
  stage = "loading";
  import("./stage.js")
    .then(({ Stage }) => (stage = new Stage(element<HTMLCanvasElement>("stage"), (mesh) => player.triangles?.(mesh) ?? new Float64Array())))
    .catch((error: unknown) => showFault("Cannot draw", `This game is in 3D, which needs WebGL 2. ${String(error)}`));
}

function figures(pen: CanvasRenderingContext2D, numbers: Float64Array, texts: string[], scale: number, isGhost: boolean): void {
  for (let at = 3; at < numbers.length; at += 7) {
    const [kind, colour, x, y, a, b, c] = numbers.subarray(at, at + 7);
    pen.fillStyle = pen.strokeStyle = `#${colour.toString(16).padStart(8, "0")}`;
    pen.save();
    pen.translate(x * scale, -y * scale);
    pen.beginPath();
    if (kind === 0) pen.arc(0, 0, Math.abs(a) * scale, 0, 2 * Math.PI);
    if (kind === 1) {
      pen.rotate(-c);
      pen.rect(-a * scale, -b * scale, 2 * a * scale, 2 * b * scale);
    }
    if (kind === 2) {
      pen.lineWidth = c * scale;
      pen.moveTo(0, 0);
      pen.lineTo((a - x) * scale, (y - b) * scale);
    }
    if (kind === 3 && !isGhost) pen.fillText(texts.shift() ?? "", 0, 4);
    if (isGhost || kind === 2) pen.stroke();
    else pen.fill();
    pen.restore();
  }
}

/** Changes the camera, which is the first numbers of a flat picture or of the models. */
export type Aim = (flat: Float64Array, models: Float64Array) => void;

/** Returns the sketch's notes. */
export function paint(canvas: HTMLCanvasElement, session: Session, withGhosts: boolean, aim?: Aim): string[] {
  const pen = canvas.getContext("2d");
  if (!pen) return [];
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const take = (lastHeard: boolean): { numbers: Float64Array; texts: string[]; models: Float64Array } => {
    const picture = session.player.picture(lastHeard);
    const { numbers, texts, models = new Float64Array() } = picture;
    picture.free();
    return { numbers, texts, models };
  };
  const { numbers, texts, models } = take(false);
  aim?.(numbers, models);
  const ghosts = withGhosts ? take(true) : undefined;
  paintModels(session, models, ghosts?.models);
  const isFlat = models.length === 0;
  const scale = Math.min(width, height) / numbers[2];
  const left = width / 2 - numbers[0] * scale;
  const top = height / 2 + numbers[1] * scale;
  const pitch = GRID * scale * Math.ceil(numbers[2] / 60);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = "#172036";
  for (let x = left % pitch; isFlat && x < width; x += pitch) pen.fillRect(x, 0, 1, height);
  for (let y = top % pitch; isFlat && y < height; y += pitch) pen.fillRect(0, y, width, 1);
  pen.translate(left, top);
  pen.font = "12px system-ui, sans-serif";
  pen.textAlign = "center";
  figures(pen, numbers, texts, scale, false);
  pen.globalAlpha = 0.6;
  if (ghosts && isFlat) figures(pen, ghosts.numbers, ghosts.texts, scale, true);
  return texts;
}

/** Draws some series, each against its own peak, newest at the right. */
export function graph(canvas: HTMLCanvasElement, series: [colour: string, values: number[]][]): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.reset();
  pen.lineWidth = 3;
  for (const [colour, values] of series) {
    const peak = Math.max(1, ...values) * 1.15;
    pen.beginPath();
    values.forEach((value, at) => pen.lineTo(canvas.width - (values.length - 1 - at) * 12, (canvas.height - 3) * (1 - value / peak)));
    pen.strokeStyle = colour;
    pen.stroke();
  }
}
