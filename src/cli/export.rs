//! `miyama export`.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::console::Console;
use super::relay::Relay;
use super::subcommands::Export;
use super::{CommandError, Status, files, photos};
use crate::notebook::file::Format;
use crate::notebook::{Notebook, ResultState, Results, Shown, percent};
use crate::script::{ErrorKind, Output, Session};
use crate::view::{Diagnostic, Tone, text};

/// Nothing is written until all of it is ready.
pub(super) fn run(console: &Rc<Console>, export: &Export) -> Result<Status, CommandError> {
    let Export { file, output: out, no_code } = export;
    let mut notebook = files::read_notebook(file)?;
    let format = format_of(out, *no_code)?;
    let folder = files::folder_of(file);
    // A script that stays beside its photos can go on linking to them.
    let keeps_links = files::is_same(file, out)
        || (format == Format::Rhai && files::is_same(folder, files::folder_of(out)));
    let mut warnings = if keeps_links { Vec::new() } else { photos::attach(&mut notebook, folder) };
    if format != Format::Rhai {
        run_cells(console, &mut notebook)?;
    }
    let written = format.write(&notebook, &files::stem(file), console.lang(), !no_code);
    if format == Format::Rhai && out.is_file() {
        keep_a_copy(console, out, &written.text)?;
    }
    files::replace(out, &written.text).map_err(|error| files::cannot_write(out, &error))?;
    warnings.extend(written.warnings);
    for warning in warnings {
        console.warning(&Diagnostic::new(warning));
    }
    Ok(Status::Success)
}

fn format_of(out: &Path, no_code: bool) -> Result<Format, Diagnostic> {
    let name = out.display();
    let extension = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*extension {
        "rhai" if no_code => Err(Diagnostic::new(text!(
            "a script cannot leave out its code",
            "スクリプトからコードを省くことはできません"
        ))
        .hint(text!(
            "With --no-code, end the name with .html or .ipynb.",
            "--no-code のときは、名前の最後を .html か .ipynb にしてください。"
        ))),
        "rhai" => Ok(Format::Rhai),
        "ipynb" => Ok(Format::Ipynb),
        "html" | "htm" => Ok(Format::Html),
        _ => Err(Diagnostic::new(text!(
            "cannot tell what format {name} should be",
            "{name} をどの形式にすればよいか、わかりません"
        ))
        .hint(text!(
            "End the name with .ipynb, .html or .rhai.",
            "名前の最後を .ipynb、.html、.rhai のどれかにしてください。"
        ))),
    }
}

/// Copies the script at `path`, unless `replacement` has every one of its cells.
fn keep_a_copy(console: &Console, path: &Path, replacement: &str) -> Result<(), Diagnostic> {
    let new = percent::parse(replacement, None);
    let is_covered =
        |old: String| percent::parse(&old, None).parts.iter().all(|part| new.parts.contains(part));
    if files::read_file(path).is_ok_and(is_covered) {
        return Ok(());
    }
    let numbers = std::iter::once(String::new()).chain((2..).map(|number| number.to_string()));
    let mut copies = numbers.map(|number| path.with_extension(format!("rhai.bak{number}")));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    std::fs::copy(path, &copy).map_err(|error| files::cannot_write(&copy, &error))?;
    let (name, copy) = (path.display(), copy.display());
    let kept = text!(
        "{name} held other work, which is kept as {copy}.",
        "{name} には別の内容があったので、{copy} として残しました。"
    );
    console.say(Tone::Plain, &kept);
    Ok(())
}

/// Gives each part the results of a fresh run. A cell's error is one of them, as in Jupyter.
fn run_cells(console: &Rc<Console>, notebook: &mut Notebook) -> Result<(), CommandError> {
    let shown = Rc::new(RefCell::new(Vec::new()));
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
    let terminal = console.host();
    let host = Relay::new(console, collect, move |line| terminal.note(line));
    let mut session = Session::new(host, console.options());
    for part in &mut notebook.parts {
        part.results = None;
        let Some(cell) = part.runnable() else { continue };
        let last = match console.catching(|| session.run(cell)) {
            Ok(value) => value.as_ref().map(|view| Shown::Value(view.into())),
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                return Err(CommandError::Interrupted);
            }
            Err(error) => {
                if !part.may_fail() {
                    console.error(&error.clone().into_warning());
                }
                Some(Shown::Error((&error).into()))
            }
        };
        let outputs = shown.take().into_iter().chain(last).collect();
        part.results = Some(Results { outputs, state: ResultState::Current });
    }
    Ok(())
}
