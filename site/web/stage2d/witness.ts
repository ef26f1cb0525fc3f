import type { Readings } from "../scene/scene";

/** Remembers which gauges and settings a painter read. While they keep their values, it would paint the same again. */
export class Witness {
  private unchanged: ((readings: Readings) => boolean)[] | undefined;

  /** Calls `paint` unless all that it read last time is unchanged. */
  repaint(readings: Readings, paint: (readings: Readings) => void): void {
    if (this.unchanged?.every((holds) => holds(readings))) return;
    const unchanged: NonNullable<typeof this.unchanged> = [];
    this.unchanged = unchanged;
    paint({
      setting(key) {
        const value = readings.setting(key);
        unchanged.push((later) => later.setting(key) === value);
        return value;
      },
      gauge(part, key, member) {
        const value = readings.gauge(part, key, member);
        unchanged.push((later) => later.gauge(part, key, member) === value);
        return value;
      },
    });
  }

  forget(): void {
    this.unchanged = undefined;
  }
}
