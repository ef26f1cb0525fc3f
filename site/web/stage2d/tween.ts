/** One animation at a time, on the wall clock, so that it also ends while the run is paused. */
export class Tween {
  private request = 0;

  /** Calls `step` with an eased share that ends at 1. With no time, or reduced motion, it goes there at once. */
  run(milliseconds: number, step: (share: number) => void): void {
    this.stop();
    if (milliseconds === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      step(1);
      return;
    }
    const start = performance.now();
    const tick = () => {
      const share = Math.min(1, (performance.now() - start) / milliseconds);
      this.request = share < 1 ? requestAnimationFrame(tick) : 0;
      step(share * share * (3 - 2 * share));
    };
    tick();
  }

  get running(): boolean {
    return this.request !== 0;
  }

  stop(): void {
    if (this.request) cancelAnimationFrame(this.request);
    this.request = 0;
  }
}
