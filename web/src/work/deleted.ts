// Putting a version of a notebook away, and bringing it back with its Done mark.

import { Draft } from "../store/draft";
import { type Content, copyOf } from "../store/record";
import { say } from "../words";
import { lessonCells } from "./lessons";
import { setPassed } from "./progress";
import { workIn } from "./scripts";
import { freeName, lessonDraft } from "./shelf";

/** Saves a version of `draft` as a notebook of its own. */
export function saveVersion(draft: Draft, version: Content, isPassed: boolean): Draft {
  const copy = Draft.fresh("", []);
  const name = version.trashed ? version.name : freeName(version.name);
  const passedWork = isPassed ? workIn(version.cells) : version.passedWork;
  const apart = { name, lesson: draft.lesson, passedWork, isNamed: false, edits: {} };
  copy.content = copyOf({ ...version, ...apart });
  copy.save();
  return copy;
}

/** A lesson goes back to its own place, unless there is other work there by now. */
export function restore(draft: Draft): Draft {
  const found = draft.lesson ? lessonCells(draft.lesson) : undefined;
  if (!found || Draft.open(found.heading.path)?.isWork) {
    Object.assign(draft.content, { trashed: false, name: freeName(draft.content.name, draft) });
    draft.save();
    return draft;
  }
  const { passedWork, ...content } = draft.content;
  const name = say(found.heading.title);
  const lesson = lessonDraft(found.heading.path, name, found.cells);
  lesson.replace(copyOf({ ...content, name, trashed: false, lesson: undefined }));
  lesson.save();
  if (passedWork === workIn(content.cells)) setPassed(lesson.id, true);
  void lesson.settle().then((isStored) => (isStored ? draft.erase() : undefined));
  return lesson;
}
