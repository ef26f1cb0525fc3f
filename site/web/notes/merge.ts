import { fitsInRequest, type Note, placeKey } from "./note";

/** Stands between two texts that were written without sight of each other. */
export const DIVIDER = "\n\n— also written elsewhere —\n\n";

/**
 * Joins two versions of a note. What only one side changed is taken from that side, and if both
 * changed the text, both texts are kept. They stay in one note, so that merging the same versions
 * again adds nothing. Only when they are too long together is `mine` handed back as `spill`.
 */
export function merge(ancestor: Note | null, mine: Note, theirs: Note): { note: Note; spill?: Note } {
  const { source, selector, title } = ancestor && placeKey(mine) !== placeKey(ancestor) ? mine : theirs;
  const note = {
    source,
    selector,
    title,
    color: ancestor && mine.color !== ancestor.color ? mine.color : theirs.color,
    text: mergeText(ancestor?.text, mine.text, theirs.text),
    created: theirs.created,
    modified: Date.parse(mine.modified) > Date.parse(theirs.modified) ? mine.modified : theirs.modified,
  };
  const joined = note.text !== mine.text && note.text !== theirs.text;
  return joined && !fitsInRequest(note) ? { note: theirs, spill: mine } : { note };
}

function mergeText(ancestor: string | undefined, mine: string, theirs: string): string {
  if (mine === ancestor) return theirs;
  if (theirs === ancestor) return mine;
  return [...new Set([...theirs.split(DIVIDER), ...mine.split(DIVIDER)])].filter(Boolean).join(DIVIDER);
}

/** Whether deleting `note` would destroy words that someone who last saw `seen` has not read. */
export function hasNewText(note: Note, seen: Note | null): boolean {
  return seen === null || (note.text !== "" && note.text !== seen.text);
}
