//! From a name that is not defined to the step of the report that defines it.

use std::collections::BTreeSet;

use crate::notebook::lessons::{self, Lesson};
use crate::script::syntax::{self, Kind};
use crate::script::{Cell, Error, ErrorKind, Session};
use crate::view::phrases::joined;
use crate::view::text;

/// The error, with advice to run a step if the step would give the session the name that it marks.
pub(super) fn to_report(error: Error, cell: &Cell, session: &Session) -> Error {
    let Some(name) = missing_name(&error, session).filter(|_| cell.file.is_none()) else {
        return error;
    };
    // The step that has most of the cell's names is the one that the cell was copied from.
    let tokens = syntax::code_tokens(&cell.code);
    let fit = |step: &Lesson| {
        let names = defined_in(step);
        let shared = tokens.iter().filter(|token| names.contains(&*token.code)).count();
        names.contains(&name).then_some((shared, step.number()?))
    };
    let mut fits: Vec<(usize, u32)> = lessons::in_folder("report").iter().filter_map(fit).collect();
    let best = fits.iter().map(|(shared, _)| *shared).max();
    fits.retain(|(shared, _)| Some(*shared) == best);
    let steps: Vec<u32> = fits.into_iter().map(|(_, step)| step).collect();
    let mut hint = match steps[..] {
        [] => return error,
        [step] => text!(
            "Step {step} of the report makes `{name}`. To use it, go through that step first: :report {step}",
            "`{name}` は、レポートのステップ{step}で作ります。先に :report {step} と打って進めると、使えるようになります。"
        ),
        [first, ..] => {
            let (en, ja) = (joined(&steps, ", "), joined(&steps, "、"));
            text!(
                "Steps {en} of the report each make `{name}`. To use it, go through one first, as with :report {first}",
                "`{name}` は、レポートのステップ{ja}で作ります。先に :report {first} のように打って進めると、使えるようになります。"
            )
        }
    };
    if let Some(usual) = &error.diagnostic().hint {
        hint = text!("{hint}\n{usual}", "{hint}\n{usual}"; hint, usual);
    }
    error.with_hint(hint)
}

/// The name that the error marks, if the session lacks it. A single letter could be anyone's.
fn missing_name(error: &Error, session: &Session) -> Option<String> {
    let (_, line, span) = error.marks().next().filter(|_| error.kind() == ErrorKind::Runtime)?;
    let tokens = syntax::code_tokens(line.get(span)?);
    let name = tokens.first().filter(|token| token.kind == Kind::Name)?.code.to_string();
    let is_known = session.complete(&name, name.len()).candidates.contains(&name);
    let is_blamed = error.message().contains(&format!("`{name}`"));
    (name.len() > 1 && is_blamed && !is_known).then_some(name)
}

fn defined_in(step: &Lesson) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for cell in step.notebook().into_cells() {
        let tokens = syntax::code_tokens(&cell.code);
        for statement in syntax::statements(&tokens) {
            if let [keyword, name, ..] = &tokens[statement]
                && keyword.is_any(&["let", "const", "fn"])
            {
                names.insert(name.code.to_string());
            }
        }
    }
    names
}
