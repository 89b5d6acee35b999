// The points of a Drag control, moved by pointer, by arrow keys, or by two taps.

import { fraction } from "./axes";
import type { Drag, Point } from "./controls";
import { html, keepChildren } from "./dom";
import { colours } from "./marks";
import type { Look, Panel } from "./scene";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
const GRASP_PIXELS = 22;
const TAP_PIXELS = 4;
const PATIENCE_MS = 16;

function snap(value: number, step: number, [low, high]: [number, number]): number {
  return Math.min(high, Math.max(low, Number((Math.round(value / step) * step).toPrecision(12))));
}

export class Handles {
  readonly element: HTMLElement;
  private points: Point[];
  private panel?: Panel;
  private held?: { index: number; from: Point; moved: boolean };
  /** A point that was tapped goes wherever the next tap is, for hands that cannot drag. */
  private picked?: number;
  private overdue?: number;

  constructor(
    private readonly control: Drag,
    private readonly changed: (points: Point[]) => void,
  ) {
    this.points = control.default;
    this.element = html("div", {
      class: "slr-handles slr-role",
      role: "group",
      "aria-label": `${control.label}. Move with the arrow keys.`,
    });
    this.element.addEventListener("pointerdown", (event) => this.grasp(event));
    this.element.addEventListener("pointermove", (event) => this.drag(event));
    this.element.addEventListener("pointercancel", () => {
      this.held = undefined;
    });
    this.element.addEventListener("pointerup", (event) => this.release(event));
    this.element.addEventListener("keydown", (event) => this.nudge(event));
  }

  attach(overlay: HTMLElement, panel: Panel, look: Look): void {
    if (this.element.parentElement !== overlay) overlay.append(this.element);
    this.element.style.cssText = colours(look);
    this.panel = panel;
    this.draw();
  }

  /** Handles wait a moment for their picture. Painted first, they would delay it by a frame. */
  place(points: Point[]): void {
    this.points = points;
    this.overdue ??= window.setTimeout(() => this.draw(), PATIENCE_MS);
  }

  private draw(): void {
    clearTimeout(this.overdue);
    this.overdue = undefined;
    const { panel, points } = this;
    if (!panel) return;
    const make = () => html("button", { type: "button", class: "slr-handle" });
    keepChildren(this.element, points.length, make).forEach((handle, i) => {
      const [x, y] = points[i];
      const [left, bottom] = [100 * fraction(panel.x, x), 100 * fraction(panel.y, y)];
      handle.setAttribute("style", `left:${left}%;bottom:${bottom}%`);
      handle.ariaLabel = `Point ${i + 1} of ${points.length}, at ${x}, ${y}`;
      handle.classList.toggle("slr-picked", i === this.picked);
    });
  }

  private grasp(event: PointerEvent): void {
    const distances = [...this.element.children].map((handle) => {
      const box = handle.getBoundingClientRect();
      return Math.hypot(box.x + box.width / 2 - event.x, box.y + box.height / 2 - event.y);
    });
    const nearest = Math.min(...distances);
    if (event.button !== 0 || nearest > GRASP_PIXELS) return;
    this.held = { index: distances.indexOf(nearest), from: [event.x, event.y], moved: false };
    this.element.setPointerCapture(event.pointerId);
    event.preventDefault();
    (this.element.children[this.held.index] as HTMLElement).focus({ preventScroll: true });
  }

  private drag(event: PointerEvent): void {
    if (!this.held) return;
    const [x, y] = this.held.from;
    this.held.moved ||= Math.hypot(event.x - x, event.y - y) > TAP_PIXELS;
    if (this.held.moved) this.moveToPointer(this.held.index, event);
  }

  private release(event: PointerEvent): void {
    const { held, picked } = this;
    this.held = undefined;
    this.picked = held && !held.moved && held.index !== picked ? held.index : undefined;
    if (!held && picked !== undefined) this.moveToPointer(picked, event);
    if (held?.moved) this.place(this.points);
    else this.draw();
  }

  private nudge(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab moves to another cell
    const index = [...this.element.children].indexOf(event.target as Element);
    const [[x, y], [dx, dy]] = [this.points[index], this.control.step];
    const stride = event.shiftKey ? 5 : 1;
    this.move(index, x + stride * arrow[0] * dx, y + stride * arrow[1] * dy);
  }

  private moveToPointer(index: number, event: PointerEvent): void {
    if (!this.panel) return;
    const { x, y } = this.panel;
    const box = this.element.getBoundingClientRect();
    const [across, up] = [(event.x - box.left) / box.width, (box.bottom - event.y) / box.height];
    this.move(index, x.low + across * (x.high - x.low), y.low + up * (y.high - y.low));
  }

  private move(index: number, x: number, y: number): void {
    const { step, x: xLimits, y: yLimits } = this.control;
    const [old, to] = [this.points[index], [x, y]];
    const point = [xLimits, yLimits].map((limits, axis) =>
      limits[0] === limits[1] || to[axis] === old[axis]
        ? old[axis]
        : snap(to[axis], step[axis], limits),
    ) as Point;
    if (String(point) === String(old)) return;
    this.place(this.points.with(index, point));
    this.changed(this.points);
  }
}
