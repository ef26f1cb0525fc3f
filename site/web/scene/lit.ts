// What stands out when a tour step or a figure names some parts.

import { type Arrangement, boxOf, nodesOf } from "./arrange";
import type { Router } from "./route";
import type { Connections, Link, Node } from "./scene";

export const holdsOthers = (node: Node) => node.form === "plate" || node.form === "group";

/**
 * The parts, what they hold and lie on, and the ways between them. It is undefined if the view has none of the
 * parts, and nothing should then dim.
 */
export function litBy(
  arrangement: Arrangement,
  router: Router,
  parts: readonly string[],
): ReadonlySet<Node | Link | Connections> | undefined {
  if (!boxOf(arrangement, parts)) return undefined;
  const { nodes, links, connections } = arrangement;
  const ids = new Set(parts.flatMap((part) => nodesOf(arrangement, part).map((node) => node.id)));
  for (const { id, within } of nodes) if (within && ids.has(within)) ids.add(id);
  const ends = nodes.filter((node) => ids.has(node.id) && !holdsOthers(node));
  const ways = ends.flatMap((from) => ends.flatMap((to) => router.between([from], [to])?.links ?? []));
  for (const { from, to } of ways) ids.add(from).add(to);
  for (const { id, within } of nodes.toReversed()) if (within && ids.has(id)) ids.add(within);
  const named = ({ part }: Link | Connections) => part !== undefined && parts.includes(part);
  return new Set([
    ...nodes.filter((node) => ids.has(node.id)),
    ...ways,
    ...links.filter(named),
    ...connections.filter((each) => ids.has(each.pool) || named(each)),
  ]);
}
