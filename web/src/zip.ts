// The files in a zip, whichever system made it.

import { strToU8, unzipSync } from "fflate";

/** These are the numbers of the format's specification, APPNOTE 4.3.12 and 4.3.16. */
const END_SIGNATURE = 0x06054b50;
const ENTRY_SIGNATURE = 0x02014b50;
const UTF_8_FLAG = 1 << 11;

/** For each entry, whether the zip says that its name is UTF-8. fflate does not pass that on. */
function utf8Flags(zip: Uint8Array): boolean[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.byteLength);
  const isAt = (at: number, signature: number): boolean =>
    at + 4 <= zip.length && view.getUint32(at, true) === signature;
  let end = zip.length - 22;
  while (end > 0 && !isAt(end, END_SIGNATURE)) end--;
  const flags: boolean[] = [];
  let at = view.getUint32(end + 16, true);
  while (isAt(at, ENTRY_SIGNATURE)) {
    const field = (offset: number): number => view.getUint16(at + offset, true);
    flags.push((field(8) & UTF_8_FLAG) !== 0);
    at += 46 + field(28) + field(30) + field(32);
  }
  return flags;
}

/** With no flag each byte comes as one character. macOS writes UTF-8 so, and Windows Shift_JIS. */
function unflaggedName(name: string): string {
  const bytes = strToU8(name, true);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("shift_jis").decode(bytes);
  }
}

/** Whether it is hidden, or something that a system adds of its own, or inside either. */
export function isLitter(path: string): boolean {
  return /(^|\/)(\.[^/]+|__MACOSX|Thumbs\.db|desktop\.ini)(\/|$)/i.test(path);
}

/** By path, less what systems add of their own. `check` sees the running total of their sizes. */
export function unzip(zip: Uint8Array, check: (bytes: number) => void): [string, Uint8Array][] {
  const [flags, paths] = [utf8Flags(zip), new Map<string, string>()];
  let [index, total] = [0, 0];
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      total += originalSize;
      check(total);
      const path = (flags[index++] ? name : unflaggedName(name)).replaceAll("\\", "/").normalize();
      paths.set(name, path);
      return !path.endsWith("/") && !isLitter(path);
    },
  });
  return Object.entries(files).map(([name, bytes]) => [paths.get(name) ?? name, bytes]);
}
