// Idle members of a pool keep asking for work. The rings are a display: a trace has no record of them.

import { holds } from "./arrange";
import type { Link, Point, Readings } from "./scene";

/** Seconds from one ask of a member to its next, and the share of them that a ring is under way. */
const period = 1.6;
const underWay = 0.6;
const mostAsks = 8;

export interface Ask {
  readonly link: Link;
  /** From the pool's edge to the queue's. */
  readonly points: readonly Point[];
  readonly member: number;
  /** How far the ring has come, from 0 to 1. */
  readonly share: number;
}

/** `seconds` are those of the reader's clock. `idle` lists the idle members of a node that is up. */
export function asksAt(
  links: readonly Link[],
  readings: Readings,
  seconds: number,
  idle: (node: string) => readonly number[],
): Ask[] {
  const asks: Ask[] = [];
  for (const link of links) {
    if (!link.ask || !holds(link.active, readings)) continue;
    for (const member of idle(link.to).slice(0, mostAsks)) {
      // The golden ratio spreads any number of members evenly over the period.
      const share = ((seconds / period + member * 0.382) % 1) / underWay;
      if (share < 1) asks.push({ link, points: link.ask, member, share });
    }
  }
  return asks;
}
