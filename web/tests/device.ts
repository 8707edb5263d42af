// The site's logic in Node, with the real engine and no browser. Each device is a fresh copy of it.

import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { build, type Plugin } from "esbuild";

const inWeb = (path: string) => realpathSync(new URL(`../${path}`, import.meta.url));

/** The modules that the tests reach into. */
const MODULES = {
  backup: "backup/download",
  deleted: "work/deleted",
  draft: "store/draft",
  freshness: "work/freshness",
  lessons: "work/lessons",
  open: "backup/open",
  photos: "notebook/loose-photos",
  progress: "work/progress",
  record: "store/record",
  shelf: "work/shelf",
};

/** What takes the place of the screen, the address and the database. */
const STAND_INS: Record<string, string> = {
  "backup/question": "export const askWhichToKeep = async () => outside.answer();",
  "backup/strangers": "export const areOwn = async () => true;",
  "engine/local": "export const { local } = outside.engine;",
  "packs/install": `export const install = () => {};
    export const byWhatWasGiven = (files) => [["", files]];`,
  routes: "export const go = () => {}, routeOf = go;",
  "store/database": `const records = new Map();
    export const readAll = async () => records, readOne = async (id) => records.get(id);
    export async function update(id, change) {
      const record = change(records.get(id));
      if (record === null) records.delete(id);
      else if (record) records.set(id, record);
    }`,
  "ui/clean": "export const cleaned = (output) => output;",
  "ui/notices": "export const notify = ({ en }) => outside.told.push(en), dismiss = () => {};",
};

const standIns: Plugin = {
  name: "stand-ins",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const name = Object.keys(STAND_INS).find((name) => path === inWeb(`src/${name}.ts`));
      return name ? { contents: STAND_INS[name] } : undefined;
    });
  },
};

/** Gives a function that evaluates the modules afresh, with those `globals` that it is given. */
async function bundled(modules: Record<string, string>, globals: string[], plugins: Plugin[] = []) {
  const lines = Object.entries(modules).map(([as, path]) => `export * as ${as} from "./${path}";`);
  const { outputFiles } = await build({
    stdin: { contents: lines.join("\n"), resolveDir: inWeb("src") },
    bundle: true,
    write: false,
    globalName: "site",
    target: "es2022",
    define: { IS_ONE_FILE: "false" },
    plugins,
  });
  return new Function(...globals, `${outputFiles[0].text}; return site;`);
}

async function loadEngine() {
  const file = readdirSync(inWeb("dist")).find((name) => name.endsWith(".bin"));
  const fetch = async () => new Response(readFileSync(inWeb(`dist/${file}`)));
  const make = await bundled({ engine: "engine/local", instance: "engine/instance" }, [
    "fetch",
    "ENGINE_FILE",
  ]);
  const fetchOrData = (url: string) => (url === file ? fetch() : globalThis.fetch(url));
  const { engine, instance } = make(fetchOrData, file);
  await engine.loadEngine();

  /** A session of its own, as a worker has. It gives a request's outputs and its reply. */
  const newSession = async () => {
    let messages = [];
    const hooks = { receive: (one) => messages.push(one), interrupted: () => false, entering() {} };
    const serve = await instance.instantiate(engine.compiled, hooks);
    return (name: string, request: object) => {
      messages = [];
      serve("en", JSON.stringify({ [name]: request }));
      const outputs = messages.flatMap(({ output }) => output ?? []);
      return { outputs, reply: messages.at(-1).reply[name] };
    };
  };
  return { engine, newSession };
}

function newLocalStorage() {
  const storage = Object.create({
    getItem: (key: string) => storage[key] ?? null,
    setItem: (key: string, value: string) => Reflect.set(storage, key, value),
    removeItem: (key: string) => Reflect.deleteProperty(storage, key),
  });
  return storage;
}

/** No other tab is listening. */
class Channel extends EventTarget {
  postMessage() {}
}

export async function loadSite() {
  const { engine, newSession } = await loadEngine();
  const globals = [
    "outside",
    "localStorage",
    "BroadcastChannel",
    "navigator",
    "reportError",
    "Date",
  ];
  const make = await bundled(MODULES, globals, [standIns]);
  const fail = (error: Error) => {
    throw error;
  };
  /** `now` is the device's own clock. */
  const newDevice = (now: () => number = Date.now) => {
    class Clock extends Date {
      static now = now;
    }
    const outside = { engine, told: [] as string[], answer: () => "both" };
    return { outside, ...make(outside, newLocalStorage(), Channel, {}, fail, Clock) };
  };
  return { newDevice, newSession };
}
