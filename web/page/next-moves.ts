// Where a lab's controls can go next.

import {
  type Control,
  type Controls,
  defaults,
  type Setting,
  type Settings,
} from "../view/controls";

const NEAREST_STOPS = 101;
const REHEARSAL_ROUNDS = 12;

/** The settings that one touch can give a control, the likeliest first. */
export function nextMoves(control: Control, name: string, from: Settings): Setting[] {
  const now = from[name];
  switch (control.kind) {
    case "Slider": {
      const { stops } = control;
      const at = stops.indexOf(now as number);
      const order = [...stops.keys()].sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
      return order.slice(1, NEAREST_STOPS).map((index) => stops[index]);
    }
    case "Choice":
      return control.options.filter((option) => option !== now);
    case "Toggle":
      return [!now];
    case "NewSample":
      return [(now as number) + 1];
    case "Record":
      return [[...(now as number[]), from[control.of] as number]];
    case "Drag":
      return Object.values(control.presets);
  }
}

/** The defaults, then each control in turn moved a little from them. */
export function* rehearsal(controls: Controls): Generator<Settings> {
  const opening = defaults(controls);
  yield opening;
  for (let round = 0; round < REHEARSAL_ROUNDS; round++) {
    for (const [name, control] of Object.entries(controls)) {
      const moves = nextMoves(control, name, opening);
      yield { ...opening, [name]: moves[round % moves.length] ?? control.default };
    }
  }
}
