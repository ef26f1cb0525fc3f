import { el } from "../dom";
import type { Helm } from "../live/helm";
import { commandsOf } from "../live/panel";
import type { Card } from "../manual/cards";
import { cardOf } from "./cards";
import { ICONS, iconButton, setText, textButton } from "./controls";
import { formatValue, sentenceCase } from "./format";
import { findNode, partName } from "./parts";
import type { Player } from "./player";
import type { Run } from "./runs";
import { whenChanged } from "./signal";
import type { Value } from "./stage";

/** The card of the selected part: its state at the playhead, what can be done to it, and what it is. */
export function createInfoCard(player: Player, helm: Helm): HTMLElement {
  const slot = el("div", { class: "card-slot", hidden: true });
  let showState: (() => void) | undefined;
  let opener: Element | null = null;

  const build = whenChanged((system: Run["system"] | undefined, part: string | undefined) => {
    const hadFocus = slot.contains(document.activeElement);
    if (slot.hidden) opener = document.activeElement;
    slot.hidden = !system || !part;
    showState = undefined;
    if (!system || !part) {
      slot.replaceChildren();
      if (hadFocus) (opener as HTMLElement | null)?.focus({ preventScroll: true });
      return;
    }
    const shows =
      findNode(
        [...system.scene.views].sort((view) => (view.id === player.view ? -1 : 0)),
        part,
      )?.shows ?? part;
    const { name, plate } = partName(system.scene, part);
    const title = el("h2", { id: "card-title" }, name);
    const type = el("p", { class: "hint" }, plate);
    const about = el("div", { class: "card-about" });
    const state = stateSection(player, part, shows);
    const close = iconButton(ICONS.close, "Close the card", () => player.go({ pin: null }));
    const card = el(
      "section",
      { class: "panel info-card", "data-card": part, "aria-labelledby": "card-title", tabindex: 0 },
      el("div", { class: "panel-header" }, el("div", {}, title, type), close),
      el("div", { class: "panel-body" }, state.element, actionButtons(system, [part, shows], helm), about),
    );
    slot.replaceChildren(card);
    if (hadFocus) card.focus();
    showState = state.show;

    const openRelated = async (named: string) => {
      // One card serves a part in every region, so its related part is the twin on this plate.
      const twins = [named, ...((await cardOf(system, named))?.parts ?? [])];
      const twin = twins.find((other) => partName(system.scene, other).plate === plate) ?? named;
      player.go({ pin: { part: twin, member: 0 } });
    };
    const describe = async () => {
      try {
        const text = await cardOf(system, part);
        if (text && name === part) title.textContent = text.title;
        type.textContent = [text?.type, plate].filter(Boolean).join(" · ");
        about.replaceChildren(...(text ? description(text, openRelated) : []));
      } catch (error) {
        const message = `The description did not load. ${(error as Error).message}`;
        about.replaceChildren(el("p", { class: "notice bad" }, message), textButton("Try again", describe));
      }
    };
    void describe();
  });

  player.changed.listen(() => player.busy || build(player.run?.system, player.state.pin?.part));
  player.clock.read.listen(() => showState?.());
  return slot;
}

/** The gauges of a part, or of one member of a pool, at the playhead. */
function stateSection(player: Player, part: string, shows: string) {
  const members = el("select", { class: "field", "aria-label": "Member of the pool" });
  members.addEventListener("change", () =>
    player.go({ pin: { part, member: Number(members.value) } }, { replace: true }),
  );
  const list = el("dl", { class: "readings" });
  const element = el(
    "div",
    { class: "card-state" },
    el("div", { class: "control-row" }, el("h3", { class: "eyebrow" }, "At the playhead"), members),
    list,
  );
  let update = (_time: number) => {};

  const build = whenChanged(({ trace }: Run, member: number) => {
    let size = 0;
    while (trace.gauges(shows, size + 1)) size++;
    const option = (value: number) =>
      el("option", { value, selected: value === member }, value ? `#${value}` : "All");
    members.replaceChildren(...Array.from({ length: Math.max(size, member) + 1 }, (_, i) => option(i)));
    members.hidden = size === 0;
    const rows = [...(trace.gauges(shows, member)?.values() ?? [])].map((gauge) => ({
      gauge,
      value: el("dd"),
    }));
    const hops = member ? el("dd") : undefined;
    const row = (label: string, value: HTMLElement) =>
      el("div", {}, el("dt", {}, sentenceCase(label)), value);
    list.replaceChildren(...rows.map(({ gauge, value }) => row(gauge.label || gauge.key, value)));
    if (hops) list.append(row("Last event", hops));
    const own = member
      ? trace.moves.filter(({ to, event }) => event && to.member === member && to.part === shows)
      : [];
    const showEvent = whenChanged((event: number | undefined) =>
      hops?.replaceChildren(
        event ? textButton(`Follow ${event}`, () => player.go({ event, pin: null })) : "–",
      ),
    );
    element.hidden = list.childElementCount === 0;
    update = (time) => {
      for (const { gauge, value } of rows) setText(value, gaugeText(gauge.key, gauge.at(time)));
      showEvent(own.findLast(({ start }) => start <= time)?.event);
    };
  });
  const show = () => {
    if (!player.run) return;
    build(player.run, player.state.pin?.member ?? 0);
    update(player.clock.time);
  };
  return { element, show };
}

function gaugeText(key: string, value: Value): string {
  if (key === "down") return value ? "yes" : "no";
  return value === 0 && ["status", "state", "role", "pin"].includes(key) ? "–" : formatValue(value);
}

function actionButtons({ declarations }: Run["system"], parts: readonly string[], helm: Helm): HTMLElement {
  const buttons = declarations.actions.flatMap((action) =>
    commandsOf(action)
      .filter(({ part }) => part && parts.includes(part))
      .map(({ command }) => {
        const button = textButton(
          sentenceCase(command),
          () => helm.act(command),
          action.effect === "fault" ? "danger" : "",
        );
        button.title = action.doc;
        return button;
      }),
  );
  return el(
    "div",
    { class: "button-row", role: "group", "aria-label": "Actions", hidden: buttons.length === 0 },
    buttons,
  );
}

function description(card: Card, open: (part: string) => void): HTMLElement[] {
  const built = (tag: "div" | "dd", html: string) => Object.assign(el(tag), { innerHTML: html });
  const section = (title: string, items: readonly unknown[], body: HTMLElement) =>
    items.length > 0 ? [el("h3", { class: "eyebrow" }, title), body] : [];
  const data = card.data.map(({ label, html }) => el("div", {}, el("dt", {}, label), built("dd", html)));
  const related = card.related.map(({ part, title }) => textButton(title, () => open(part)));
  const sources = card.sources.map(({ number, title, url }) =>
    el("li", { value: number }, url ? el("a", { href: url, rel: "noreferrer" }, title) : title),
  );
  return [
    built("div", card.html),
    ...(card.manual ? [el("p", {}, el("a", { href: card.manual }, "Read about it in the manual"))] : []),
    ...section("Data", data, el("dl", { class: "card-data" }, data)),
    ...section("Related parts", related, el("div", { class: "button-row" }, related)),
    ...section("Sources", sources, el("ol", { class: "card-sources" }, sources)),
  ];
}
