/** Wrangler hands a Worker its WebAssembly already compiled. */
declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
