//! `miyama run` and `miyama eval`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::rc::Rc;

use super::console::Console;
use super::{Status, files};
use crate::notebook::{Notebook, percent};
use crate::script::Session;

/// Runs each file in a fresh session. One that fails does not keep the next from running.
pub(super) fn files(console: &Rc<Console>, paths: &[PathBuf]) -> Status {
    let mut status = Status::Success;
    for path in paths {
        status = status.max(match files::read_notebook(path) {
            Ok(script) => notebook(console, &mut console.session(), &script),
            Err(problem) => {
                console.problem(&problem);
                Status::Usage
            }
        });
        if status == Status::Interrupted {
            break;
        }
    }
    status
}

pub(super) fn code(console: &Rc<Console>, code: &str) -> Status {
    // The program ends next, and taking a session apart costs as much as a small proof.
    let mut session = ManuallyDrop::new(console.session());
    notebook(console, &mut session, &percent::parse(code, None))
}

fn notebook(console: &Rc<Console>, session: &mut Session, notebook: &Notebook) -> Status {
    for part in notebook.parts_in(console.lang()) {
        if let Some(text) = part.prose() {
            console.prose(text);
        } else if let Some(cell) = part.runnable()
            && let Err(error) = console.run(session, cell)
            && (!part.may_fail() || Status::from(&error) == Status::Interrupted)
        {
            return Status::from(&error);
        }
    }
    Status::Success
}
