// Listing what a class has handed in: files, folders, zips of any of those, and pasted links.
// The engine decides whose each is, as it does for the command line.

import { strToU8 } from "fflate";
import { local } from "./engine/local";
import type { HandedStrategies, LeftOut, Listed } from "./engine/protocol";
import { MAX_MEGABYTES, MAX_ZIP_MEGABYTES, pathOf, tooLarge } from "./files";
import { isPhoto } from "./photos";
import { type Child, h } from "./ui/dom";
import { t, type Words } from "./words";
import { isLitter, unzip } from "./zip";

const MAX_ZIP_DEPTH = 4;
const LONGEST_LINK_SHOWN = 80;
const NOTHING = new Uint8Array();

const EMPTY = t("It is empty.", "中身が空です。");
const TOO_DEEP = t(
  "It is inside too many folders or zips.",
  "フォルダーや zip の重なりが深すぎます。",
);
const DAMAGED = t(
  "It is damaged, locked with a password, or not a zip.",
  "こわれているか、パスワードがかかっているか、zip ではありません。",
);
const UNREADABLE = t(
  "The browser cannot read it. It may be an empty folder.",
  "ブラウザーで読めませんでした。空のフォルダーかもしれません。",
);

export interface Handed extends Omit<Listed, "length"> {
  bytes: Uint8Array;
}

type Place = Pick<Listed, "given" | "inside">;

/** How many bytes may still come out of one zip and the zips in it. */
interface Room {
  bytes: number;
}

function isZip({ given, inside }: Place): boolean {
  return /\.zip$/i.test(inside || given);
}

function unusable(place: Place, trouble: Words): Handed[] {
  return [{ ...place, trouble, bytes: NOTHING }];
}

function filesIn(place: Place, bytes: Uint8Array, room: Room, depth: number): Handed[] {
  if (!isZip(place)) {
    if (isPhoto(place.inside || place.given)) return [{ ...place, bytes: NOTHING }];
    const fits = bytes.length <= MAX_MEGABYTES << 20;
    return fits ? [{ ...place, bytes }] : unusable(place, tooLarge(MAX_MEGABYTES));
  }
  if (depth > MAX_ZIP_DEPTH) return unusable(place, TOO_DEEP);
  const before = room.bytes;
  let files: [string, Uint8Array][];
  try {
    files = unzip(bytes, (total) => {
      room.bytes = before - total;
      if (room.bytes < 0) throw new RangeError();
    });
  } catch {
    const trouble = room.bytes < 0 ? tooLarge(MAX_ZIP_MEGABYTES) : DAMAGED;
    room.bytes = before;
    return unusable(place, trouble);
  }
  if (files.length === 0) return unusable(place, EMPTY);
  files.sort(([a], [b]) => (a < b ? -1 : 1));
  return files.flatMap(([path, content]) => {
    const inside = [place.inside, path.replace(/^\.\//, "")].filter(Boolean).join("/");
    return filesIn({ ...place, inside }, content, room, depth + 1);
  });
}

/** A file that fails holds up no other. */
export async function readHandIns(files: File[]): Promise<Handed[]> {
  const handed: Handed[] = [];
  const kept = files.filter((file) => !isLitter(pathOf(file)));
  for (const file of kept.sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1))) {
    const [given = "", ...below] = pathOf(file).split("/");
    const place = { given, inside: below.join("/") };
    const megabytes = isZip(place) ? MAX_ZIP_MEGABYTES : MAX_MEGABYTES;
    if (file.size > megabytes << 20) {
      handed.push(...unusable(place, tooLarge(megabytes)));
      continue;
    }
    const buffer = await file.arrayBuffer().catch(() => undefined);
    const room = { bytes: MAX_ZIP_MEGABYTES << 20 };
    handed.push(
      ...(buffer ? filesIn(place, new Uint8Array(buffer), room, 1) : unusable(place, UNREADABLE)),
    );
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
