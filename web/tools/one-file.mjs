// The whole site as one page, which loads nothing.

import { createHash } from "node:crypto";

/** @type {(content: Buffer) => string} */
export const dataUrl = (content) =>
  `data:application/octet-stream;base64,${content.toString("base64")}`;

/** @type {(template: string, script: string, style: string) => string} */
export function oneFile(template, script, style) {
  // These would end the element early, or keep it from ending. Esbuild writes neither.
  if (/<\/?script/i.test(script) || /<\/style/i.test(style)) {
    throw new Error("the script or the style cannot stand inside a page");
  }
  const hash = createHash("sha256").update(script).digest("base64");
  return template
    .replace(/ *<(link|script) .*%[A-Z]+%.*\n/g, "")
    .replace("script-src 'self'", `script-src 'sha256-${hash}'`)
    .replace("connect-src 'self'", "connect-src data:")
    .replace("</head>", () => `<style>${style}</style></head>`)
    .replace("</body>", () => `<script>${script}</script></body>`);
}
