// Results that were stored or came in a file, made safe to show. Fresh ones are escaped by the engine,
// and the page's content security policy backs both up.

import purify from "dompurify";
import type { Output } from "../engine/protocol";

const RULES = {
  FORBID_TAGS: ["style", "form", "input", "button", "select", "textarea", "dialog"],
  FORBID_ATTR: ["href", "xlink:href", "id", "name", "srcset", "poster", "background", "popover"],
};

purify.addHook("uponSanitizeAttribute", (_, attribute) => {
  const { attrName, attrValue } = attribute;
  const loads =
    attrName === "src" ? !attrValue.startsWith("data:image/") : /url\(/i.test(attrValue);
  if (loads) attribute.keepAttr = false;
});

/** With no script, link or form, and nothing to load. */
export function cleaned(output: Output): Output {
  if (output.kind === "print" || output.kind === "error") return output;
  // An SVG file is XML, which has no name for a no-break space.
  const svg = output.svg && purify.sanitize(output.svg, RULES).replaceAll("&nbsp;", "&#160;");
  return { ...output, html: purify.sanitize(output.html, RULES), svg };
}
