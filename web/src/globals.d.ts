// Filled in by `tools/bundle.mjs`.

/** The wasm module, packed with xz. In the one file, this and the licences are `data:` URLs. */
declare const ENGINE_FILE: string;
declare const LICENCES_FILE: string;
declare const IS_ONE_FILE: boolean;
declare const WORKER_SOURCE: string;
