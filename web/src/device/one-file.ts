// What differs when the site is `miyama.html`, opened from a disk. A link to it works nowhere else.

import { dialog } from "../ui/dialog";
import { button, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { t, type Words } from "../words";
import { download } from "./files";

export const ONE_FILE = "miyama.html";

export const linksWork: boolean = ["http:", "https:"].includes(location.protocol);

/** A page cannot read its own file, so this is taken before anything is drawn. */
const ownText = IS_ONE_FILE ? `<!DOCTYPE html>\n${document.documentElement.outerHTML}` : "";

/** `files` are each a name and a text. */
export function offerFiles(title: Words, advice: Words, files: [string, string][]): void {
  const why = t(
    "This Miyama was opened from a file, so a link or QR code would not work on another device. ",
    "この Miyama はファイルから開いているので、リンクやQRコードは、ほかの端末では使えません。",
  );
  const save = ([name, text]: [string, string]): HTMLElement =>
    button([icon("download"), name], () => download(name, text), { class: "primary" });
  dialog(title, h("p", {}, why, advice), h("div", { class: "row" }, ...files.map(save)));
}

export function offerItself(title: Words): void {
  const advice = t(
    "Hand on this file instead. It holds Miyama, and none of your work.",
    "かわりに、このファイルを渡してください。入っているのは Miyama だけで、あなたの書いたものは入りません。",
  );
  offerFiles(title, advice, [[ONE_FILE, ownText]]);
}
