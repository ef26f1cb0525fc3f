import { svg } from "../dom";
import type { Layers } from "../scene/paint";

/** Makes the paths of a group show these layers, and touches only what differs. */
export function showLayers(group: Element, layers: Layers): void {
  let i = 0;
  for (const [name, d] of layers) {
    const path = group.children[i++] ?? group.appendChild(svg("path"));
    if (path.getAttribute("class") !== name) path.setAttribute("class", name);
    if (path.getAttribute("d") !== d) path.setAttribute("d", d);
  }
  while (group.children.length > i) group.lastElementChild?.remove();
}

export function toneClass(tone: string | undefined): string {
  return tone ? ` tone-${tone}` : "";
}

/** Moves a class from one set of elements to another, which it returns. */
export function swapClass(name: string, before: ReadonlySet<Element>, after: Set<Element>): Set<Element> {
  for (const element of before) if (!after.has(element)) element.classList.remove(name);
  for (const element of after) if (!before.has(element)) element.classList.add(name);
  return after;
}
