// What the specs of notes do to a page, and the small manual that they do it on.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";

export const BROKERS = `---
title: Brokers
summary: A chapter to write notes on.
---

## The mirror {#mirror}

The standby broker keeps a copy of each message until the ack arrives.
The writer in e1 loses 5 rows when it stops. The writer in e2 loses 7 rows when it stops.

Page the 👩‍🚒 on call, and *stop the consumers* before you go on.

## Results {#results}

| Case | Lost | Late |
|---|---|---|
| Writer down | 4 | 12 |
| Region outage | 4 | 30 |
`;

const QUEUES = `---
title: Queues
summary: Another chapter.
---

## Visibility {#visibility}

${"This paragraph only makes the page long.\n\n".repeat(60)}
A queue hides a message while a pod works on it.
`;

/** Writes a project of two chapters. To call it again is to edit the first. */
export async function writeProject(dir: string, brokers = BROKERS): Promise<void> {
  await mkdir(join(dir, "content/chapters"), { recursive: true });
  await writeFile(join(dir, "content/site.yaml"), "title: Notes test\ninclude: parts\n");
  await writeFile(join(dir, "content/chapters/20-queues.md"), QUEUES);
  await writeFile(join(dir, "content/chapters/10-brokers.md"), brokers);
}

/** Opens a page and waits until its notes have loaded. */
export async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.locator("[data-notes-toggle]")).toBeVisible();
}

/** Selects the first occurrence of `words` in an element, across its markup and line ends. */
export async function select(within: Locator, words: string): Promise<void> {
  await within.scrollIntoViewIfNeeded();
  await within.evaluate((element, words) => {
    const points: [Node, number][] = [];
    let text = "";
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const data = node.textContent ?? "";
      for (let offset = 0; offset < data.length; offset++) points.push([node, offset]);
      text += data.replace(/\s/g, " ");
    }
    const start = text.indexOf(words);
    const [first, last] = [points[start], points[start + words.length - 1]];
    if (!first || !last) throw new Error(`No "${words}" in "${text}"`);
    getSelection()?.setBaseAndExtent(first[0], first[1], last[0], last[1] + 1);
  }, words);
}

export async function highlight(within: Locator, words: string, color = "yellow"): Promise<void> {
  await select(within, words);
  await within
    .page()
    .getByRole("group", { name: "Selected text" })
    .getByLabel(`Highlight in ${color}`)
    .click();
  await expect(within.locator(`mark[data-color=${color}]`).first()).toBeVisible();
}

export const editorOf = (page: Page) => page.getByRole("dialog", { name: "Edit note" });

export async function finishNote(page: Page, text: string): Promise<void> {
  await editorOf(page).getByRole("textbox").fill(text);
  await editorOf(page).getByRole("button", { name: "Done" }).click();
  await expect(editorOf(page)).toBeHidden();
}

export async function addNote(within: Locator, words: string, text: string): Promise<void> {
  await select(within, words);
  await within.page().getByRole("button", { name: "Add note" }).click();
  await finishNote(within.page(), text);
}

export const panelOf = (page: Page) => page.getByRole("complementary", { name: "Notes" });

/** Opens the panel anew, which also starts a round of sync. */
export async function openPanel(page: Page): Promise<Locator> {
  const panel = panelOf(page);
  if (await panel.isVisible()) await panel.getByLabel("Close notes").click();
  await page.locator("[data-notes-toggle]").click();
  await expect(panel).toBeVisible();
  return panel;
}

export const statusOf = (page: Page) => panelOf(page).getByRole("status");
export const textsOf = (page: Page) => panelOf(page).locator(".notes-text");
