/** Strings become text nodes, never markup. False, null and undefined are left out. */
export type Child = Node | string | number | false | null | undefined;

/** A function under a name such as `onclick` is a listener. True is an empty attribute; false omits it. */
export type Attributes = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => void;
} & Record<string, string | number | boolean | null | undefined | ((event: never) => void)>;

/** Makes an HTML element: `el("button", { class: "button", onclick: play }, "Play")`. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

/** Makes an SVG element, as `el` does. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A decorative line icon, from a path on a 24 by 24 grid. */
export function icon(path: string): SVGSVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}

/** Finds an element that the page's template must have. */
export function required<Found extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** What the build gave this page as `Page.Data`. */
export function pageData<Data>(): Data {
  return JSON.parse(required("#page-data").textContent ?? "");
}

function fill<Made extends Element>(
  element: Made,
  attributes: Attributes,
  children: (Child | Child[])[],
): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value === true) element.setAttribute(name, "");
    else if (present(value)) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (present(child)) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

function present<Value>(value: Value | false | null | undefined): value is Value {
  return value !== false && value !== null && value !== undefined;
}
