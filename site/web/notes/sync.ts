// One round of sync: pull what changed, then push what is dirty. The caller lets only one round run
// at a time on a device; the reader may go on editing during it.
//
// A pull leaves dirty entries alone. Their push is then answered with the server's version, so each
// conflict is settled in one place, with the knowledge of whether our own last write had arrived.
import { type Api, type Page, type Remote, SyncError, type Verdict } from "./api";
import { type Draft, type Entry, NOBODY, type Storage } from "./draft";
import { hasNewText, merge } from "./merge";
import { type Note, sameNote, toNote } from "./note";

/** A merge leaves more to push. Past this many passes, the rest waits for the next round. */
const MAX_PASSES = 5;

export async function sync(storage: Storage, api: Api): Promise<void> {
  const notebook = await pull(storage, api);
  const refused = new Set<string>();
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const dirty = await storage.transact("all", (draft) =>
      draft.ownedBy().filter(({ id, dirty }) => dirty && !refused.has(id)),
    );
    if (dirty.length === 0) return;
    // Deletions go first, to make room in a full account.
    dirty.sort((a, b) => Number(a.note !== null) - Number(b.note !== null));
    for (const { id } of dirty) {
      const verdict = await push(storage, api, notebook, id);
      if (verdict && "refused" in verdict) refused.add(id);
    }
  }
}

/** Returns the id of the notebook that is signed in. */
async function pull(storage: Storage, api: Api): Promise<string> {
  for (let switches = 0; switches < MAX_PASSES; ) {
    const account = await storage.transact([], (draft) => draft.account);
    const page = await api.changes(account?.cursor ?? 0);
    if (page.reader !== account?.reader || page.notebook !== account.notebook || page.rev < account.cursor) {
      await storage.transact("all", (draft) => switchAccount(draft, page));
      switches++;
      continue;
    }
    await storage.transact(
      page.annotations.map(({ id }) => id),
      (draft) => receive(draft, page),
    );
    if (!page.more) return page.notebook;
  }
  throw new SyncError("other-notebook");
}

/** Makes the page's reader the current one. Only notes that have never had an owner go with them. */
function switchAccount(draft: Draft, { reader, notebook, rev }: Page): void {
  const { session } = draft;
  const wasCurrent = session.reader === reader;
  session.reader = reader;
  const known = draft.account;
  if (!known || known.notebook !== notebook || (wasCurrent && rev < known.cursor)) {
    // The server's database is new, or has gone back in time. This device may have the only copies.
    for (const { owner, id, note } of draft.ownedBy())
      draft.set({ owner, id, note, base: null, dirty: true });
    session.accounts = [
      ...session.accounts.filter((other) => other !== known),
      { reader, notebook, cursor: 0 },
    ];
  }
  for (const entry of draft.ownedBy(NOBODY)) {
    draft.drop(entry);
    const own = draft.get(entry.id);
    if (entry.note && entry.note.text !== own?.note?.text) draft.add(entry.note, own ? undefined : entry.id);
  }
}

function receive(draft: Draft, page: Page): void {
  for (const remote of page.annotations) {
    const entry = draft.get(remote.id);
    if (entry?.dirty || remote.rev === entry?.base?.rev) continue;
    if (!remote.deleted) draft.set(agreed(page.reader, remote, toNote(remote)));
    else if (entry) draft.drop(entry);
  }
  if (draft.account) draft.account.cursor = page.rev;
}

async function push(storage: Storage, api: Api, notebook: string, id: string): Promise<Verdict | undefined> {
  const request = await storage.transact([id], (draft) => {
    const entry = draft.get(id);
    if (!entry?.dirty) return undefined;
    const put = entry.sent ?? (entry.note && { note: entry.note, writeId: crypto.randomUUID() });
    if (put && !entry.sent) draft.set({ ...entry, sent: put });
    return { baseRev: entry.base?.rev ?? 0, put };
  });
  if (!request) return undefined;
  const verdict = await api.write(notebook, id, request.baseRev, request.put);
  await storage.transact([id], (draft) => {
    const entry = draft.get(id);
    if (entry) settle(draft, entry, request.put?.note ?? null, verdict);
  });
  return verdict;
}

/** Takes in the answer to `sent`. The reader may have changed the entry since it left. */
function settle(draft: Draft, entry: Entry, sent: Note | null, verdict: Verdict): void {
  const mine = entry.note;
  if ("refused" in verdict) {
    draft.set({ ...entry, sent: undefined, refused: sameNote(mine, sent) ? verdict.refused : undefined });
    return;
  }
  const { current, conflict } = verdict;
  const ancestor = !conflict || current.applied ? sent : (entry.base?.note ?? null);
  if (current.deleted) {
    draft.drop(entry);
    // The id stays deleted, but words that the deleter never saw are not theirs to delete.
    if (mine && hasNewText(mine, ancestor)) draft.add(mine);
    return;
  }
  const theirs = toNote(current);
  if (!mine) {
    draft.set(agreed(entry.owner, current, conflict && hasNewText(theirs, ancestor) ? theirs : null));
    return;
  }
  const { note, spill } = merge(ancestor, mine, theirs);
  draft.set(agreed(entry.owner, current, sameNote(mine, ancestor) ? theirs : note));
  if (spill) draft.add(spill);
}

/** An entry that has seen `remote`, and holds `note`. */
function agreed(owner: string, remote: Remote & Note, note: Note | null): Entry {
  const base = { rev: remote.rev, note: toNote(remote) };
  return { owner, id: remote.id, note, base, dirty: !sameNote(note, base.note) };
}
