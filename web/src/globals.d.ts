// Filled in by `tools/bundle.mjs`.

declare const WASM_FILE: string;
declare const WORKER_SOURCE: string;
