// The JavaScript half of the bridge to Go. The other half is the Go package worker/bridge.
import "go-wasm-exec";
import compiled from "./notes.wasm";

/** Who may use the notebook: the Go types worker.Access and worker.Loopback. */
export type Gate = { issuer: string; audience: string; owner: string } | "loopback";

export interface Answer {
  status: number;
  /** One `Name:value` on each line. */
  headers: string;
  body: string;
}

/** Runs a statement. It gives the first row, null if there is none, or the text of an error. */
type Query = (statement: string, ...args: (string | number)[]) => string[] | null | string;

interface Exports {
  migrate(query: Query): string | null;
  serve(query: Query, gate: Gate, head: string, body: Uint8Array): [number, string, string];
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
      return row?.map((value) => String(value ?? "")) ?? null;
    } catch (error) {
      return String(error);
    }
  };
}

export function migrate(storage: DurableObjectStorage): void {
  storage.transactionSync(() => {
    const error = instance().migrate(queryOf(storage));
    if (error !== null) throw new Error(error);
  });
}

/** Serves one request in one transaction, which a throw rolls back. */
export function serve(storage: DurableObjectStorage, gate: Gate, head: string, body: Uint8Array): Answer {
  return storage.transactionSync(() => {
    // After a panic there is no answer to take apart, so this line throws too.
    const [status, headers, text] = instance().serve(queryOf(storage), gate, head, body);
    if (status >= 500) throw new Error(text);
    return { status, headers, body: text };
  });
}
