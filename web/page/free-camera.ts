/** A camera that the viewer of a recording moves, over a flat picture or a 3D one. */

import type { Aim } from "./paint.js";

const RADIANS_A_PIXEL = 0.006;
const STEEPEST = 1.55;
const FIELD_OF_VIEW = 1;
const SPANS = [1, 5000];

export class FreeCamera {
  /** What it looks at, and how much of the world it has across the screen's shorter side. */
  private target = [0, 0, 0];
  private span = 0;
  private yaw = 0.6;
  private pitch = -0.7;
  private isFlat = true;
  private readonly pointers = new Map<number, PointerEvent>();

  constructor(private readonly surface: HTMLElement) {
    surface.style.touchAction = "none";
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, event);
    };
    surface.onlostpointercapture = (event) => this.pointers.delete(event.pointerId);
    surface.onpointermove = (event) => this.drag(event);
    surface.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(event.deltaY / 600));
    };
  }

  /** It starts again from the game's own camera. */
  reset(): void {
    this.span = 0;
  }

  readonly aim: Aim = (flat, models) => {
    const isFlat = models.length === 0;
    if (this.span === 0 || isFlat !== this.isFlat) {
      this.target = isFlat ? [flat[0], flat[1], 0] : [models[0], 0, models[2]];
      this.span = isFlat ? flat[2] : 40;
      this.isFlat = isFlat;
    }
    const [x, y, z] = this.target;
    if (isFlat) return flat.set([x, y, this.span]);
    const { sin, cos } = Math;
    const { yaw, pitch } = this;
    const distance = this.span / 2 / Math.tan(FIELD_OF_VIEW / 2);
    const eye = [x + distance * cos(pitch) * sin(yaw), y - distance * sin(pitch), z + distance * cos(pitch) * cos(yaw)];
    const turn = [cos(yaw / 2) * sin(pitch / 2), sin(yaw / 2) * cos(pitch / 2), -sin(yaw / 2) * sin(pitch / 2), cos(yaw / 2) * cos(pitch / 2)];
    models.set([...eye, ...turn, FIELD_OF_VIEW]);
  };

  private zoom(factor: number): void {
    if (this.span > 0 && Number.isFinite(factor)) this.span = Math.min(Math.max(this.span * factor, SPANS[0]), SPANS[1]);
  }

  private drag(event: PointerEvent): void {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    this.pointers.set(event.pointerId, event);
    const right = event.clientX - before.clientX;
    const down = event.clientY - before.clientY;
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const gap = (pointer: PointerEvent): number => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY);
      this.zoom(gap(before) / gap(event));
      this.pan(right / 2, down / 2);
    } else if (this.isFlat || event.shiftKey || event.buttons > 1) {
      this.pan(right, down);
    } else {
      this.yaw -= right * RADIANS_A_PIXEL;
      this.pitch = Math.min(Math.max(this.pitch - down * RADIANS_A_PIXEL, -STEEPEST), 0);
    }
  }

  private pan(right: number, down: number): void {
    const scale = this.span / Math.min(this.surface.clientWidth, this.surface.clientHeight);
    const sin = Math.sin(this.yaw);
    const cos = Math.cos(this.yaw);
    const way = this.isFlat ? [-right, down, 0] : [-right * cos - down * sin, 0, right * sin - down * cos];
    this.target = this.target.map((part, axis) => part + way[axis] * scale);
  }
}
