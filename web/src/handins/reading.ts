// Listing what a class has handed in: files, folders, zips and pasted links.
// The engine opens them and decides whose each is, as it does for the command line.

import { strToU8 } from "fflate";
import { isLitter, MAX_MEGABYTES, MAX_ZIP_MEGABYTES, pathOf, tooLarge } from "../device/files";
import { isPhoto } from "../device/photos";
import { local } from "../engine/local";
import type { HandedStrategies, Identity, LeftOut, Listed } from "../engine/protocol";
import { button, type Child, field, form, h } from "../ui/dom";
import { t, type Words } from "../words";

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

export function strategiesIn(handed: Handed[], earlier: Identity[] = []): HandedStrategies {
  const [files, bytes] = forEngine(handed);
  return local("strategies", { files, earlier }, bytes);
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

/** Rows or entries that may be one pupil's. `join` is asked to put the rest into the first. */
export function doubtList<T extends { name: string }>(
  doubts: { rows: T[]; why: Words }[],
  join: (rows: T[]) => void,
): Child {
  const item = ({ rows, why }: (typeof doubts)[number]): HTMLElement => {
    const names = h("bdi", {}, rows.map(({ name }) => name).join(", "));
    const label = t("They are one pupil", "同じ人としてまとめる");
    return h(
      "li",
      {},
      h("b", {}, names),
      " ",
      why,
      " ",
      button(label, () => join(rows), { class: "small" }),
    );
  };
  const summary = t(`Kept apart: ${doubts.length}`, `別の人としたもの：${doubts.length}`);
  const list = h("ul", {}, ...doubts.map(item));
  return (
    doubts.length > 0 &&
    h("details", { class: "doubts", open: true }, h("summary", {}, summary), list)
  );
}

/** Asks which of the `others` is the same pupil. */
export function joinForm<T extends { name: string }>(others: T[], join: (into: T) => void): Child {
  const options = others.map(({ name }) => h("option", {}, name));
  const choice = h("select", { required: true }, h("option"), ...options);
  const submit = (): void => {
    const into = others[choice.selectedIndex - 1];
    if (into) join(into);
  };
  const label = t("The same pupil as", "同じ人");
  return (
    others.length > 0 && form(submit, field(label, choice), h("button", {}, t("Join", "まとめる")))
  );
}
