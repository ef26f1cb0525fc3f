import type { Card, Cards } from "../manual/cards";
import { fetchJson } from "../trace/load";
import { cached } from "./cached";
import type { System } from "./runs";

const load = cached((url: string) => fetchJson<Cards>(url));

/** Fetches the cards of a system the first time that a reader points at a part. A part may have none. */
export async function cardOf(system: System, part: string): Promise<Card | undefined> {
  const { cards } = await load(system.cards);
  const slot = part.replace(/\d+/, "{n}");
  return cards.find(({ parts }) => parts.includes(part)) ?? cards.find(({ parts }) => parts.includes(slot));
}
