// Names and gauges of parts, as the scene gives them.

import type { Node, Scene, View } from "../scene/scene";
import type { Place } from "./stage";

/** Returns the number of the copy that `id` is of a name that may hold "{n}", "" if it has none, or null. */
function copyNumber(name: string | undefined, id: string): string | null {
  if (name === id) return "";
  const [before = "", after] = name?.split("{n}") ?? [];
  if (after === undefined || !id.startsWith(before) || !id.endsWith(after)) return null;
  const number = id.slice(before.length, id.length - after.length);
  return /^\d+$/.test(number) ? number : null;
}

/** The first node of a part, with the number of its copy filled in. */
export function findNode(views: readonly View[], part: string): Node | undefined {
  for (const node of views.flatMap((view) => view.nodes)) {
    const number = copyNumber(node.part, part);
    if (number === null) continue;
    const fill = (text: string) => text.replaceAll("{n}", number);
    return number ? { ...node, part, label: fill(node.label), shows: fill(node.shows) } : node;
  }
  return undefined;
}

export function viewHas(view: View, part: string): boolean {
  return [...view.nodes, ...view.links, ...view.connections].some(
    (item) => copyNumber(item.part, part) !== null,
  );
}

/** Such as "Broker 1", with the label of the plate that it stands on, if it does. */
export function partName(scene: Scene, part: string): { name: string; plate: string } {
  const node = findNode(scene.views, part);
  const nodes = scene.views.find((view) => viewHas(view, part))?.nodes ?? [];
  let plate = "";
  for (let id = node?.within; id; ) {
    const holder = nodes.find((other) => other.id === id);
    if (holder?.form === "plate") plate = holder.label;
    id = holder?.within;
  }
  return { name: node?.label || part, plate };
}

export function placeName(scene: Scene, { part, member }: Place): string {
  const { name } = partName(scene, part);
  return member ? `${name} #${member}` : name;
}

/** Parts that a switch adds to the diagram. The reader may hide them without changing the run. */
export interface Layer {
  readonly setting: string;
  readonly nodes: readonly Node[];
}

export function layersOf(scene: Scene): Layer[] {
  const layers = new Map<string, Node[]>();
  for (const node of scene.views.flatMap((view) => view.nodes)) {
    for (const { setting, value, not } of node.when ?? []) {
      if (setting && value === String(!not)) layers.set(setting, [...(layers.get(setting) ?? []), node]);
    }
  }
  return [...layers].map(([setting, nodes]) => ({ setting, nodes }));
}
