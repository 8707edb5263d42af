// Every lesson, and the pupil's own notebooks.

import type { Heading } from "../engine/protocol";
import type { Page } from "../frame/page";
import { link } from "../routes";
import { Draft, news } from "../store/draft";
import { allPacks, KEY, type Pack } from "../store/packs";
import { watch } from "../store/storage";
import { type Child, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { same, t, type Words } from "../words";
import { isExercise, lessonsIn } from "../work/lessons";
import { hasPassed } from "../work/progress";
import { ownWork } from "./own-work";

const TEMPLATE = "strategies/template";

function badge(path: string): Child {
  if (hasPassed(path))
    return h("span", { class: "badge done" }, icon("check"), t("Done", "できた"));
  return Draft.open(path)?.isWork && h("span", { class: "badge" }, t("Edited", "書きかけ"));
}

function section(title: Words, about: Words, lessons: Heading[]): HTMLElement {
  const item = ({ path, title }: Heading): HTMLElement =>
    h("li", {}, link({ open: path }, "", title, badge(path)));
  return h(
    "section",
    {},
    h("h2", {}, title),
    h("p", { class: "muted" }, about),
    h("ul", { class: "cards" }, ...lessons.map(item)),
  );
}

function progressIn(exercises: Heading[]): Words {
  const [done, all] = [exercises.filter(({ path }) => hasPassed(path)).length, exercises.length];
  return t(`${done} of ${all} done.`, `${all}問のうち、${done}問できました。`);
}

export function packSection({ name }: Pack): HTMLElement {
  const all = lessonsIn(`packs/${name}`);
  const exercises = all.filter(({ path }) => isExercise(path));
  const about =
    exercises.length > 0 ? progressIn(exercises) : t("From your teacher.", "先生からの教材です。");
  return section(same(name), about, all);
}

function lessons(): HTMLElement[] {
  const exercises = lessonsIn("exercises");
  const strategies = lessonsIn("strategies");
  strategies.sort((a, b) => Number(b.path === TEMPLATE) - Number(a.path === TEMPLATE));
  return [
    section(
      t("The twins' report", "ふたごのレポート"),
      t(
        "Follow 「父よりすごい三山くずし必勝法」 step by step.",
        "「父よりすごい三山くずし必勝法」を、順番にたどります。",
      ),
      lessonsIn("report"),
    ),
    section(t("Exercises", "練習問題"), progressIn(exercises), exercises),
    section(
      t("Strategies", "作戦"),
      t(
        "Write your own for the contest. The others are there to read and to beat.",
        "大会に出す作戦を作りましょう。ほかの作戦は、読んだり、対戦したりできます。",
      ),
      strategies,
    ),
    section(
      t("Beyond the report", "レポートのその先"),
      t("What happens when the rules change?", "ルールを変えると、どうなるでしょう。"),
      lessonsIn("beyond"),
    ),
  ];
}

export function contentsPage(signal: AbortSignal): Page {
  const [title, body] = [t("Contents", "もくじ"), h("div")];
  const draw = (): void =>
    body.replaceChildren(ownWork(draw), ...allPacks().map(packSection), ...lessons());
  draw();
  watch("passed/", draw, signal);
  watch(KEY, draw, signal);
  news.addEventListener("change", draw, { signal });
  return { title, content: [h("h1", {}, title), body] };
}
