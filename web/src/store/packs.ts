// The packs of a teacher's own lessons that this device has been given, or has given out.

import { fieldsOf, keysUnder, read, type Trouble, write } from "./storage";

export const KEY = "pack/";
const FORMAT = 1;

export interface Pack {
  /** One that a file can have. */
  name: string;
  /** By path with no extension, such as `exercises/doubling`. No model answer is in them. */
  scripts: Record<string, string>;
  /** The ids of the notebooks that it was made from, on its teacher's device, one for each script. */
  sources?: string[];
}

/** Those that could not be stored. */
const unsaved = new Map<string, Pack>();

export function isPack(value: unknown): value is Pack {
  const { name, scripts, sources = [] } = Object(value);
  const areTexts = (all: unknown[]): boolean => all.every((one) => typeof one === "string");
  return (
    scripts instanceof Object &&
    Array.isArray(sources) &&
    areTexts([name, ...Object.values(scripts)]) &&
    /^[^/]+$/.test(name)
  );
}

export function packNamed(name: string): Pack | undefined {
  const { format: _, ...stored } = fieldsOf(read(KEY + name) ?? "", FORMAT) ?? {};
  return unsaved.get(name) ?? (isPack(stored) ? stored : undefined);
}

/** As a person would sort them, with 2 before 10. */
export function byName(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

export function allPacks(): Pack[] {
  const names = [...new Set([...keysUnder(KEY), ...unsaved.keys()])];
  return names.sort(byName).flatMap((name) => packNamed(name) ?? []);
}

export function keepPack(pack: Pack): Trouble | undefined {
  const trouble = write(KEY + pack.name, JSON.stringify({ format: FORMAT, ...pack }));
  if (trouble) unsaved.set(pack.name, pack);
  else unsaved.delete(pack.name);
  return trouble;
}

export function forgetPack(name: string): void {
  unsaved.delete(name);
  write(KEY + name, null);
}
