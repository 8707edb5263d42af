// One pupil's row: a new name, joining it to another, or taking it off the sheet.

import type { PupilWork } from "../engine/protocol";
import type { Change } from "../handins/pile";
import { joinForm } from "../handins/reading";
import { dialog } from "../ui/dialog";
import { button, field, form, h, input } from "../ui/dom";
import { same, t } from "../words";

const LONGEST_NAME = 60;

export function joining(pupil: PupilWork, into: PupilWork): Change {
  return {
    correction: { join: { row: pupil.id, into: into.id } },
    words: t(
      `Joined ${pupil.name} to ${into.name}.`,
      `${pupil.name} を ${into.name} にまとめました。`,
    ),
  };
}

export function showRow(
  pupil: PupilWork,
  all: PupilWork[],
  onChange: (change: Change) => void,
): void {
  const { id: row, name: old } = pupil;
  const name = input({ value: old, maxlength: LONGEST_NAME, required: true });
  const change = (wanted: Change): void => {
    element.close();
    onChange(wanted);
  };
  const rename = (): void =>
    change({
      correction: { rename: { row, name: name.value } },
      words: t(`${old} is now ${name.value}.`, `${old} の名前を ${name.value} にしました。`),
    });
  const remove = (): void =>
    change({
      correction: { remove: { row } },
      words: t(`Removed ${old}.`, `${old} をはずしました。`),
    });
  const others = all.filter((other) => other !== pupil);
  const element = dialog(
    same(old),
    form(rename, field(t("Name", "名前"), name), h("button", {}, t("Rename", "名前を変える"))),
    joinForm(others, (into) => change(joining(pupil, into))),
    h("div", { class: "row" }, button(t("Remove from the sheet", "表からはずす"), remove)),
  );
}
