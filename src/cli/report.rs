//! `miyama report`.

use std::rc::Rc;

use super::console::Console;
use super::{Status, files, highlight};
use crate::notebook::lessons::{self, Lesson};
use crate::notebook::{Body, Notebook, Part, Purpose, Role, is_command};
use crate::script::Cell;
use crate::view::phrases::excerpt;
use crate::view::{Diagnostic, Entry, Table, Tone, View, text};

const FOLDER: &str = "report";

/// A step of the report, or a script of anybody's.
pub(super) struct Step {
    /// What to type after `:report` to come to it.
    name: String,
    pub(super) notebook: Notebook,
}

pub(super) fn step_names() -> Vec<String> {
    lessons::in_folder(FOLDER).iter().map(|lesson| lesson.name.to_owned()).collect()
}

/// The step or the file that `step` names, or all the steps.
pub(super) fn steps(step: Option<&str>) -> Result<Vec<Step>, Diagnostic> {
    let all = lessons::in_folder(FOLDER);
    let ours = |lesson: &Lesson| Step {
        name: lesson.number().unwrap_or(1).to_string(),
        notebook: lesson.notebook(),
    };
    let Some(step) = step else { return Ok(all.iter().map(ours).collect()) };
    let (lesson, path) = (lessons::find(FOLDER, step), files::path_of(step));
    let is_file = match lesson {
        Some(_) => path.extension().is_some() && path.is_file(),
        None => path.extension().is_some() || path.components().count() > 1 || path.exists(),
    };
    if is_file {
        let mut notebook = files::read_notebook(&path)?;
        notebook.parts.retain(|part| part.purpose() != Purpose::Model);
        return Ok(vec![Step { name: step.to_owned(), notebook }]);
    }
    lesson.map(|lesson| vec![ours(&lesson)]).ok_or_else(|| {
        let (step, last) = (excerpt(step), all.len());
        Diagnostic::new(text!(
            "the report has no step `{step}`",
            "レポートに `{step}` というステップはありません"
        ))
        .hint(text!(
            "The steps are 1 to {last}. miyama report --list shows their names.",
            "ステップは 1 から {last} までです。名前は miyama report --list で見られます。"
        ))
    })
}

pub(super) fn list(console: &Console) -> Status {
    let lang = console.lang();
    let mut table = Table::default();
    for lesson in lessons::in_folder(FOLDER) {
        let notebook = lesson.notebook();
        let title = notebook.heading(lang).unwrap_or_default();
        table.rows.push(vec![Entry::text(lesson.name), Entry::text(title)]);
    }
    console.view(&View::new().table(table));
    Status::Success
}

pub(super) fn run(
    console: &Rc<Console>,
    step: Option<&str>,
    with_code: bool,
) -> Result<Status, Diagnostic> {
    let steps = steps(step)?;
    console.shows_code.set(with_code);
    for step in &steps {
        let mut session = console.session();
        for part in step.notebook.parts_in(console.lang()) {
            let result =
                present(console, part, with_code).map(|cell| console.run(&mut session, cell));
            if let Some(Err(error)) = result
                && (!part.may_fail() || Status::from(&error) == Status::Interrupted)
            {
                return Ok(Status::from(&error));
            }
        }
    }
    console.gap();
    let name = &steps[0].name;
    let next = text!(
        "To try things yourself, start miyama and type :report {name}",
        "自分でためすには、miyama を起動して :report {name} と打ちます。"
    );
    console.say(Tone::Muted, &next);
    Ok(Status::Success)
}

/// Shows prose or code, and gives back the code to run.
pub(super) fn present<'a>(console: &Console, part: &'a Part, with_code: bool) -> Option<&'a Cell> {
    match &part.body {
        Body::Prose { role: Role::AboutCode, .. } if !with_code => None,
        Body::Prose { text, .. } => {
            console.prose(text);
            None
        }
        Body::Raw(_) => None,
        // An empty cell is room for the reader's own try.
        Body::Code { cell, .. } if cell.code.trim().is_empty() => None,
        Body::Code { cell, is_hidden, .. } => {
            if with_code && !is_hidden {
                console.gap();
                console.line(&highlight::listing(&cell.code, console.style()));
            }
            console.gap();
            // A command such as `:play` is the reader's to type.
            (!is_command(&cell.code)).then_some(cell)
        }
    }
}
