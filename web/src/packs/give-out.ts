// Making a pack of some notebooks, and handing it to a class as one link or one zip.

import { baseName, fileName } from "../device/files";
import { linksWork } from "../device/one-file";
import { errorOutput, Failure } from "../engine/failure";
import type { ShownError } from "../engine/protocol";
import { Remote } from "../engine/remote";
import { Outputs } from "../results/outputs";
import type { Draft } from "../store/draft";
import { allPacks, byName, type Pack, packNamed } from "../store/packs";
import { storedSheetPack } from "../store/preferences";
import { dialog } from "../ui/dialog";
import { button, type Child, field, h, input } from "../ui/dom";
import { icon } from "../ui/icons";
import { say, t } from "../words";
import { headingIn } from "../work/lessons";
import { script } from "../work/scripts";
import { codeOf, numbered, ownNotebooks } from "../work/shelf";
import { downloadPack, showPackLink } from "./formats";
import { install, isSamePack } from "./install";

function isExercise({ content }: Draft): boolean {
  return content.cells.some(({ check, model }) => check || model);
}

/** With a heading, and with no model answer or results. */
function scriptOf({ content: { name, cells } }: Draft, place: string): string {
  const given = cells
    .filter(({ model }) => !model)
    .map((cell) => ({ ...cell, results: undefined }));
  const hasHeading = headingIn(given, "en") ?? headingIn(given, "ja");
  const header = baseName(place) === name ? {} : { title: name };
  return script(hasHeading ? given : [{ kind: "markdown", text: `# ${name}` }, ...given], header);
}

/** A notebook keeps the place that it was first given out in, as the pupils' work names that. */
function packFrom(wanted: string, drafts: Draft[]): Pack {
  const name = fileName(wanted.normalize());
  const { scripts: old = {}, sources = [] } = packNamed(name) ?? {};
  const places = new Map(sources.map((id, index) => [id, Object.keys(old)[index] ?? ""]));
  const isTaken = (place: string): boolean =>
    [...places.values()].some((other) => other.toLowerCase() === place.toLowerCase());
  const entry = (draft: Draft): [string, string] => {
    const folder = isExercise(draft) ? "exercises/" : "lessons/";
    const kept = places.get(draft.id);
    const place = kept?.startsWith(folder)
      ? kept
      : numbered(folder + fileName(draft.content.name), isTaken);
    places.set(draft.id, place);
    return [place, scriptOf(draft, place)];
  };
  return {
    name,
    scripts: Object.fromEntries(drafts.map(entry)),
    sources: drafts.map(({ id }) => id),
  };
}

/** Says so if the notebooks that a pack was made from have changed since. */
export function behindNote(pack: Pack | undefined): Child {
  const drafts = ownNotebooks().filter(({ id }) => pack?.sources?.includes(id));
  if (!pack || drafts.length === 0 || isSamePack(pack, packFrom(pack.name, drafts))) return false;
  const behind = t(
    `“${pack.name}” is behind its notebooks. Pupils and the sheet have it as it was given out, until you press Update….`,
    `「${pack.name}」を配ったあとで、もとのノートが変わっています。「作り直す…」をおすまでは、配るのも丸つけも前の内容のままです。`,
  );
  return h("p", { class: "caution" }, behind);
}

async function flawsOf(drafts: Draft[]): Promise<ShownError[]> {
  const [worker, flaws] = [new Remote(), [] as ShownError[]];
  try {
    for (const { content } of drafts.filter(isExercise)) {
      const exercise = { path: "", title: content.name, cells: codeOf(content.cells) };
      flaws.push(...(await worker.ask("flaws", { exercise })));
    }
    return flaws;
  } finally {
    worker.close();
  }
}

function freePackName(): string {
  const isTaken = (name: string): boolean => allPacks().some((pack) => pack.name === name);
  return numbered(say(t("My exercises", "先生の問題")), isTaken);
}

/** It begins as the pack that `from` is, or was last given out in. */
export function showGiveOut(from?: Draft | Pack, onGiven?: () => void): void {
  const id = from && "id" in from ? from.id : undefined;
  const earlier =
    from && "scripts" in from
      ? from
      : allPacks().find(({ sources }) => id && sources?.includes(id));
  const drafts = ownNotebooks().sort((a, b) => byName(a.content.name, b.content.name));
  const isTicked = (draft: Draft): boolean =>
    earlier?.sources?.includes(draft.id) ?? (id ? draft.id === id : isExercise(draft));
  const boxes = drafts.map((draft) => h("input", { type: "checkbox", checked: isTicked(draft) }));
  const name = input({ value: earlier?.name ?? freePackName(), maxlength: 40 });
  const outputs = new Outputs();

  const give = (hand: (pack: Pack) => void) => async (): Promise<void> => {
    const chosen = drafts.filter((_, index) => boxes[index]?.checked);
    outputs.begin();
    try {
      if (chosen.length === 0)
        throw Failure.of(t("tick the notebooks to give out", "配るノートを選んでください"));
      const flaws = await flawsOf(chosen);
      for (const flaw of flaws) outputs.add({ kind: "error", ...flaw });
      const pack = packFrom(name.value, chosen);
      if (flaws.length > 0 || !(await install(pack, pack.name === earlier?.name))) return;
      storedSheetPack.set(pack.name);
      hand(pack);
      element.close();
      onGiven?.();
    } catch (error) {
      outputs.add(errorOutput(error));
    }
  };
  const choice = (draft: Draft, index: number): HTMLElement => {
    const kind = isExercise(draft) ? t("exercise", "練習問題") : t("lesson", "レッスン");
    return h(
      "label",
      { class: "choice" },
      boxes[index],
      h("bdi", {}, draft.content.name),
      h("small", { class: "muted" }, kind),
    );
  };
  const about = t(
    "Each exercise is tried first, and its model answer is left out. This device keeps a copy of the pack to mark by.",
    "配る前に、それぞれの問題をためします。解答例は入りません。丸つけには、この端末に残る教材を使います。",
  );
  const element = dialog(
    t("Give out a pack", "教材を配る"),
    h("p", {}, about),
    field(t("The pack's name", "教材の名前"), name),
    h(
      "fieldset",
      { class: "menu" },
      h("legend", {}, t("Your notebooks", "自分のノート")),
      ...drafts.map(choice),
    ),
    h(
      "div",
      { class: "row" },
      linksWork &&
        button([icon("qr"), t("As a link", "リンクで配る")], give(showPackLink), {
          class: "primary",
        }),
      button([icon("download"), t("As a zip", "zip で配る")], give(downloadPack)),
    ),
    h("div", { role: "alert" }, outputs.element),
  );
}
