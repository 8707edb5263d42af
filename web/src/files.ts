// Files on their way to and from the device.

import { unzipSync } from "fflate";
import { explain, Failure } from "./engine/failure";
import { h } from "./ui/dom";
import { notify } from "./ui/notices";
import { t } from "./words";

/** For a file, and for all that a zip holds. */
const MAX_MEGABYTES = 32;

export interface Opened {
  /** With its folders, if it came out of a zip. */
  path: string;
  bytes: Uint8Array;
}

/** A name that every system accepts for a file. */
export function fileName(name: string): string {
  const safe = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_").replace(/^[\s.]+|[\s.]+$/g, "");
  return [...safe].slice(0, 60).join("") || "miyama";
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stem(path: string): string {
  return baseName(path)
    .replace(/(.)\.[^.]*$/, "$1")
    .replace(/\p{Cc}/gu, " ");
}

export function isScript(path: string): boolean {
  return /\.(rhai|ipynb)$/i.test(path);
}

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  // With a text type, Safari would add ".txt" to the name.
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** The BOM is what makes a spreadsheet read it as UTF-8. */
export function downloadCsv(name: string, csv: string): void {
  download(`${name}.csv`, `\ufeff${csv}`);
}

/** No `accept` list: an iPad would grey out every file of a type that it does not know. */
export function pickFiles(use: (files: File[]) => unknown): void {
  document.querySelector("input.picker")?.remove();
  const picker = h("input", { class: "picker", type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => use([...(picker.files ?? [])]));
  document.body.append(picker);
  picker.click();
}

export function onFilesDropped(use: (files: File[]) => unknown, signal: AbortSignal): void {
  const hear = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") use([...event.dataTransfer.files]);
  };
  addEventListener("dragover", hear, { signal, capture: true });
  addEventListener("drop", hear, { signal, capture: true });
}

function checkSize(name: string, bytes: number): void {
  if (bytes <= MAX_MEGABYTES << 20) return;
  throw Failure.of(
    t(`cannot read ${name}`, `${name} を読めません`),
    t(
      `It is larger than the limit of ${MAX_MEGABYTES} MB.`,
      `大きさが上限（${MAX_MEGABYTES}MB）をこえています。`,
    ),
  );
}

/** A zip need not say how its names are encoded, and then each byte comes as one character. */
function zipName(name: string): string {
  const units = Array.from(name, (character) => character.charCodeAt(0));
  if (units.some((unit) => unit > 0xff)) return name;
  for (const encoding of ["utf-8", "shift_jis"]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(Uint8Array.from(units));
    } catch {}
  }
  return name;
}

function unzip(name: string, zip: Uint8Array): Opened[] {
  let total = 0;
  const files = unzipSync(zip, {
    filter: (file) => {
      total += file.originalSize;
      checkSize(name, total);
      return !file.name.endsWith("/") && !baseName(file.name).startsWith(".");
    },
  });
  const opened = Object.entries(files).map(([path, bytes]) => ({ path: zipName(path), bytes }));
  return opened.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Reads files, and the files in any zip. One that fails is reported and holds up no other. */
export async function readFiles(files: File[]): Promise<Opened[]> {
  const [opened, troubles]: [Opened[], string[]] = [[], []];
  for (const file of files) {
    const { name } = file;
    try {
      checkSize(name, file.size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      opened.push(...(/\.zip$/i.test(name) ? unzip(name, bytes) : [{ path: name, bytes }]));
    } catch (error) {
      const unreadable = Failure.of(
        t(`cannot read ${name}`, `${name} を読めません`),
        t("It may be damaged, or a folder.", "こわれているか、フォルダーかもしれません。"),
      );
      troubles.push(explain(error instanceof Failure ? error : unreadable));
    }
  }
  reportAll(troubles);
  return opened;
}

export function reportAll(troubles: string[]): void {
  if (troubles.length > 0) notify(troubles.join("\n"), { isTrouble: true });
}
