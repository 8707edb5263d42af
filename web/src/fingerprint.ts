/**
 * A short text that changes when `text` does. The browser's own hashes cannot be had without
 * waiting, nor at all without HTTPS. These are stored, so the method must stay as it is.
 */
export function fingerprint(text: string): string {
  let [a, b] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    a = Math.imul(a ^ unit, 0x01000193);
    b = Math.imul(b + unit, 0x9e3779b1);
    b ^= b >>> 15;
  }
  return `${(a >>> 0).toString(36)}-${(b >>> 0).toString(36)}`;
}
