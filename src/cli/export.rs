//! `miyama export`.

use std::path::Path;
use std::rc::Rc;

use super::console::Console;
use super::relay::Relay;
use super::{Failure, Status, files};
use crate::notebook::{Notebook, Shown, ipynb, page, percent};
use crate::script::{ErrorKind, Output, Session};
use crate::view::{Problem, text};

/// The format is chosen by the extension of `out`. Nothing is written until all of it is ready.
pub(super) fn run(console: &Rc<Console>, file: &Path, out: &Path) -> Result<Status, Failure> {
    let (notebook, lang) = (files::read_notebook(file)?, console.lang());
    let text = match out
        .extension()
        .map(|extension| extension.to_string_lossy().to_lowercase())
        .as_deref()
    {
        Some("rhai") => percent::write(&notebook),
        Some("ipynb") => ipynb::write(&notebook, &outputs(console, &notebook)?, lang),
        Some("html" | "htm") => {
            page::write(&notebook, &outputs(console, &notebook)?, &files::stem(file), lang)
        }
        _ => {
            let name = out.display();
            let hint = text!(
                "End the name with .ipynb, .html or .rhai.",
                "名前の最後を .ipynb、.html、.rhai のどれかにしてください。"
            );
            return Err(Problem::new(text!(
                "cannot tell what format {name} should be",
                "{name} をどの形式にすればよいか、わかりません"
            ))
            .hint(hint)
            .into());
        }
    };
    files::replace(out, &text).map_err(|error| files::cannot_write(out, &error))?;
    Ok(Status::Success)
}

/// What each part shows when it runs. A cell's error is one of its outputs, as in Jupyter.
fn outputs(console: &Rc<Console>, notebook: &Notebook) -> Result<Vec<Option<Vec<Shown>>>, Failure> {
    let shown = Rc::new(std::cell::RefCell::new(Vec::new()));
    let sink = Rc::clone(&shown);
    let collect = move |output: Option<Output>| {
        let shown = &mut *sink.borrow_mut();
        match (output, shown.last_mut()) {
            (Some(Output::Print(line)), Some(Shown::Print { text })) => text.extend([&*line, "\n"]),
            (Some(Output::Print(line)), _) => shown.push(Shown::Print { text: line + "\n" }),
            (Some(Output::Show(view)), _) => shown.push(Shown::View((&view).into())),
            (None, _) => {}
        }
    };
    let mut session = Session::new(Relay::new(console, collect), console.options());
    let mut outputs = Vec::new();
    for part in &notebook.parts {
        let result = part.runnable().map(|cell| console.catching(|| session.run(cell)));
        let last = match &result {
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {
                return Err(Failure::Interrupted);
            }
            Some(Err(error)) => {
                console.error(&error.clone().into_warning());
                Some(Shown::Error(error.into()))
            }
            Some(Ok(value)) => value.as_ref().map(|view| Shown::Value(view.into())),
            None => None,
        };
        outputs.push(result.map(|_| shown.take().into_iter().chain(last).collect()));
    }
    Ok(outputs)
}
