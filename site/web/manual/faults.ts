import { required } from "../dom";
import type { Entry, Hit } from "./finder";

/** A card that shares only a stray word with the symptom scores below this share of the best one. */
const weakestShare = 0.25;

/** Opens the fault card that the address names, and narrows the cards to a typed symptom. */
export function setUpFaults(): void {
  const openTarget = () => {
    const card = document.getElementById(location.hash.slice(1));
    if (card instanceof HTMLDetailsElement) card.open = true;
  };
  openTarget();
  addEventListener("hashchange", openTarget);

  const input = document.querySelector<HTMLInputElement>("#symptomInput");
  if (input) filterBy(input);
}

function filterBy(input: HTMLInputElement): void {
  const article = required(".prose");
  const status = required("#symptomStatus");
  const hint = status.textContent;
  const cards = [...article.querySelectorAll<HTMLDetailsElement>(".fault")];
  let finder: Promise<(query: string) => Hit[]> | undefined;
  let openedForReader: HTMLDetailsElement | undefined;

  const show = (ranked: HTMLDetailsElement[] | undefined) => {
    article.classList.toggle("filtered", ranked !== undefined);
    for (const card of cards) {
      const rank = ranked?.indexOf(card);
      card.hidden = rank === -1;
      // Moving the elements would drop the highlights of notes.
      card.style.order = String(rank ?? "");
    }
    // The section with the best card comes first, or that card could be screens away.
    for (const section of article.querySelectorAll<HTMLElement>(".chapter > section")) {
      section.style.order = String(ranked?.findIndex((card) => section.contains(card)) ?? "");
    }
    if (openedForReader) openedForReader.open = false;
    openedForReader = ranked?.[0]?.open === false ? ranked[0] : undefined;
    if (openedForReader) openedForReader.open = true;
    status.textContent = ranked ? countText(ranked.length) : hint;
  };

  const loadFinder = () => {
    finder ??= import("./finder").then(({ createFinder }) => createFinder(cards.map(entryOf), "OR"));
    return finder;
  };
  const refresh = async () => {
    const find = await loadFinder().catch(() => undefined);
    if (!find) {
      status.textContent = "The search did not load. All the cards are below.";
      return;
    }
    const query = input.value.trim();
    const hits = find(query);
    const strong = hits.filter(({ score }) => score >= weakestShare * (hits[0]?.score ?? 0));
    show(query ? strong.map(({ entry }) => required<HTMLDetailsElement>(entry.url)) : undefined);
    const url = new URL(location.href);
    if (query) url.searchParams.set("symptom", query);
    else url.searchParams.delete("symptom");
    history.replaceState(history.state, "", url);
  };

  input.addEventListener("focus", refresh, { once: true });
  input.addEventListener("input", refresh);
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    // This puts a phone's keyboard away, which otherwise covers the card.
    cards
      .find((card) => card.style.order === "0")
      ?.querySelector("summary")
      ?.focus();
  });
  // A link may lead to something that the filter hides.
  addEventListener("hashchange", () => {
    const target = document.getElementById(location.hash.slice(1));
    if (!target || target.offsetParent !== null) return;
    input.value = "";
    void refresh().then(() => target.scrollIntoView());
  });

  input.value ||= new URLSearchParams(location.search).get("symptom") ?? "";
  if (input.value) void refresh();
}

function entryOf(card: HTMLDetailsElement): Entry {
  return {
    kind: "symptom",
    url: `#${card.id}`,
    title: required(".fault-symptom", card).textContent ?? "",
    also: card.dataset.also,
    text: [...card.querySelectorAll("dd")].map((field) => field.textContent).join(" "),
  };
}

function countText(count: number): string {
  if (count === 0) return "No card matches. Try the name of a part, a metric or an error.";
  return count === 1 ? "1 card matches." : `${count} cards match.`;
}
