// Share links. The notebook is in the fragment, which a browser sends to no server.

import { deflateSync, strFromU8, strToU8 } from "fflate";
import type { Opened } from "../device/files";
import { Failure } from "../engine/failure";
import type { Shared } from "../engine/protocol";
import { t } from "../words";

/** Links live in other people's mail, so this format must stay readable. */
const FORMAT = "1";
const MAX_LENGTH = 100_000;
const MAX_BYTES = 1 << 20;

export type { Shared };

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

export function asFile({ name, text }: Shared): Opened {
  return { path: `${name}.rhai`, bytes: strToU8(text) };
}
