// Draws the frames of a contact sheet, for publishing/snapshot.py.

import "../view/view.css";
import type { Controls, Settings } from "../view/controls";
import { LabView } from "../view/lab-view";
import type { Frame } from "../view/scene";
import { dataOf } from "./embedded";

for (const cell of document.querySelectorAll<HTMLElement>(".slr-view")) {
  const data = dataOf<{ controls: Controls; settings: Settings; frame: Frame }>(cell);
  const view = new LabView(data.controls, () => {});
  cell.append(view.picture, view.sentence);
  view.placeHandles(data.settings);
  view.show(data.frame);
}
