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

/** A link, up to the start of any next one, and the lines after it that mail may have broken off. */
const LINK =
  /(?:https?:\/\/[^\s#]*?)?(?:#|%23)share(?:=|%3D)(\w*\.?(?:(?!https?:)[\w-])*)((?:\r?\n(?!https?:)[\w-]+)*)/gi;

/** What follows `#share=` in an address. */
export function shareIn(address: string): string | undefined {
  return address.matchAll(LINK).next().value?.[1];
}

/** Hands on each link in `text`. Gives the text with a tick for each, and why any others stay. */
export function takeShares(text: string, take: (shared: Shared) => void): [string, unknown[]] {
  const errors: unknown[] = [];
  const rest = text.replace(LINK, (link: string, share: string, lines: string) => {
    const attempts = [
      [share, lines],
      [share + lines.replace(/\s/g, ""), ""],
    ] as const;
    let error: unknown;
    for (const [code, after] of attempts) {
      try {
        take(readShare(code));
        return `✓${after}`;
      } catch (thrown) {
        error = thrown;
      }
    }
    errors.push(error);
    return link;
  });
  return [rest, errors];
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
    const { name, text } = JSON.parse(strFromU8(bytes));
    if (typeof name === "string" && typeof text === "string") {
      return { name: name.replace(/\p{Cc}/gu, " ").slice(0, 200), text };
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
