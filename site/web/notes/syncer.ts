// Decides when to sync, and remembers how the last round ended.
import { Api, SyncError } from "./api";
import { sitePath } from "./note";
import type { Notebook } from "./notebook";
import { sync } from "./sync";
import { tabMemory } from "./tab-memory";

const AFTER_EDIT_MS = 700;
const POLL_MS = 60_000;
const FIRST_RETRY_MS = 2000;
const LOCK = "pipebook-notes-sync";

export interface Outcome {
  kind: "unknown" | "synced" | SyncError["kind"];
  message?: string;
}

export class Syncer {
  outcome: Outcome = { kind: "unknown" };
  /** This page was loaded by "Sign in to sync", and no round has succeeded since. */
  signingIn = false;

  readonly #api = new Api((path, init) => fetch(path, init));
  #timer = 0;
  #retry = FIRST_RETRY_MS;
  #queued = false;

  constructor(
    readonly notebook: Notebook,
    readonly finished: () => void,
  ) {
    const wake = () => document.hidden || this.now();
    addEventListener("online", () => this.now());
    addEventListener("pageshow", (event) => event.persisted && wake());
    document.addEventListener("visibilitychange", wake);
  }

  soon(): void {
    this.#after(AFTER_EDIT_MS);
  }

  now(): void {
    clearTimeout(this.#timer);
    if (this.#queued) return;
    this.#queued = true;
    void navigator.locks.request(LOCK, () => {
      this.#queued = false;
      return this.#round();
    });
  }

  signIn(): void {
    tabMemory.set("signing-in", String(scrollY));
    location.assign(`/api/login?next=${encodeURIComponent(sitePath(location))}`);
  }

  async signOut(): Promise<void> {
    await navigator.locks.request(LOCK, () => this.notebook.signOut());
    location.assign("/cdn-cgi/access/logout");
  }

  async #round(): Promise<void> {
    try {
      await sync(this.notebook.storage, this.#api);
      this.outcome = { kind: "synced" };
      this.signingIn = false;
      this.#retry = FIRST_RETRY_MS;
      const { waiting } = await this.notebook.read();
      if (!document.hidden || waiting) this.#after(waiting ? AFTER_EDIT_MS : POLL_MS);
    } catch (error) {
      const kind = error instanceof SyncError ? error.kind : "unreachable";
      this.outcome = { kind, message: (error as Error).message };
      // Only the reader can mend a sign-in, and coming back to the tab starts a round.
      if (kind === "unreachable" || kind === "other-notebook") {
        this.#after(this.#retry);
        this.#retry = Math.min(this.#retry * 2, POLL_MS);
      }
    }
    this.finished();
  }

  #after(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.now(), delay);
  }
}
