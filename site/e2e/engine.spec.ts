// The site's recordings come from the native simulator. The WebAssembly that the site serves must write the same bytes.
import { runInThisContext } from "node:vm";
import { Simulation, startEngine } from "../web/live/simulation";
import { expect, test } from "./support";
import { catalogOf } from "./support/player";

test("each scenario and tour step has the same trace natively and as WebAssembly", async ({
  page,
  request,
}) => {
  test.setTimeout(600_000);
  await page.goto("/2d?t=0");
  const { scenarios, tours, engine: files } = await catalogOf(page);
  await page.close();
  const bytesAt = async (url: string) => (await request.get(url)).body();
  runInThisContext(String(await bytesAt(files.loader)));
  const engine = await startEngine(await WebAssembly.compile(new Uint8Array(await bytesAt(files.wasm))));

  expect(scenarios.length).toBeGreaterThan(50);
  for (const { id, script, trace } of [...scenarios, ...tours]) {
    const simulation = new Simulation(engine, script, id);
    const pieces: Uint8Array[] = [];
    while (!simulation.done) pieces.push(simulation.step(0));
    simulation.release();
    const live = String(Buffer.concat(pieces)).split("\n");
    const native = String(await bytesAt(trace)).split("\n");
    const line = native.findIndex((text, i) => text !== live[i]);
    expect([live.length, live[line]], `${id}, line ${line + 1}`).toEqual([native.length, native[line]]);
  }
});
