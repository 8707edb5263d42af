// The built-ins, to be searched in everyday words.

import { local } from "../engine/local";
import type { Topic } from "../engine/protocol";
import { dialog } from "../ui/dialog";
import { button, h, input, nodes } from "../ui/dom";
import { fromEngine } from "../ui/fitting";
import { t } from "../words";

const NOTHING = t(
  "Nothing has that word. Try a shorter one, or another.",
  "見つかりませんでした。もっと短いことばや、別のことばでさがしてみましょう。",
);

export function showReference(insert: (example: string) => void): void {
  const entry = ({ title, summary, html, example }: Topic, open: boolean): HTMLElement => {
    const choose = (): void => {
      element.close();
      insert(example);
    };
    return h(
      "details",
      { open },
      h("summary", {}, h("code", {}, title), " ", summary),
      fromEngine(html),
      button(t("Insert the example", "例をセルに入れる"), choose, { class: "primary" }),
    );
  };
  const search = input({
    type: "search",
    "aria-label": t("What do you want to do?", "したいことを、ことばで"),
    placeholder: t("who wins, dice, graph…", "必勝型、さいころ、グラフ…"),
  });
  const list = h("div", { class: "topics" });
  const update = (): void => {
    const isSearch = search.value.trim() !== "";
    const topics = local("reference", { words: search.value });
    const parts = topics.flatMap((topic, index) => [
      !isSearch && topic.section !== topics[index - 1]?.section && h("h3", {}, topic.section),
      entry(topic, isSearch && index === 0),
    ]);
    list.replaceChildren(...nodes(...parts, topics.length === 0 && h("p", {}, NOTHING)));
    list.scrollTop = 0;
  };
  search.addEventListener("input", update);
  const element = dialog(t("Reference", "関数をさがす"), search, list);
  element.classList.add("reference");
  update();
  search.focus();
}
