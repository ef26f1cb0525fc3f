// The JavaScript half of the bridge to Go. The other half is the Go package worker/bridge.
import "go-wasm-exec";
import { type Answer, SEPARATOR, unpack } from "./answer";
import compiled from "./notes.wasm";

/** Who may use the notebook: the Go types worker.Access and worker.Loopback. */
export type Gate = [issuer: string, audience: string, owner: string] | ["loopback"];

/** Runs a statement. It gives the first row joined, or null if there is none. */
type Query = (statement: string, ...args: (string | number)[]) => string | null | { error: string };

interface Exports {
  migrate(query: Query): string | null;
  serve(query: Query, gateAndHead: string, ...body: Uint8Array[]): Answer;
}

let running: { go: Go; exports: Exports } | undefined;

/** One instance serves the whole isolate. A panic ends it, and the next call starts another. */
function instance(): Exports {
  if (!running || running.go.exited) {
    const go = new Go();
    // This returns once main is waiting for calls.
    void go.run(new WebAssembly.Instance(compiled, go.importObject));
    running = { go, exports: (globalThis as unknown as { pipebookNotes: Exports }).pipebookNotes };
  }
  return running.exports;
}

function queryOf(storage: DurableObjectStorage): Query {
  return (statement, ...args) => {
    try {
      const [row] = storage.sql.exec(statement, ...args).raw();
      return row?.join(SEPARATOR) ?? null;
    } catch (error) {
      return { error: String(error) };
    }
  };
}

export function migrate(storage: DurableObjectStorage): void {
  storage.transactionSync(() => {
    const error = instance().migrate(queryOf(storage));
    if (error !== null) throw new Error(error);
  });
}

/** Serves one request. A write is one transaction, which a throw rolls back. */
export function serve(storage: DurableObjectStorage, gate: Gate, head: string, body: Uint8Array): Answer {
  const gateAndHead = [...gate, head].join(SEPARATOR);
  const run = () => {
    const answer = instance().serve(queryOf(storage), gateAndHead, ...(body.length > 0 ? [body] : []));
    // After a panic there is no answer, so this line throws too.
    if (answer.startsWith("5")) throw new Error(unpack(answer).body);
    return answer;
  };
  // A read has nothing to roll back, and nothing else runs in the object during a synchronous call.
  return head.startsWith("GET\n") ? run() : storage.transactionSync(run);
}
