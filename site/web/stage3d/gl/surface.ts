// The canvas, its WebGL context, and all that is drawn on it.

import { type Camera, Color, Scene, SRGBColorSpace, WebGLRenderer } from "three";
import { el } from "../../dom";
import type { Palette } from "../palette";
import { Charms } from "./charms";
import { createUniforms } from "./light";
import { Shadows } from "./shadows";
import { Solids } from "./solids";
import { Strokes } from "./strokes";

/** How long the browser has to give a lost context back, before a new canvas takes over. */
const patienceMilliseconds = 1500;
const mostPixelsPerPoint = 2;

/** The context is asked for here, since three.js would log an error where there is none. */
function openRenderer(): WebGLRenderer | undefined {
  const canvas = el("canvas", { "aria-hidden": "true" });
  const context = canvas.getContext("webgl2", { alpha: false, antialias: true });
  return context ? new WebGLRenderer({ canvas, context }) : undefined;
}

export class Surface {
  readonly element = el("div", { class: "stage3d-surface" });
  private readonly uniforms = createUniforms();
  /** Each layer is filled anew when what it shows has changed: the parts, the links, and what moves. */
  readonly parts = this.layer();
  readonly links = this.layer();
  readonly traffic;
  private readonly scene = new Scene();
  private readonly table = new Color();
  private readonly notice = el("p", { class: "stage3d-notice", role: "status" });
  private renderer: WebGLRenderer;
  private retry = 0;

  /** `restored` is called when a lost picture can be drawn again. */
  constructor(
    outlines: Readonly<Record<string, string>>,
    private readonly restored: () => void,
  ) {
    const renderer = openRenderer();
    if (!renderer) throw new Error("This browser has no WebGL 2, or has it switched off.");
    this.renderer = this.adopt(renderer);
    this.traffic = { ...this.layer(), charms: new Charms(this.uniforms, outlines) };
    for (const layer of [this.parts, this.links, this.traffic]) {
      layer.strokes.object.renderOrder = layer === this.traffic ? 2 : 1;
      this.scene.add(...Object.values(layer).map(({ object }) => object));
    }
  }

  setPalette({ table, shade, shadow }: Palette): void {
    this.table.setRGB(...table, SRGBColorSpace);
    this.uniforms.shade.value.set(...shade);
    this.uniforms.shadow.value.set(...shadow);
  }

  render(camera: Camera, { w, h }: { w: number; h: number }): void {
    const { renderer } = this;
    const ratio = Math.min(devicePixelRatio, mostPixelsPerPoint);
    const { width, height } = renderer.domElement;
    if (width !== Math.floor(w * ratio) || height !== Math.floor(h * ratio)) {
      renderer.setDrawingBufferSize(w, h, ratio);
    }
    this.uniforms.viewport.value.set(w, h);
    renderer.setClearColor(this.table);
    renderer.render(this.scene, camera);
  }

  dispose(): void {
    clearTimeout(this.retry);
    this.release();
  }

  private layer() {
    const { uniforms } = this;
    return { solids: new Solids(uniforms), shadows: new Shadows(uniforms), strokes: new Strokes(uniforms) };
  }

  private adopt(renderer: WebGLRenderer): WebGLRenderer {
    const canvas = renderer.domElement;
    this.element.replaceChildren(canvas, this.notice);
    canvas.addEventListener("webglcontextlost", () => {
      if (!canvas.isConnected) return;
      this.notice.textContent = "The browser took away the 3D picture. Trying to get it back…";
      this.replaceSoon();
    });
    canvas.addEventListener("webglcontextrestored", () => this.recover());
    return renderer;
  }

  private replaceSoon(): void {
    this.retry = setTimeout(() => {
      const renderer = openRenderer();
      if (!renderer) {
        this.notice.textContent = "The browser gives no 3D picture for now. The 2D view shows the same run.";
        return this.replaceSoon();
      }
      this.release();
      this.renderer = this.adopt(renderer);
      this.recover();
    }, patienceMilliseconds);
  }

  private recover(): void {
    clearTimeout(this.retry);
    this.notice.textContent = "";
    this.restored();
  }

  /** A page may hold only a few contexts, so one that is done with is given up at once. */
  private release(): void {
    this.renderer.domElement.remove();
    this.renderer.dispose();
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
  }
}

export type Layer = Surface["parts"];

export function show(layer: Layer): void {
  for (const each of Object.values(layer)) each.show();
}
