// The JavaScript half of the bridge to Go. The other half is the Go package worker/bridge.
import { type Answer, type Payload, SEPARATOR, unpack } from "./answer";
import compiled from "./notes.wasm";
import { wasiImports } from "./wasi";

/** Who may use the notebook: the Go types worker.Access and worker.Loopback. */
export type Gate = [issuer: string, audience: string, owner: string] | ["loopback"];

type Entry = "migrate" | "serve";
type Exports = Record<Entry | "_initialize", () => void> & { memory: WebAssembly.Memory };

const encoder = new TextEncoder();
// A text that starts with U+FEFF must keep it.
const decoder = new TextDecoder("utf-8", { fatal: false, ignoreBOM: true });

/** The call in progress. `inbox` has the texts that Go has yet to receive. */
let current: { storage: DurableObjectStorage; inbox: Payload[]; answer: string[] };
let running: Exports | undefined;

function start(): Exports {
  const memory = () => exports.memory;
  const imports = { wasi_snapshot_preview1: wasiImports(compiled, memory), shell: shellImports(memory) };
  const exports = new WebAssembly.Instance(compiled, imports).exports as Exports;
  exports._initialize();
  return exports;
}

/** What worker/bridge/shell_wasip1.go declares. A Go string arrives as its address and its length. */
function shellImports(memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  const bytes = (address: number, length: number) => new Uint8Array(memory().buffer, address, length);
  const text = (address: number, length: number) => decoder.decode(bytes(address, length));
  return {
    // A unit of UTF-16 takes at most three bytes.
    nextSize: () => 3 * (current.inbox[0]?.length ?? 0),
    copyNext(address: number) {
      const next = current.inbox.shift() ?? "";
      if (typeof next === "string") return encoder.encodeInto(next, bytes(address, 3 * next.length)).written;
      bytes(address, next.length).set(next);
      return next.length;
    },
    query(enough: number, statement: number, statementLength: number, args: number, argsLength: number) {
      const outcome = query(enough, text(statement, statementLength), text(args, argsLength));
      current.inbox.push(outcome.join(SEPARATOR));
    },
    answer(address: number, length: number) {
      current.answer.push(text(address, length));
    },
  };
}

function query(enough: number, statement: string, typedArgs: string): string[] {
  const args = typedArgs ? typedArgs.split(SEPARATOR) : [];
  const bindings = args.map((arg) => (arg.startsWith("i") ? Number(arg.slice(1)) : arg.slice(1)));
  const rows: string[] = [];
  let length = 0;
  try {
    for (const row of current.storage.sql.exec(statement, ...bindings).raw()) {
      const joined = row.join(SEPARATOR);
      rows.push(joined);
      length += joined.length;
      if (length >= enough) break;
    }
    return rows.length > 0 ? ["values", ...rows] : ["none"];
  } catch (error) {
    return ["error", String(error)];
  }
}

/** One instance serves the whole isolate. A panic ends it, and the next call starts another. */
function call(entry: Entry, storage: DurableObjectStorage, ...inbox: Payload[]): string {
  current = { storage, inbox, answer: [] };
  const instance = running ?? start();
  running = undefined;
  instance[entry]();
  running = instance;
  return current.answer.join(SEPARATOR);
}

export function migrate(storage: DurableObjectStorage): void {
  storage.transactionSync(() => {
    const error = call("migrate", storage);
    if (error) throw new Error(error);
  });
}

/** Serves one request. A write is one transaction, which a throw rolls back. */
export function serve(storage: DurableObjectStorage, gate: Gate, head: string, body: Payload): Answer {
  const run = () => {
    const answer = call("serve", storage, gate.join(SEPARATOR), head, body);
    if (answer.startsWith("5")) throw new Error(unpack(answer).body);
    return answer;
  };
  // A read has nothing to roll back, and nothing else runs in the object during a synchronous call.
  return head.startsWith("GET\n") ? run() : storage.transactionSync(run);
}
