import { svg } from "../dom";
import type { Layers } from "../scene/paint";

/** The paths of each group, by class. Asking the DOM for them would cost as much as writing to it. */
const shownIn = new WeakMap<Element, Map<string, { readonly path: Element; d: string }>>();

/**
 * Makes the paths of a group show these layers, and touches only what differs. A path keeps its class, as a
 * change would have it styled again.
 */
export function showLayers(group: Element, layers: Layers): void {
  const shown = shownIn.get(group) ?? new Map<string, { path: Element; d: string }>();
  shownIn.set(group, shown);
  for (const [name, { path }] of shown) {
    if (layers.has(name)) continue;
    path.remove();
    shown.delete(name);
  }
  let next = group.firstElementChild;
  for (const [name, d] of layers) {
    const layer = shown.get(name) ?? { path: svg("path", { class: name }), d: "" };
    shown.set(name, layer);
    if (layer.d !== d) layer.path.setAttribute("d", d);
    layer.d = d;
    if (layer.path === next) next = next.nextElementSibling;
    else group.insertBefore(layer.path, next);
  }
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
