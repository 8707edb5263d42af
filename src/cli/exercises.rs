//! `miyama exercises`: one pupil's progress, or a class's.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::console::Console;
use super::importer::Importer;
use super::subcommands::Exercises;
use super::{CommandError, Status, files, handins, pack};
use crate::notebook::exercise::{self, Exercise, FOLDER};
use crate::notebook::handins::{Answer, Class, Row, answers};
use crate::notebook::{Notebook, Part};
use crate::script::{Error, ErrorKind, Host, Options};
use crate::view::sheet::{Grade, Sheet, SheetRow};
use crate::view::{Diagnostic, Text, Tone, View, text};

/// A grade, and the whole error of one that fails.
type Marked = (Grade, Option<Error>);

pub(super) fn run(console: &Rc<Console>, arguments: &Exercises) -> Result<Status, CommandError> {
    let Exercises { dirs, from, hint, csv, rows } = arguments;
    let inputs = dirs.iter().chain(from).map(PathBuf::as_path);
    csv.as_deref().map(|csv| handins::check_csv_name(csv, inputs)).transpose()?;
    let dirs = if dirs.is_empty() { &[PathBuf::from(".")][..] } else { dirs };
    let (pack, _) = pack::open(console, from.as_deref())?;
    let exercises = pack.exercises();
    if let Some(pack) = from.as_ref().filter(|_| exercises.is_empty()) {
        return Err(no_exercises(pack)
            .hint(text!(
                "A pack keeps them in a folder called exercises.",
                "練習問題は、教材の中の exercises というフォルダーに入れます。"
            ))
            .into());
    }
    let unknown = text!(
        "If it belongs to another set of exercises, name that pack with --from.",
        "ほかの教材の問題なら、その教材を --from で指定してください。"
    );
    let Class { rows: pupils, doubts, mut left_out } =
        answers(handins::read(dirs)?, &exercises, &rows.corrections(), &unknown)?;
    let from = pack::option(from.as_deref());
    let is_own_folder = matches!((&pupils[..], dirs), ([_], [dir]) if dir.is_dir());
    if is_own_folder {
        // A pupil may keep anything beside their exercises.
        left_out.retain(|one| {
            Path::new(&one.what).parent().is_some_and(|folder| folder.ends_with(FOLDER))
        });
    }
    let is_started = |pupil: &Row| pupil.is_backup || pupil.answers.iter().any(Option::is_some);
    if !pupils.iter().any(is_started) {
        handins::warn_of(console, Vec::new(), left_out);
        let name = dirs[0].display();
        return Err(no_exercises(&dirs[0])
            .hint(text!(
                "Copy them there first: miyama init {name}{from}",
                "先に miyama init {name}{from} でコピーしてください。"
            ))
            .into());
    }

    let mut marks = Vec::new();
    for (done, pupil) in pupils.iter().enumerate() {
        let mut importable = pupil.importable.clone();
        importable.extend(pack::importable(&pack));
        let host = Importer::host(console, importable);
        let row = pupil.answers.iter().zip(&exercises).map(|(answer, exercise)| match answer {
            Some(answer) => mark(answer, exercise, &host, &limited(console)),
            None if pupil.is_backup => Ok((Grade::NotStarted, None)),
            None => Ok((Grade::Missing, None)),
        });
        marks.push(console.catching(|| {
            console.progress(Some(done as f64 / pupils.len() as f64));
            row.collect::<Result<Vec<_>, _>>()
        })?);
    }
    let row = |(pupil, marks): (&Row, &Vec<Marked>)| SheetRow {
        name: pupil.name.clone(),
        from: pupil.from.clone(),
        grades: marks.iter().map(|(grade, _)| grade.clone()).collect(),
    };
    let sheet = Sheet {
        labels: exercise::labels(&exercises),
        rows: pupils.iter().zip(&marks).map(row).collect(),
    };
    if is_own_folder {
        let progress = Progress {
            exercises: &exercises,
            pupil: &pupils[0],
            marks: &marks[0],
            dir: &dirs[0],
            from: &from,
        };
        progress.show(console, hint.unwrap_or(0));
    } else {
        show_class(console, &sheet);
    }
    handins::warn_of(console, doubts, left_out);
    csv.as_ref().map(|path| files::write_csv(path, &sheet.table(console.lang()))).transpose()?;
    Ok(Status::Success)
}

fn no_exercises(place: &Path) -> Diagnostic {
    let name = place.display();
    Diagnostic::new(text!("there are no exercises in {name}", "{name} に練習問題がありません"))
}

/// So that one endless loop does not hold up a whole class's sheet.
pub(super) fn limited(console: &Console) -> Options {
    let most = Duration::from_secs(exercise::MARKING_SECONDS);
    let time_limit = console.options().time_limit.map(|limit| limit.min(most));
    Options { time_limit, ..console.options().clone() }
}

/// The error is an interrupt.
fn mark(
    answer: &Answer,
    exercise: &Exercise,
    host: &Rc<dyn Host>,
    options: &Options,
) -> Result<Marked, Error> {
    let result = match answer {
        Answer { is_untouched: true, .. } => return Ok((Grade::NotStarted, None)),
        Answer { notebook: Err(problem), .. } => Err(Error::without_place(problem, options.lang)),
        Answer { notebook: Ok(notebook), .. } => {
            exercise.judge(&notebook.clone().into_cells(), Rc::clone(host), options)
        }
    };
    match result {
        Ok(()) => Ok((Grade::Passed, None)),
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        Err(error) if exercise::is_unproved(&error) => Ok((Grade::NotProved, Some(error))),
        Err(error) => {
            let (message, hint) = (error.message().to_owned(), error.hint().map(String::from));
            Ok((Grade::Failing { message, hint }, Some(error)))
        }
    }
}

