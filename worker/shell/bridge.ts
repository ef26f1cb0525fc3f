// The JavaScript half of the bridge to Go. The other half is the Go package worker/bridge.
import "go-wasm-exec";
import { type Answer, SEPARATOR, unpack } from "./answer";
import compiled from "./notes.wasm";

/** Who may use the notebook: the Go types worker.Access and worker.Loopback. */
export type Gate = [issuer: string, audience: string, owner: string] | ["loopback"];

type Entry = "migrate" | "serve";

const encoder = new TextEncoder();
// A text that starts with U+FEFF must keep it.
const decoder = new TextDecoder("utf-8", { fatal: false, ignoreBOM: true });

/** The call in progress. `inbox` has the texts that Go has yet to receive. */
let current: { storage: DurableObjectStorage; inbox: Uint8Array[]; answer?: string };
let running: { go: Go; entries: Record<Entry, () => void> } | undefined;

/** One instance serves the whole isolate. A panic ends it, and the next call starts another. */
function entries(): Record<Entry, () => void> {
  if (!running || running.go.exited) {
    const go = new Go();
    const shell = shellImports(() => instance.exports.mem as WebAssembly.Memory);
    const instance = new WebAssembly.Instance(compiled, { ...go.importObject, shell });
    // This returns once main is waiting for calls.
    void go.run(instance);
    running = { go, entries: Reflect.get(globalThis, "pipebookNotes") };
  }
  return running.entries;
}

/** What worker/bridge/shell_js.go declares. A Go string arrives as its address and its length. */
function shellImports(memory: () => WebAssembly.Memory): WebAssembly.ModuleImports {
  const bytes = (address: number, length?: number) => new Uint8Array(memory().buffer, address, length);
  const text = (address: number, length: number) => decoder.decode(bytes(address, length));
  return {
    nextSize: () => current.inbox[0]?.length ?? 0,
    copyNext: (address: number) => bytes(address).set(current.inbox.shift() ?? []),
    query(enough: number, statement: number, statementLength: number, args: number, argsLength: number) {
      const outcome = query(enough, text(statement, statementLength), text(args, argsLength));
      current.inbox.push(encoder.encode(outcome.join(SEPARATOR)));
    },
    answer(address: number, length: number) {
      current.answer = text(address, length);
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

function call(entry: Entry, storage: DurableObjectStorage, ...inbox: Uint8Array[]): string {
  current = { storage, inbox };
  entries()[entry]();
  if (current.answer === undefined) throw new Error("the Go handler panicked");
  return current.answer;
}

export function migrate(storage: DurableObjectStorage): void {
  storage.transactionSync(() => {
    const error = call("migrate", storage);
    if (error) throw new Error(error);
  });
}

/** Serves one request. A write is one transaction, which a throw rolls back. */
export function serve(storage: DurableObjectStorage, gate: Gate, head: string, body: Uint8Array): Answer {
  const run = () => {
    const answer = call("serve", storage, encoder.encode([...gate, head].join(SEPARATOR)), body);
    if (answer.startsWith("5")) throw new Error(unpack(answer).body);
    return answer;
  };
  // A read has nothing to roll back, and nothing else runs in the object during a synchronous call.
  return head.startsWith("GET\n") ? run() : storage.transactionSync(run);
}
