import { expect, test } from "./support";
import { button } from "./support/player";

test("a playback in a chapter starts in view, can be scrubbed, and survives a failed load", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 500/);
  await page.route("**/assets/*.txt", (route) => route.fulfill({ status: 500 }), { times: 1 });
  await page.goto("/manual/components-artemis");
  const figure = page.locator("figure[data-trace]").first();
  await figure.scrollIntoViewIfNeeded();
  await button(figure, "Try again").click();

  const slider = figure.getByRole("slider", { name: "Time" });
  const start = Number(await slider.getAttribute("min"));
  await expect.poll(async () => Number(await slider.inputValue())).toBeGreaterThan(start);
  await expect(figure.locator(".playback-stage [data-part]").first()).toBeAttached();
  await slider.fill(String(start + 1));
  await expect(button(figure, "Play")).toBeVisible();
  await expect(figure.locator(".playback-controls .number")).toHaveText(`${(start + 1).toFixed(1)} s`);
});
