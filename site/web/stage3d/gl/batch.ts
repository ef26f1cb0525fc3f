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
    array[this.filled++] = a;
    array[this.filled++] = b;
    array[this.filled++] = c;
    array[this.filled++] = d;
  }

  /** What was written since the last call takes the place of what showed. */
  show(): void {
    this.mesh.geometry.instanceCount = this.filled / this.buffer.stride;
    this.mesh.visible = this.filled > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.filled);
    this.buffer.needsUpdate = true;
    this.filled = 0;
  }

  private allocate(length: number): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(new Float32Array(length), 4 * this.attributes.length);
    this.attributes.forEach((name, i) => {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i));
    });
    return buffer.setUsage(DynamicDrawUsage);
  }
}
