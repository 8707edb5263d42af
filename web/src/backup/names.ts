// After an opening no two notebooks share a name, and what came in imports what it did in the file.

import { local } from "../engine/local";
import type { Draft } from "../store/draft";
import { t, type Words } from "../words";
import { importsOf, nameIn } from "../work/imports";
import { hasPassed, setPassed } from "../work/progress";
import { freeName, ownNotebooks } from "../work/shelf";
import type { Merged } from "./merge";

export interface Landed extends Merged {
  /** What the file called it, unless it is a lesson or was deleted there. */
  nameInFile: string | undefined;
}

export function namesNow(): Map<Draft, string> {
  return new Map(ownNotebooks().map((draft) => [draft, draft.content.name]));
}

/** Gives the names that it has changed in the draft's code. */
function renameImports(draft: Draft, newNames: Map<string, string>): string[] {
  const { content } = draft;
  const renamed = new Set<string>();
  const cells = content.cells.map((cell) => {
    const paths: [string, string][] = [];
    for (const path of importsOf(cell)) {
      const newName = newNames.get(nameIn(path));
      if (newName === undefined || Object.hasOwn(content.carried ?? {}, nameIn(path))) continue;
      paths.push([path, newName]);
      renamed.add(nameIn(path));
    }
    if (paths.length === 0) return cell;
    const new_names = Object.fromEntries(paths);
    return { ...cell, text: local("rename_imports", { code: cell.text, new_names }) };
  });
  if (renamed.size === 0) return [];
  const wasPassed = hasPassed(draft.id);
  draft.replace({ ...content, cells });
  draft.keep();
  if (wasPassed) setPassed(draft.id, true);
  return [...renamed];
}

/** A notebook that had its name `before` keeps it. Gives what the pupil should be told. */
export function settleNames(before: Map<Draft, string>, landed: Landed[]): Words[] {
  for (const [draft, name] of namesNow()) {
    if (before.get(draft) === name || freeName(name, draft) === name) continue;
    draft.replace({ ...draft.content, name: freeName(name, draft) });
    draft.keep();
  }
  const newNames = new Map<string, string>();
  /** The names of those that are now here twice, after "Keep both". */
  const doubled = new Set<string>();
  for (const { nameInFile, drafts, outcome } of landed) {
    const name = nameInFile?.normalize();
    if (name === undefined || name === drafts[0].content.name.normalize()) continue;
    newNames.set(name, drafts[0].content.name);
    if (outcome === "added" && drafts.length > 1) doubled.add(name);
  }

  const told: Words[] = [];
  for (const { drafts, hasNewCells } of landed) {
    const [draft] = drafts;
    const { name, cells, trashed } = draft.content;
    if (trashed) continue;
    if (hasNewCells) {
      const renamed = renameImports(draft, newNames);
      // A number is this device's own affair. A second version is new to the other device too.
      if (renamed.some((old) => doubled.has(old))) draft.save();
      told.push(...renamed.map((old) => follows(name, old, newNames.get(old))));
    } else {
      const kept = new Set(cells.flatMap(importsOf).map(nameIn));
      told.push(...[...kept].filter((old) => doubled.has(old)).map((old) => stays(name, old)));
    }
  }
  return told;
}

function follows(importer: string, old: string, name: string | undefined): Words {
  return t(
    `The file's “${old}” is called “${name}” here, so “${importer}” now imports that.`,
    `ファイルの「${old}」は、ここでは「${name}」という名前です。「${importer}」の import も、それに合わせました。`,
  );
}

function stays(importer: string, name: string): Words {
  return t(
    `“${importer}” goes on importing this device's “${name}”, and not the file's.`,
    `「${importer}」が読みこむ「${name}」は、ファイルのものではなく、この端末のもののままです。`,
  );
}
