//! `miyama run` and `miyama eval`.

use std::path::PathBuf;
use std::rc::Rc;

use super::console::Console;
use super::{Status, files};
use crate::notebook::{Notebook, Part, percent};

/// Runs each file in a fresh session. One that fails does not keep the next from running.
pub(super) fn files(console: &Rc<Console>, paths: &[PathBuf]) -> Status {
    let mut status = Status::Success;
    for path in paths {
        status = status.max(match files::read_notebook(path) {
            Ok(script) => notebook(console, &script),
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
    notebook(console, &percent::parse(code, None))
}

fn notebook(console: &Rc<Console>, notebook: &Notebook) -> Status {
    let mut session = console.session();
    for part in notebook.parts_in(console.lang()) {
        match part {
            Part::Prose { text, .. } => console.prose(text),
            _ => {
                if let Some(Err(error)) =
                    part.runnable().map(|cell| console.run(&mut session, cell))
                {
                    return Status::from(&error);
                }
            }
        }
    }
    Status::Success
}