fn show_class(console: &Console, sheet: &Sheet) {
    console.view(&View::new().table(sheet.table(console.lang())).blank_line());
    console.say(Tone::Muted, &Sheet::legend());
    let mistakes = sheet.mistakes();
    if !mistakes.is_empty() {
        console.gap();
        console.say(Tone::Strong, &text!("The commonest mistakes", "多いまちがい"));
    }
    for mistake in mistakes {
        let (label, count) = (&sheet.labels[mistake.column], mistake.rows.len());
        let names: Vec<&str> = mistake.rows.iter().map(|&row| &*sheet.rows[row].name).collect();
        let (en, ja) = (names.join(", "), names.join("、"));
        console.gap();
        console.say(
            Tone::Plain,
            &text!("Exercise {label}, {count} of the class: {en}", "問題{label}、{count}人：{ja}"),
        );
        for line in std::iter::once(mistake.message).chain(mistake.hint) {
            console.say(
                Tone::Muted,
                &Text::same(line.replace(|c: char| c.is_control() && c != '\n', " ")),
            );
        }
    }
}

/// One pupil's own view.
struct Progress<'a> {
    exercises: &'a [Exercise],
    pupil: &'a Row,
    marks: &'a [Marked],
    dir: &'a Path,
    /// The option that names the pack, or nothing.
    from: &'a str,
}

impl Progress<'_> {
    fn show(&self, console: &Console, hints: usize) {
        let lang = console.lang();
        for (exercise, (grade, _)) in self.exercises.iter().zip(self.marks) {
            let title = exercise.notebook.heading(lang).unwrap_or(&exercise.name);
            let tone = if *grade == Grade::Passed { Tone::Good } else { Tone::Plain };
            console.view(&View::new().verbatim(tone, format!("{} {title}", grade.sign())));
        }
        console.gap();
        let all = self.marks.len();
        match self.marks.iter().position(|(grade, _)| *grade != Grade::Passed) {
            Some(next) => {
                self.show_next(console, next);
                show_hints(console, &self.exercises[next], hints);
            }
            None => console.say(
                Tone::Good,
                &text!("All {all} pass. Well done!", "{all}問すべてできました。おめでとう！"),
            ),
        }
    }

    fn show_next(&self, console: &Console, next: usize) {
        let (lang, all) = (console.lang(), self.marks.len());
        let passed = self.marks.iter().filter(|(grade, _)| *grade == Grade::Passed).count();
        let answer = self.pupil.answers[next].as_ref();
        let usual = || self.dir.join(FOLDER).join(format!("{}.rhai", self.exercises[next].name));
        let path = answer.map_or_else(usual, |answer| PathBuf::from(&answer.path));
        let (path, dir, from) =
            (path.strip_prefix(".").unwrap_or(&path).display(), self.dir.display(), self.from);
        console.line(
            text!(
                "{passed} of {all} pass. Next: {path}",
                "{all}問のうち{passed}問できました。次は {path} です。"
            )
            .get(lang),
        );
        if let Some(Answer { notebook: Ok(theirs), .. }) = answer {
            show_new_question(console, &self.exercises[next], theirs);
        }
        match (&self.marks[next].1, answer) {
            (Some(error), _) => console.line(&error.to_text(console.style())),
            (None, None) => console.line(
                text!(
                    "That file is missing. miyama init {dir}{from} puts it back.",
                    "このファイルがありません。miyama init {dir}{from} で元にもどせます。"
                )
                .get(lang),
            ),
            (None, Some(_)) => console.say(
                Tone::Plain,
                &text!(
                    "Open it in an editor, write your answer, and run this again.",
                    "エディターで開いて答えを書き、もう一度このコマンドを実行しましょう。"
                ),
            ),
        }
    }
}

/// A pupil's file keeps the question that it was given out with, which the teacher may have corrected.
fn show_new_question(console: &Console, exercise: &Exercise, theirs: &Notebook) {
    let lang = console.lang();
    let has = |text: &str| theirs.parts.iter().any(|part| part.text().contains(text));
    let question: Vec<&str> = exercise.notebook.parts_in(lang).filter_map(Part::prose).collect();
    if theirs.stamp.exercise.is_some() && !question.iter().all(|text| has(text)) {
        console.gap();
        console
            .say(Tone::Strong, &text!("The question now reads:", "今の問題文は、次のとおりです。"));
        question.into_iter().for_each(|text| console.prose(text));
        console.gap();
    }
}

fn show_hints(console: &Console, exercise: &Exercise, shown: usize) {
    let hints = exercise.notebook.hints(console.lang());
    for hint in hints.iter().take(shown) {
        console.prose(hint);
    }
    console.gap();
    let next = shown + 1;
    let offer = match next {
        _ if next > hints.len() => return,
        1 => text!("Stuck? Add --hint.", "こまったら、--hint をつけてみましょう。"),
        _ => text!(
            "For a bigger hint, add --hint={next}.",
            "もっとくわしいヒントは --hint={next} で見られます。"
        ),
    };
    console.say(Tone::Muted, &offer);
}
