// The part cards of one system, as render/manual writes them for the player.

export interface Cards {
  readonly version: 1;
  readonly cards: readonly Card[];
}

/** Each `html` is made by the build, which lets no markup of an author through. inline.css styles it. */
export interface Card {
  readonly id: string;
  readonly title: string;
  readonly type: string;
  /** Plain text. */
  readonly summary: string;
  readonly parts: readonly string[];
  readonly html: string;
  readonly data: readonly { readonly label: string; readonly html: string }[];
  readonly sources: readonly { readonly number: number; readonly title: string; readonly url: string }[];
  readonly related: readonly { readonly part: string; readonly title: string }[];
  /** The card's section in the manual, or "" if it has none. */
  readonly manual: string;
}
