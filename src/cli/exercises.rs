//! `miyama exercises`: one pupil's progress, or a class's.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::console::Console;
use super::{Failure, Status, files};
use crate::notebook::exercise::{FOLDER, is_untouched, judge};
use crate::notebook::lessons::{self, Lesson};
use crate::script::{Error, ErrorKind, Options};
use crate::view::{Entry, Problem, Table, Tone, View, text};

/// So that one endless loop does not hold up a whole class's sheet.
const TIME_LIMIT: Duration = Duration::from_secs(5);

enum State {
    Passed,
    NotStarted,
    Missing,
    Failing(Error),
}

pub(super) fn run(
    console: &Rc<Console>,
    dirs: &[PathBuf],
    hints: Option<usize>,
    csv: Option<&Path>,
) -> Result<Status, Failure> {
    csv.map(files::check_csv_name).transpose()?;
    let exercises = lessons::in_folder(FOLDER);
    let pupils = pupils(dirs, &exercises)?;
    let mut sheet = Vec::new();
    let workplaces: Vec<PathBuf> =
        pupils.iter().map(|pupil| workplace(pupil, &exercises).unwrap_or(pupil.clone())).collect();
    for pupil in &workplaces {
        let states =
            exercises.iter().map(|exercise| console.catching(|| state(console, pupil, exercise)));
        sheet.push(states.collect::<Result<Vec<_>, _>>()?);
    }
    let table = class_table(console, &pupils, &exercises, &sheet);
    match (&workplaces[..], &sheet[..]) {
        ([pupil], [states]) => show_one(console, pupil, &exercises, states, hints),
        _ => {
            console.view(&View::new().table(table.clone()).blank_line());
            console.say(
                Tone::Muted,
                &text!(
                    "✓ passes   ✗ tried, not passing yet   - not started   ? no file",
                    "✓ できた　✗ とちゅう　- まだ　? ファイルがない"
                ),
            );
        }
    }
    csv.map(|path| files::write_csv(path, &table)).transpose()?;
    Ok(Status::Success)
}

fn file_of(pupil: &Path, exercise: &Lesson) -> Option<PathBuf> {
    let names = ["rhai", "ipynb"].map(|extension| format!("{}.{extension}", exercise.name));
    let paths = names.iter().flat_map(|name| [pupil.join(FOLDER).join(name), pupil.join(name)]);
    // With both a script and a notebook, the one that the pupil worked on is the later.
    paths
        .filter(|path| path.is_file())
        .max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
}

/// Each pupil's folder. A single folder that holds only such folders is a class.
fn pupils(dirs: &[PathBuf], exercises: &[Lesson]) -> Result<Vec<PathBuf>, Problem> {
    let dir = match dirs {
        [] => &PathBuf::from("."),
        [dir] => dir,
        _ => {
            let folders: Vec<PathBuf> = dirs.iter().filter(|dir| !dir.is_file()).cloned().collect();
            return folders.iter().try_for_each(|dir| files::list(dir).map(drop)).map(|()| folders);
        }
    };
    if dir.is_file() {
        let name = dir.display();
        return Err(Problem::new(text!(
            "{name} is a file, not a folder",
            "{name} はフォルダーではなく、ファイルです"
        ))
        .hint(text!(
            "To try one exercise: miyama run {name}",
            "1問だけためすなら：miyama run {name}"
        )));
    }
    let inside = files::list(dir)?;
    if has_exercises(dir, exercises) {
        return Ok(vec![dir.clone()]);
    }
    if inside.iter().any(|pupil| workplace(pupil, exercises).is_some()) {
        return Ok(inside.into_iter().filter(|path| path.is_dir()).collect());
    }
    let name = dir.display();
    Err(Problem::new(text!("there are no exercises in {name}", "{name} に練習問題がありません"))
        .hint(text!(
            "Copy them there first: miyama init {name}",
            "先に miyama init {name} でコピーしてください。"
        )))
}

/// The folder itself, or the one inside it that was handed in under the pupil's name.
fn workplace(pupil: &Path, exercises: &[Lesson]) -> Option<PathBuf> {
    let mut folders =
        std::iter::once(pupil.to_owned()).chain(files::list(pupil).unwrap_or_default());
    folders.find(|folder| has_exercises(folder, exercises))
}

fn has_exercises(folder: &Path, exercises: &[Lesson]) -> bool {
    exercises.iter().any(|exercise| file_of(folder, exercise).is_some())
}

