//! `miyama report`.

use std::rc::Rc;

use super::console::Console;
use super::{Status, highlight};
use crate::notebook::Part;
use crate::notebook::lessons::{self, Lesson};
use crate::script::Cell;
use crate::view::phrases::excerpt;
use crate::view::{Entry, Problem, Table, Tone, View, text};

const FOLDER: &str = "report";

/// The step that `step` names, or all of them.
pub(super) fn steps(step: Option<&str>) -> Result<Vec<Lesson>, Problem> {
    let all = lessons::in_folder(FOLDER);
    let Some(step) = step else { return Ok(all) };
    lessons::find(FOLDER, step).map(|lesson| vec![lesson]).ok_or_else(|| {
        let (step, last) = (excerpt(step), all.len());
        Problem::new(text!(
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
        let title = notebook.title(lang).unwrap_or_default();
        table.rows.push(vec![Entry::text(lesson.name), Entry::text(title)]);
    }
    console.view(&View::new().table(table));
    Status::Success
}

pub(super) fn run(console: &Rc<Console>, step: Option<&str>) -> Result<Status, Problem> {
    let steps = steps(step)?;
    for lesson in &steps {
        let mut session = console.session();
        for part in lesson.notebook().parts_in(console.lang()) {
            let result = present(console, part).map(|cell| console.run(&mut session, cell));
            if let Some(Err(error)) = result {
                return Ok(Status::from(&error));
            }
        }
    }
    console.gap();
    let number = steps[0].number().unwrap_or(1);
    let next = text!(
        "To try things yourself, start miyama and type :report {number}",
        "自分でためすには、miyama を起動して :report {number} と打ちます。"
    );
    console.say(Tone::Muted, &next);
    Ok(Status::Success)
}

/// Shows prose or code, and gives back the code to run.
pub(super) fn present<'a>(console: &Console, part: &'a Part) -> Option<&'a Cell> {
    match part {
        Part::Prose { text, .. } => {
            console.prose(text);
            None
        }
        Part::Raw(_) => None,
        Part::Code(cell) => {
            console.gap();
            console.line(&highlight::listing(&cell.code, console.style()));
            console.gap();
            Some(cell)
        }
    }
}
