// Share links. The notebook is in the fragment, which a browser sends to no server.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { Failure } from "./engine/failure";
import type { Opened } from "./files";
import { t } from "./words";

/** Links live in other people's mail, so this format must stay readable. */
const FORMAT = "1";
const MAX_LENGTH = 100_000;
const MAX_BYTES = 1 << 20;

/** A script in the percent format, and its name. */
export interface Shared {
  name: string;
  text: string;
  /** The scripts that it imports, by name. */
  imports?: Record<string, string>;
  /** The scripts of a teacher's pack, by path. `text` is then not used. */
  pack?: Record<string, string>;
}

export function shareLink(shared: Shared): string {
  const bytes = strToU8(JSON.stringify(shared));
  const base64 = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (bytes.length > MAX_BYTES || code.length > MAX_LENGTH) {
    throw Failure.of(
      t("this notebook is too long for a link", "このノートは長すぎて、リンクにできません"),
      t("Download it as a file instead.", "ファイルとしてダウンロードしてください。"),
    );
  }
  return `${location.origin}${location.pathname}#share=${FORMAT}.${code}`;
}

/** Mail may have escaped the signs in it. */
const SHARE = /(?:#|%23)share(?:=|%3D)(\w*\.?[\w-]*)/i;

/** What follows `#share=` in an address. */
export function shareIn(address: string): string | undefined {
  return SHARE.exec(address)?.[1];
}

export function readShare(share: string): Shared {
  const [format, code = ""] = share.split(".");
  const cannot = t("this link cannot be read", "このリンクは読めません");
  if (Number(format) > Number(FORMAT)) {
    const update = t(
      "A newer Miyama made it. Go online and reload the page.",
      "新しい Miyama で作られたリンクです。インターネットにつないで、ページを読みこみ直してください。",
    );
    throw Failure.of(cannot, update);
  }
  try {
    // Whatever follows the end of the data does no harm, so long as it leaves valid base64.
    const whole = code.slice(0, Math.min(MAX_LENGTH, code.length - Number(code.length % 4 === 1)));
    const base64 = whole.replaceAll("-", "+").replaceAll("_", "/");
    const bytes = inflateSync(strToU8(atob(base64), true), { out: new Uint8Array(MAX_BYTES) });
    const { name, text, imports, pack } = JSON.parse(strFromU8(bytes));
    if (
      [name, text, ...Object.values({ ...imports }), ...Object.values({ ...pack })].every(
        (part) => typeof part === "string",
      )
    ) {
      return { name: name.replace(/\p{Cc}/gu, " ").slice(0, 200), text, imports, pack };
    }
  } catch {}
  throw Failure.of(
    cannot,
    t(
      "Its end may have been cut off. Ask for it again, or for a file.",
      "とちゅうで切れているかもしれません。もう一度送ってもらうか、ファイルで受け取ってください。",
    ),
  );
}

export function asFile({ name, text }: Shared): Opened {
  return { path: `${name}.rhai`, bytes: strToU8(text) };
}
