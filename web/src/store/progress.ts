// Which exercises passed when they were last checked.

import { read, write } from "./storage";

const KEY = "passed/";

export function hasPassed(path: string): boolean {
  return read(KEY + path) !== null;
}

export function setPassed(path: string, isPassed: boolean): void {
  write(KEY + path, isPassed ? "1" : null);
}
