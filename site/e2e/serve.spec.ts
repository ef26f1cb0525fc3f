import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, pipebook, startServer, test } from "./support";

test("an open page follows edits, and shows a build error over the last good site", async ({
  page,
}, info) => {
  const project = info.outputPath("project");
  await pipebook("init", project);
  const chapter = join(project, "content/chapters/05-failover.md");
  const text = await readFile(chapter, "utf8");
  const server = await startServer(project);
  try {
    await page.goto(`${server.url}/manual/failover`);
    await writeFile(chapter, `${text}\nA first edit.\n`);
    await expect(page.getByText("A first edit.")).toBeVisible();

    await writeFile(chapter, `${text}\nA <b>second</b> edit.\n`);
    const error = page.locator(".build-error");
    await expect(error).toContainText(/05-failover\.md:\d+/);
    await expect(error).toContainText("<b>second</b>");
    await expect(page.getByText("A first edit.")).toBeVisible();

    await writeFile(chapter, `${text}\nA third edit.\n`);
    await expect(page.getByText("A third edit.")).toBeVisible();
    await expect(error).toBeHidden();
  } finally {
    await page.close();
    await server.stop();
  }
});
