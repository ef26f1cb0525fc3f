import { el } from "../dom";
import { formatClock } from "../trace/time";
import { momentLink } from "./address-bar";
import { openDialog } from "./controls";
import { runName } from "./format";
import type { Player } from "./player";

export async function copyLink(player: Player): Promise<void> {
  const link = momentLink(player);
  try {
    await navigator.clipboard.writeText(link);
    player.say(`Copied a link to ${formatClock(player.now, player.clock.end)} of this run.`, "accent");
  } catch {
    // A browser may keep the clipboard from a page, but never from the reader.
    const box = el("input", {
      class: "field",
      readonly: true,
      "aria-label": "Link",
      value: link,
      autofocus: true,
    });
    openDialog("Link to this moment", "", box);
    box.select();
  }
}

export const loadNotes = (): Promise<unknown> => import("../notes/main");

export async function noteMoment(player: Player): Promise<void> {
  const { run, clock } = player;
  if (!run) return;
  clock.pause();
  const detail = {
    url: momentLink(player),
    label: `${runName(run)}, at ${formatClock(clock.time, clock.end)}`,
  };
  try {
    await loadNotes();
    document.dispatchEvent(new CustomEvent("pipebook:note-moment", { detail }));
  } catch {
    player.say("Notes did not load. Check the network, then reload the page.", "bad");
  }
}
