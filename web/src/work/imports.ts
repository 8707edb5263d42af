// The notebooks that a cell names after `import`.

import { local } from "../engine/local";
import type { Files, Piece } from "../engine/protocol";

/** As they are written in the cell. */
export function importsOf({ kind, text }: Piece): string[] {
  const mayImport = kind === "code" && text.normalize("NFKC").includes("import");
  return mayImport ? local("imports", { code: text }) : [];
}

/** The name of the notebook that is meant by what is written after `import`. */
export function nameIn(path: string): string {
  return path.replace(/^\.\/|\.rhai$/g, "").normalize();
}

/** Those of `files` that the cells import, directly or through one another. */
export function importedBy(cells: Piece[], files: Files): Files {
  const found = new Map<string, Piece[]>();
  const visit = (cell: Piece): void => {
    for (const name of importsOf(cell).map(nameIn)) {
      const code = Object.hasOwn(files, name) && !found.has(name) ? files[name] : undefined;
      if (code) found.set(name, code);
      code?.forEach(visit);
    }
  };
  cells.forEach(visit);
  return Object.fromEntries(found);
}
