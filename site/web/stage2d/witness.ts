import type { Readings } from "../scene/scene";

type Value = ReturnType<Readings["gauge"]>;

/** Remembers which gauges a painter read. While they keep their values, it would paint the same again. */
export class Witness {
  private read: [part: string, key: string, member: number | undefined, value: Value][] | undefined;

  /** Calls `paint` unless every gauge that it read last time is unchanged. */
  repaint(readings: Readings, paint: (readings: Readings) => void): void {
    if (this.read?.every(([part, key, member, value]) => readings.gauge(part, key, member) === value)) return;
    const read: NonNullable<typeof this.read> = [];
    this.read = read;
    paint({
      setting: (key) => readings.setting(key),
      gauge(part, key, member) {
        const known = member
          ? undefined
          : read.find((each) => each[1] === key && each[0] === part && !each[2]);
        if (known) return known[3];
        const value = readings.gauge(part, key, member);
        read.push([part, key, member, value]);
        return value;
      },
    });
  }

  forget(): void {
    this.read = undefined;
  }
}