fn state(console: &Rc<Console>, pupil: &Path, exercise: &Lesson) -> Result<State, Error> {
    let Some(path) = file_of(pupil, exercise) else { return Ok(State::Missing) };
    let theirs = match files::read_notebook(&path) {
        Ok(notebook) => notebook.into_cells(),
        Err(problem) => return Ok(State::Failing(Error::without_place(&problem, console.lang()))),
    };
    if is_untouched(exercise, &theirs) {
        return Ok(State::NotStarted);
    }
    let time_limit = console.options().time_limit.map(|limit| limit.min(TIME_LIMIT));
    let options = Options { time_limit, ..console.options().clone() };
    match judge(exercise, &theirs, console.host(), &options) {
        Ok(()) => Ok(State::Passed),
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        Err(error) => Ok(State::Failing(error)),
    }
}

impl State {
    fn mark(&self) -> &'static str {
        match self {
            Self::Passed => "✓",
            Self::Failing(_) => "✗",
            Self::NotStarted => "-",
            Self::Missing => "?",
        }
    }

    fn is_passed(&self) -> bool {
        matches!(self, Self::Passed)
    }
}

fn class_table(
    console: &Console,
    pupils: &[PathBuf],
    exercises: &[Lesson],
    sheet: &[Vec<State>],
) -> Table {
    let mut table = Table::with_headers(
        console.lang(),
        &[text!("Folder", "フォルダー"), text!("Passed", "できた数")],
    );
    table.headers.extend((1..=exercises.len()).map(|number| number.to_string()));
    for (pupil, states) in pupils.iter().zip(sheet) {
        let name = pupil.file_name().unwrap_or(pupil.as_os_str()).to_string_lossy();
        let start = [
            Entry::text(name),
            Entry::number(states.iter().filter(|state| state.is_passed()).count()),
        ];
        // As numbers, so that a spreadsheet is not guarded against the `-`.
        table.rows.push(
            start
                .into_iter()
                .chain(states.iter().map(|state| Entry::number(state.mark())))
                .collect(),
        );
    }
    table
}

fn show_one(
    console: &Console,
    pupil: &Path,
    exercises: &[Lesson],
    states: &[State],
    hints: Option<usize>,
) {
    let lang = console.lang();
    for (exercise, state) in exercises.iter().zip(states) {
        let line = format!(
            "{} {}",
            state.mark(),
            exercise.notebook().title(lang).unwrap_or(exercise.name)
        );
        console.view(
            &View::new().verbatim(if state.is_passed() { Tone::Good } else { Tone::Plain }, line),
        );
    }
    console.gap();
    let (passed, all) = (states.iter().filter(|state| state.is_passed()).count(), states.len());
    let Some((exercise, state)) =
        exercises.iter().zip(states).find(|(_, state)| !state.is_passed())
    else {
        return console.say(
            Tone::Good,
            &text!("All {all} pass. Well done!", "{all}問すべてできました。おめでとう！"),
        );
    };
    let path = file_of(pupil, exercise).unwrap_or_else(|| pupil.join(exercise.path()));
    let (path, pupil) = (path.strip_prefix(".").unwrap_or(&path).display(), pupil.display());
    console.line(
        text!(
            "{passed} of {all} pass. Next: {path}",
            "{all}問のうち{passed}問できました。次は {path} です。"
        )
        .get(lang),
    );
    match state {
        State::Failing(error) => console.line(&error.to_text(console.style())),
        State::Missing => console.line(
            text!(
                "That file is missing. miyama init {pupil} puts it back.",
                "このファイルがありません。miyama init {pupil} で元にもどせます。"
            )
            .get(lang),
        ),
        _ => console.say(
            Tone::Plain,
            &text!(
                "Open it in an editor, write your answer, and run this again.",
                "エディターで開いて答えを書き、もう一度このコマンドを実行しましょう。"
            ),
        ),
    }

    let notebook = exercise.notebook();
    let (all_hints, shown) = (notebook.hints(lang), hints.unwrap_or(0));
    all_hints.iter().take(shown).for_each(|hint| console.prose(hint));
    console.gap();
    match shown + 1 {
        1 => console.say(
            Tone::Muted,
            &text!("Stuck? Add --hint.", "こまったら、--hint をつけてみましょう。"),
        ),
        next if next <= all_hints.len() => console.say(
            Tone::Muted,
            &text!(
                "For a bigger hint, add --hint={next}.",
                "もっとくわしいヒントは --hint={next} で見られます。"
            ),
        ),
        _ => {}
    }
}
