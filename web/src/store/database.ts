// IndexedDB, which has room for results and photos. It too may be full or blocked.

import { type IDBPDatabase, openDB } from "idb";
import { troubleOf } from "./storage";

const STORE = "notebooks";
/** How long to wait before each further try. */
const PAUSES_MS = [0, 200, 1000];

let connection: Promise<IDBPDatabase> | undefined;

function forget(): void {
  void connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

/** No version is asked for, so that the database still opens after a later release has raised it. */
async function connect(): Promise<IDBPDatabase> {
  connection ??= openDB("miyama", undefined, {
    upgrade: (database) => database.createObjectStore(STORE),
    blocking: forget,
    terminated: forget,
  });
  return connection;
}

/** Safari drops the connection of a sleeping tab, and may need a moment before it gives another. */
async function using<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await work(await connect());
    } catch (error) {
      forget();
      const pause = PAUSES_MS[tries];
      if (pause === undefined || troubleOf(error) !== "dropped") throw error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
}

export function readAll(): Promise<Map<string, unknown>> {
  return using(async (database) => {
    const { store } = database.transaction(STORE);
    const [ids, records] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return new Map(ids.map((id, index) => [String(id), records[index]]));
  });
}

export function readOne(id: string): Promise<unknown> {
  return using((database) => database.get(STORE, id));
}

/**
 * Replaces a record with what `change` makes of it, before any other tab can come between.
 * Null removes it, and undefined leaves it.
 */
export function update(
  id: string,
  change: (record: unknown) => object | null | undefined,
): Promise<void> {
  return using(async (database) => {
    const transaction = database.transaction(STORE, "readwrite");
    const { store, done } = transaction;
    // A page that waits in the browser's history must hold no lock that the next page needs.
    let shownAgain: Promise<unknown> | undefined;
    const leave = (): void => {
      shownAgain = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
      transaction.abort();
    };
    const work = async (): Promise<void> => {
      addEventListener("pagehide", leave);
      const old = await store.get(id).finally(() => removeEventListener("pagehide", leave));
      const record = change(old);
      let request: Promise<unknown> | undefined;
      if (record === null) request = store.delete(id);
      else if (record) request = store.put(record, id);
      transaction.commit();
      await request;
    };
    try {
      await Promise.all([work(), done]);
    } catch (error) {
      if (!shownAgain) throw error;
      await shownAgain;
      await update(id, change);
    }
  });
}
