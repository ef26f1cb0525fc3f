import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from "three";

/** Any number of copies of one geometry in one draw call. Each copy has a vec4 for each of `attributes`. */
export class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  private buffer: InstancedInterleavedBuffer;
  private filled = 0;
  /** A layer is written whole, but mostly as it was, and only the stretch that differs is sent again. */
  private changedFrom = 0;
  private changedTo = 0;

  constructor(
    shape: BufferGeometry,
    material: Material,
    private readonly attributes: readonly string[],
  ) {
    const geometry = new InstancedBufferGeometry().setIndex(shape.index);
    geometry.attributes = { ...shape.attributes };
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.visible = false;
    this.buffer = this.allocate(32 * 4 * attributes.length);
  }

  /** Gives the next attribute its value. */
  write(a: number, b: number, c: number, d: number): void {
    if (this.filled === this.buffer.array.length) {
      const before = this.buffer.array;
      // The renderer learns the size of a buffer only with a geometry that is new to it.
      this.mesh.geometry.dispose();
      this.buffer = this.allocate(2 * before.length);
      this.buffer.array.set(before);
    }
    const { array } = this.buffer;
    const at = this.filled;
    const { fround } = Math;
    this.filled += 4;
    const same =
      array[at] === fround(a) &&
      array[at + 1] === fround(b) &&
      array[at + 2] === fround(c) &&
      array[at + 3] === fround(d);
    if (same) return;
    array[at] = a;
    array[at + 1] = b;
    array[at + 2] = c;
    array[at + 3] = d;
    if (this.changedTo === 0) this.changedFrom = at;
    this.changedTo = this.filled;
  }

  /** What was written since the last call takes the place of what showed. */
  show(): void {
    this.mesh.geometry.instanceCount = this.filled / this.buffer.stride;
    this.mesh.visible = this.filled > 0;
    if (this.changedTo > 0) {
      this.buffer.addUpdateRange(this.changedFrom, this.changedTo - this.changedFrom);
      this.buffer.needsUpdate = true;
    }
    this.filled = this.changedTo = 0;
  }

  private allocate(length: number): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(new Float32Array(length), 4 * this.attributes.length);
    this.attributes.forEach((name, i) => {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i));
    });
    return buffer.setUsage(DynamicDrawUsage);
  }
}
