import { NOBODY } from "./draft";
import { countOf } from "./note";
import type { Contents } from "./notebook";
import type { Outcome } from "./syncer";

/** The one reader of `pipebook serve` and of the preview: worker.LocalReader. */
const LOCAL_READER = "local";

export interface Status {
  label: "On this device" | "Syncing" | "Synced" | "Sign-in failed";
  tone: "" | "accent" | "good" | "warn" | "bad";
  detail: string;
  actions: ("sign-in" | "sign-out" | "retry")[];
}

/** Says where the notes are. "Synced" means that the server has acknowledged every change. */
export function statusOf(contents: Contents, outcome: Outcome, signingIn: boolean): Status {
  const { reader, waiting, parked } = contents;
  const hasAccount = reader !== NOBODY && reader !== LOCAL_READER;
  const signOut = hasAccount ? (["sign-out"] as const) : [];
  const home = reader === LOCAL_READER ? "the server on this computer" : reader;
  const unsent = waiting ? ` ${countOf(waiting, "change")} will sync later.` : "";
  const others = parked
    ? ` ${countOf(parked, "change")} of another account stay here until it signs in.`
    : "";
  const status = (
    label: Status["label"],
    tone: Status["tone"],
    detail: string,
    ...actions: Status["actions"]
  ) => ({
    label,
    tone,
    detail: detail + others,
    actions,
  });

  if (outcome.kind === "unreachable") {
    const cause = outcome.message ? `Sync stopped: ${outcome.message}.` : "The server cannot be reached.";
    return status("On this device", "warn", cause + unsent, "retry");
  }
  if (outcome.kind === "signed-out" || outcome.kind === "denied") {
    if (signingIn || (outcome.kind === "denied" && hasAccount)) {
      const cause = outcome.message
        ? `The server said: ${outcome.message}.`
        : "The server did not let you in.";
      return status(
        "Sign-in failed",
        "bad",
        `Your notes are safe on this device. ${cause}`,
        "sign-in",
        ...signOut,
      );
    }
    return hasAccount
      ? status(
          "On this device",
          "warn",
          `The session of ${reader} has ended.${unsent}`,
          "sign-in",
          ...signOut,
        )
      : status("On this device", "", "Your notes are only in this browser.", "sign-in");
  }
  if (outcome.kind !== "synced" || waiting) {
    return reader === NOBODY
      ? status("On this device", "", "Your notes are only in this browser.")
      : status("Syncing", "accent", `With ${home}.`, ...signOut);
  }
  const refused = contents.notes.filter((listed) => listed.refused).length;
  return refused
    ? status("On this device", "warn", `${countOf(refused, "note")} could not sync with ${home}.`, ...signOut)
    : status("Synced", "good", `With ${home}.`, ...signOut);
}
