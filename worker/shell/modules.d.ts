/** Wrangler hands a Worker its WebAssembly already compiled. */
declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}

/** Go's wasm_exec.js, which defines the global class Go. worker/bundle resolves the name. */
declare module "go-wasm-exec";

declare class Go {
  importObject: WebAssembly.Imports;
  exited: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
}
