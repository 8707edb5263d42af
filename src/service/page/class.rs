//! A class's answers for the teacher's sheet, and the marking of one.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::documents::{self, Piece};
use super::engine::Engine;
use super::host::Files;
use crate::notebook::exercise::{self, Exercise, Flaw};
use crate::notebook::handins::{Answer, Class, Correction, Doubt, File, LeftOut, Row, answers};
use crate::notebook::{Body, Notebook, Part, ShownError};
use crate::script::{Cell, Error, Options};
use crate::view::sheet::{CommonMistake, Sheet};
use crate::view::{Diagnostic, Lang, text};

/// The teacher's copy of an exercise.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExerciseCells {
    path: String,
    /// What its teacher calls it now.
    title: Option<String>,
    cells: Vec<Piece>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ClassWork {
    labels: Vec<String>,
    pupils: Vec<PupilWork>,
    doubts: Vec<Doubt>,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PupilWork {
    /// What a correction knows the row by.
    id: String,
    name: String,
    from: Option<String>,
    /// One for each exercise.
    answers: Vec<Option<AnswerCells>>,
    /// Whether an exercise with no file has simply not been started.
    is_backup: bool,
    files: Files,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AnswerCells {
    path: String,
    /// Its code.
    cells: Vec<Piece>,
    untouched: bool,
    /// Why its file cannot be read.
    problem: Option<ShownError>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SheetSummary {
    csv: String,
    mistakes: Vec<CommonMistake>,
}

impl From<ExerciseCells> for Exercise {
    fn from(ExerciseCells { path, title, cells }: ExerciseCells) -> Self {
        let name = exercise::split(&path).map_or(&*path, |(_, name)| name).to_owned();
        Self { path, name, notebook: Notebook { title, ..documents::notebook(cells) } }
    }
}

pub(super) fn read(
    files: Vec<File>,
    exercises: Vec<ExerciseCells>,
    corrections: &[Correction],
    lang: Lang,
) -> Result<ClassWork, Diagnostic> {
    let exercises: Vec<Exercise> = exercises.into_iter().map(Exercise::from).collect();
    let unknown = text!(
        "If it belongs to another set of exercises, choose that set above.",
        "ほかの教材の問題なら、上でその教材を選んでください。"
    );
    let Class { rows, doubts, left_out } = answers(files, &exercises, corrections, &unknown)?;
    let answer = |Answer { path, notebook, is_untouched }| {
        let problem = notebook.as_ref().err().map(|why| (&Error::without_place(why, lang)).into());
        let cells = notebook.map(code_of).unwrap_or_default();
        AnswerCells { path, cells, untouched: is_untouched, problem }
    };
    let pieces = |cells: Vec<Cell>| {
        cells.into_iter().map(|cell| Part::from(Body::code(cell)).into()).collect()
    };
    let pupil = |Row { id, name, from, answers, is_backup, importable }| PupilWork {
        id,
        name,
        from,
        answers: answers.into_iter().map(|one: Option<Answer>| one.map(answer)).collect(),
        is_backup,
        files: importable.into_iter().map(|(name, cells)| (name, pieces(cells))).collect(),
    };
    let pupils = rows.into_iter().map(pupil).collect();
    Ok(ClassWork { labels: exercise::labels(&exercises), pupils, doubts, left_out })
}

fn code_of(notebook: Notebook) -> Vec<Piece> {
    let code = notebook.parts.into_iter().filter(|part| part.runnable().is_some());
    code.map(|part| Part::from(part.body).into()).collect()
}

pub(super) fn summary(sheet: &Sheet, lang: Lang) -> SheetSummary {
    SheetSummary { csv: sheet.table(lang).to_csv(), mistakes: sheet.mistakes() }
}

/// A pupil has Stop in sight. An answer among a class's is `timed`.
///
/// An answer that fails only for want of a proof is no error, but gives the reason.
pub(super) fn judge(
    engine: &Engine,
    exercise: &Exercise,
    cells: Vec<Piece>,
    timed: bool,
) -> Result<Option<ShownError>, Error> {
    match exercise.judge(&documents::cells(cells, None), engine.host(), &options(engine, timed)) {
        Err(error) if exercise::is_unproved(&error) => Ok(Some((&error).into())),
        result => result.map(|()| None),
    }
}

/// Why the exercise is not fit to give out, if it is not.
pub(super) fn flaws(engine: &Engine, exercise: &Exercise) -> Result<Vec<ShownError>, Error> {
    let Some(flaw) = exercise.flaw(&engine.host(), &options(engine, true))? else {
        return Ok(Vec::new());
    };
    let mut errors =
        vec![Error::without_place(&flaw.explained(exercise.title()), engine.options.lang)];
    if let Flaw::ModelFails(error) = flaw {
        errors.push(error);
    }
    Ok(errors.iter().map(ShownError::from).collect())
}

fn options(engine: &Engine, timed: bool) -> Options {
    let time_limit = timed.then_some(Duration::from_secs(exercise::MARKING_SECONDS));
    Options { time_limit, ..engine.options.clone() }
}
