/** Calls `paint` at most once for each animation frame, and not at all while nothing asks for it. */
export class Painter {
  private request = 0;
  private wanted = false;

  constructor(private readonly paint: () => void) {}

  ask(): void {
    this.wanted = true;
    this.request ||= requestAnimationFrame(() => this.tick());
  }

  /** Paints what was asked for at once. */
  flush(): void {
    if (!this.wanted) return;
    this.paint();
    this.wanted = false;
  }

  stop(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
  }

  private tick(): void {
    // It stays for one more frame. A request that the player makes just before this would else wait for the next.
    this.request = this.wanted ? requestAnimationFrame(() => this.tick()) : 0;
    this.flush();
  }
}
