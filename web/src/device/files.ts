// Files on their way to and from the device.

import { strToU8 } from "fflate";
import { explain, Failure } from "../engine/failure";
import { local } from "../engine/local";
import { h } from "../ui/dom";
import { notify } from "../ui/notices";
import { lines, t, type Words } from "../words";
import { canPickFolders, isOnHomeScreen, saveThroughShareSheet, wantsZipInstead } from "./ipad";

export const MAX_MEGABYTES = 32;
/** For all that a zip holds. A backup has every result and photo. */
export const MAX_ZIP_MEGABYTES = 256;

export interface Opened {
  /** In NFC, and with its folders if it came out of a zip. */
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

/** Whether it is the list of all that a backup holds. */
export function isManifest({ path }: Opened): boolean {
  return /^miyama.*\.json$/i.test(baseName(path));
}

/** Whether it is hidden, or something that a system adds of its own, or inside either. */
export function isLitter(path: string): boolean {
  return /(^|\/)(\.[^/]+|__MACOSX|Thumbs\.db|desktop\.ini)(\/|$)/i.test(path);
}

/** Gives whether the file can have reached the device. */
export async function download(name: string, content: BlobPart): Promise<boolean> {
  // With a text type, Safari would add ".txt" to the name.
  const file = new File([content], name, { type: "application/octet-stream" });
  if (isOnHomeScreen && navigator.canShare?.({ files: [file] })) return saveThroughShareSheet(file);
  const url = URL.createObjectURL(file);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  // On a home screen such a link may do nothing, and nothing tells.
  return !isOnHomeScreen;
}

/** The BOM is what makes a spreadsheet read it as UTF-8. */
export function downloadCsv(name: string, csv: string): void {
  download(`${name}.csv`, `\ufeff${csv}`);
}

/** No `accept` list: an iPad would grey out every file of a type that it does not know. */
export function pickFiles(use: (files: File[]) => unknown, isFolder: boolean = false): void {
  document.querySelector("input.picker")?.remove();
  const picker = h("input", { class: "picker", type: "file", multiple: true, hidden: true });
  picker.webkitdirectory = isFolder;
  picker.addEventListener("change", () => use([...(picker.files ?? [])]));
  document.body.append(picker);
  picker.click();
}

export async function pickFolder(use: (files: File[]) => unknown): Promise<void> {
  if (canPickFolders()) pickFiles(use, true);
  else if (await wantsZipInstead()) pickFiles(use);
}

/** A file that is found in a dropped folder does not know its own path. */
const droppedPaths = new WeakMap<File, string>();

/** In NFC, from the folder that was chosen or dropped, if it came in one. */
export function pathOf(file: File): string {
  return (droppedPaths.get(file) ?? (file.webkitRelativePath || file.name)).normalize();
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    droppedPaths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  for (;;) {
    // A reader gives a hundred or so at a time.
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return files;
    for (const inner of entries) {
      if (!isLitter(inner.name)) files.push(...(await filesUnder(inner)));
    }
  }
}

/** A folder that cannot be gone through stays as it is, for its reader to report. */
async function filesDropped({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    const itself = file ? [file] : [];
    if (!entry?.isDirectory) return itself;
    return filesUnder(entry).then(
      (files) => (files.length > 0 ? files : itself),
      () => itself,
    );
  });
  return (await Promise.all(found)).flat();
}

export function onFilesDropped(use: (files: File[]) => unknown, signal: AbortSignal): void {
  const hear = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void filesDropped(event.dataTransfer).then(use);
  };
  addEventListener("dragover", hear, { signal, capture: true });
  addEventListener("drop", hear, { signal, capture: true });
}

export function tooLarge(megabytes: number): Words {
  return t(
    `It is larger than the limit of ${megabytes} MB.`,
    `大きさが上限（${megabytes}MB）をこえています。`,
  );
}

function checkSize(name: string, bytes: number, megabytes: number): void {
  if (bytes <= megabytes << 20) return;
  throw Failure.of(t(`cannot read ${name}`, `${name} を読めません`), tooLarge(megabytes));
}

function filesIn(name: string, zip: Uint8Array): Opened[] {
  const files = local("unzip", { name }, zip);
  return files.map(([path, base64]) => ({ path, bytes: strToU8(atob(base64), true) }));
}

/** Reads files, and the files in any zip. One that fails is reported and holds up no other. */
export async function readFiles(files: File[]): Promise<Opened[]> {
  const [opened, troubles]: [Opened[], Words[]] = [[], []];
  for (const file of files) {
    const name = pathOf(file);
    const isBackup = /\.(zip|json)$/i.test(name);
    try {
      checkSize(name, file.size, isBackup ? MAX_ZIP_MEGABYTES : MAX_MEGABYTES);
      const bytes = new Uint8Array(await file.arrayBuffer());
      opened.push(...(/\.zip$/i.test(name) ? filesIn(name, bytes) : [{ path: name, bytes }]));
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

export function reportAll(troubles: (Words | string)[]): void {
  if (troubles.length > 0) notify(lines(troubles), { isTrouble: true });
}
