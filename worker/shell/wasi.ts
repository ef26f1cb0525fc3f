// As much of WASI preview 1 as Go's runtime needs: a clock, random bytes and a log. There are no files.
const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;

type Call = (...args: never[]) => number;

export function wasiImports(
  module: WebAssembly.Module,
  memory: () => WebAssembly.Memory,
): Record<string, Call> {
  const view = () => new DataView(memory().buffer);
  const bytes = (address: number, length: number) => new Uint8Array(memory().buffer, address, length);
  const zeroCounts = (...addresses: number[]) => {
    for (const address of addresses) view().setUint32(address, 0, true);
    return SUCCESS;
  };
  let unlogged = "";

  const calls: Record<string, Call> = {
    args_sizes_get: zeroCounts,
    environ_sizes_get: zeroCounts,
    sched_yield: () => SUCCESS,
    // A Worker cannot block, so a wait ends at once, with no event.
    poll_oneoff: (_subscriptions: number, _events: number, _count: number, found: number) =>
      zeroCounts(found),
    clock_time_get(_clock: number, _precision: bigint, time: number) {
      view().setBigUint64(time, BigInt(Date.now()) * 1_000_000n, true);
      return SUCCESS;
    },
    random_get(address: number, length: number) {
      crypto.getRandomValues(bytes(address, length));
      return SUCCESS;
    },
    // Go writes one buffer at a time, and a panic in pieces of a line.
    fd_write(_descriptor: number, buffers: number, _count: number, written: number) {
      const buffer = bytes(view().getUint32(buffers, true), view().getUint32(buffers + 4, true));
      const lines = (unlogged + new TextDecoder().decode(buffer)).split("\n");
      unlogged = lines.pop() ?? "";
      for (const line of lines) console.error(line);
      view().setUint32(written, buffer.length, true);
      return SUCCESS;
    },
    proc_exit(status: number) {
      throw new Error(`the Go handler exited with status ${status}`);
    },
  };
  // The rest are calls on files. Which of them a binary names depends on the version of Go.
  for (const { name } of WebAssembly.Module.imports(module)) calls[name] ??= () => BAD_DESCRIPTOR;
  return calls;
}
