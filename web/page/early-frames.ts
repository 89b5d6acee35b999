// Frames that the build computed for each control moved alone, shown while Python starts.

import type { Setting, Settings } from "../view/controls";
import type { Frame, Scene } from "../view/scene";

/** Scenes as JSON, from publishing/embed/labs.py. A null mark is the one in the opening scene. */
type Stored = [Setting, string][];

const same = (a: Setting, b: Setting) => JSON.stringify(a) === JSON.stringify(b);

export class EarlyFrames {
  private readonly files = new Map<string, Promise<Stored>>();

  constructor(
    private readonly addresses: Record<string, string>,
    private readonly defaults: Settings,
    private readonly opening: Scene,
  ) {}

  prefetch(): void {
    for (const name of Object.keys(this.addresses)) void this.load(name);
  }

  async find(settings: Settings): Promise<Frame | undefined> {
    const moved = Object.keys(settings).filter((key) => !same(settings[key], this.defaults[key]));
    if (moved.length === 0) return { scene: this.opening };
    const [name] = moved;
    if (moved.length > 1 || !(name in this.addresses)) return undefined;
    const text = (await this.load(name)).find(([setting]) => same(setting, settings[name]))?.[1];
    if (!text) return undefined;
    const scene: Scene = JSON.parse(text);
    const panels = scene.panels.map((panel, p) => ({
      ...panel,
      marks: panel.marks.map((mark, m) => mark ?? this.opening.panels[p].marks[m]),
    }));
    return { scene: { ...scene, panels } };
  }

  private load(name: string): Promise<Stored> {
    const file =
      this.files.get(name) ??
      fetch(this.addresses[name])
        .then((response) => response.json())
        .catch(() => []); // Python will answer instead, a moment later.
    this.files.set(name, file);
    return file;
  }
}
