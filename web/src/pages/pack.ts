// The page that a pack's link opens.

import type { Page } from "../frame/page";
import { showPackLink } from "../packs/formats";
import { install } from "../packs/install";
import { link } from "../routes";
import { type Pack, packNamed } from "../store/packs";
import { h } from "../ui/dom";
import { same, t } from "../words";
import { packSection } from "./contents";

export function packPage(pack: Pack): Page {
  const body = h("div");
  const where = t(
    "From now on these are on the contents page too.",
    "これからは、もくじからも開けます。",
  );
  const contents = link({ page: "contents" }, "button", t("Go to the contents", "もくじへ"));
  void install(pack).then(() => {
    body.append(packSection(packNamed(pack.name) ?? pack), h("p", {}, where), contents);
  });
  return {
    title: same(pack.name),
    content: [h("h1", {}, t("From your teacher", "先生からの教材")), body],
    share: () => showPackLink(pack),
  };
}
