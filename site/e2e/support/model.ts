// Watching the 3D stage from outside, through the WebGL calls that it makes.
import type { Page } from "@playwright/test";

declare global {
  interface Window {
    /** The number of draw calls of each frame so far. */
    drawCalls: number[];
  }
}

/** Call it before the page loads. */
export function countDrawCalls(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    window.drawCalls = [];
    const gl = WebGL2RenderingContext.prototype;
    const before = (name: keyof typeof gl, note: (calls: number[]) => void) => {
      const original = gl[name] as (...inputs: unknown[]) => unknown;
      Object.assign(gl, {
        [name](this: unknown, ...inputs: unknown[]) {
          note(window.drawCalls);
          return original.apply(this, inputs);
        },
      });
    };
    before("clear", (calls) => calls.push(0));
    for (const name of [
      "drawArrays",
      "drawElements",
      "drawArraysInstanced",
      "drawElementsInstanced",
    ] as const) {
      before(name, (calls) => calls.push((calls.pop() ?? 0) + 1));
    }
  });
}

/** Makes canvases keep their last frame, for `pictureOf`. Call it before the page loads. */
export function keepFrames(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string, options?: object) {
        return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
      },
    });
  });
}

export interface Picture {
  /** How many colours it has, at 4 bits for each channel. */
  readonly colours: number;
  /** The share that its most common colour covers. */
  readonly flat: number;
  /** From 0 to 255. */
  readonly brightness: number;
  readonly hash: number;
}

/** What a canvas shows, without its labels, once what was asked for has been drawn. */
export function pictureOf(page: Page, index = 0): Promise<Picture> {
  return page
    .locator(".stage3d canvas")
    .nth(index)
    .evaluate(async (canvas: HTMLCanvasElement) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const [width, height] = [canvas.width >> 1, canvas.height >> 1];
      const copy = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
      copy.drawImage(canvas, 0, 0, width, height);
      const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
      const counts = new Map<number, number>();
      let [hash, green] = [0, 0];
      for (const pixel of pixels) {
        counts.set(pixel & 0xf0f0f0, (counts.get(pixel & 0xf0f0f0) ?? 0) + 1);
        hash = (Math.imul(hash, 31) + pixel) | 0;
        green += (pixel >> 8) & 0xff;
      }
      const flat = Math.max(...counts.values()) / pixels.length;
      return { colours: counts.size, flat, brightness: green / pixels.length, hash };
    });
}

/** The labels that touch another or leave the stage, by the letters that the browser drew, not the room kept for them. */
export function labelFaults(page: Page): Promise<string[]> {
  return page.locator(".stage3d").evaluateAll((stages) =>
    stages.flatMap((stage) => {
      const frame = stage.getBoundingClientRect();
      const labels = [
        ...stage.querySelectorAll<HTMLElement>('.stage3d-label:not([data-shows="nothing"])'),
      ].map((label) => {
        const letters = new Range();
        letters.selectNodeContents(label.firstElementChild as Element);
        return { text: label.textContent, box: letters.getBoundingClientRect() };
      });
      const touch = (a: DOMRect, b: DOMRect) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const leaves = ({ left, right, top, bottom }: DOMRect) =>
        left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom;
      return [
        ...(labels.length === 0 ? ["no label shows"] : []),
        ...labels.flatMap(({ text, box }, i) => [
          ...(leaves(box) ? [`${text} leaves the stage`] : []),
          ...labels
            .slice(i + 1)
            .flatMap((other) => (touch(box, other.box) ? `${text} touches ${other.text}` : [])),
        ]),
      ];
    }),
  );
}
