import { svg } from "../dom";
import { whenChanged } from "../player/signal";
import { holds } from "../scene/arrange";
import { arrowhead, line, square } from "../scene/paint";
import type { Link, Readings } from "../scene/scene";
import { toneClass } from "./layers";

export class LinkPicture {
  readonly element: SVGGElement;
  /** What the keyboard lands on, if the link is a part. */
  readonly handle: SVGGElement = svg("g");

  constructor(readonly link: Link) {
    const { points, ask, label } = link;
    const path = (name: string, d: string) => svg("path", { class: name, d });
    this.element = svg("g", { class: `sc-link${toneClass(link.tone)}${link.quiet ? " is-quiet" : ""}` });
    this.element.append(path(`sc-line${link.dashed ? " is-dashed" : ""}`, line(points)));
    if (link.arrows !== "none") this.element.append(path("sc-head", arrowhead(points)));
    if (link.arrows === "both") this.element.append(path("sc-head", arrowhead(points.toReversed())));
    if (ask) this.element.append(path("sc-line is-ask", line(ask)), path("sc-head", arrowhead(ask)));
    if (link.part) this.element.append(path("sc-reach", line(points)));
    if (!label) return;
    if (link.part) this.handle.append(path("sc-handle", square(label.box)));
    label.lines.forEach((text, i) => {
      const at = { x: String(label.at[0]), y: String(label.at[1] + 14 * i) };
      this.handle.append(svg("text", { class: "sc-small is-middle", ...at }, text));
    });
    this.element.append(this.handle);
  }

  update(readings: Readings, down: boolean): void {
    this.show(down, !holds(this.link.active, readings));
  }

  private readonly show = whenChanged((down: boolean, idle: boolean) => {
    const { label, quiet } = this.link;
    this.element.classList.toggle("is-down", down);
    this.element.classList.toggle("is-faint", idle && Boolean(label));
    this.element.classList.toggle("is-quiet", Boolean(quiet) || (idle && !label));
  });
}
