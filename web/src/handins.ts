// Listing what a class has handed in: files, folders, zips and pasted links.
// The engine opens them and decides whose each is, as it does for the command line.

import { strToU8 } from "fflate";
import { local } from "./engine/local";
import type { HandedStrategies, LeftOut, Listed } from "./engine/protocol";
import { isLitter, MAX_MEGABYTES, MAX_ZIP_MEGABYTES, pathOf, tooLarge } from "./files";
import { isPhoto } from "./photos";
import { type Child, h } from "./ui/dom";
import { t } from "./words";

const LONGEST_LINK_SHOWN = 80;
const NOTHING = new Uint8Array();

const UNREADABLE = t(
  "The browser cannot read it. It may be an empty folder.",
  "ブラウザーで読めませんでした。空のフォルダーかもしれません。",
);

export interface Handed extends Omit<Listed, "length"> {
  bytes: Uint8Array;
}

async function contentOf(file: File): Promise<Pick<Handed, "bytes" | "trouble">> {
  if (isPhoto(file.name)) return { bytes: NOTHING };
  const megabytes = /\.zip$/i.test(file.name) ? MAX_ZIP_MEGABYTES : MAX_MEGABYTES;
  if (file.size > megabytes << 20) return { bytes: NOTHING, trouble: tooLarge(megabytes) };
  const buffer = await file.arrayBuffer().catch(() => undefined);
  return buffer ? { bytes: new Uint8Array(buffer) } : { bytes: NOTHING, trouble: UNREADABLE };
}

/** A file that fails holds up no other. */
export async function readHandIns(files: File[]): Promise<Handed[]> {
  const handed: Handed[] = [];
  const kept = files.filter((file) => !isLitter(pathOf(file)));
  for (const file of kept.sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1))) {
    const [given = "", ...below] = pathOf(file).split("/");
    handed.push({ given, inside: below.join("/"), ...(await contentOf(file)) });
  }
  return handed;
}

/** Text with links in it. Each link that is left out is then listed by its address. */
export function pasted(text: string): Handed[] {
  return text.trim() ? [{ given: "", inside: "", bytes: strToU8(text) }] : [];
}

/** The list and the bytes that the engine takes. */
export function forEngine(handed: Handed[]): [Listed[], Uint8Array] {
  const all = new Uint8Array(handed.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let offset = 0;
  const listed = handed.map(({ bytes, ...file }) => {
    all.set(bytes, offset);
    offset += bytes.length;
    return { ...file, length: bytes.length };
  });
  return [listed, all];
}

export function strategiesIn(handed: Handed[]): HandedStrategies {
  const [files, bytes] = forEngine(handed);
  return local("strategies", { files }, bytes);
}

export function leftOutList(all: LeftOut[]): Child {
  const item = ({ what, why }: LeftOut): HTMLElement => {
    const isLong = what.includes("://") && what.length > LONGEST_LINK_SHOWN;
    const shown = isLong ? `${what.slice(0, LONGEST_LINK_SHOWN)}…` : what;
    return h("li", {}, shown && h("bdi", {}, shown), " ", why);
  };
  const summary = t(`Left out: ${all.length}`, `入れなかったもの：${all.length}`);
  return (
    all.length > 0 &&
    h(
      "details",
      { class: "left-out", open: true },
      h("summary", {}, summary),
      h("ul", { tabindex: 0 }, ...all.map(item)),
    )
  );
}
