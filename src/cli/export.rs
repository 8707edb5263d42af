//! `miyama export`.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::console::Console;
use super::relay::Relay;
use super::subcommands::Export;
use super::{CommandError, Status, files, photos};
use crate::notebook::file::{self, Format};
use crate::notebook::{Notebook, Part, ResultState, Results, Shown, imports};
use crate::script::{ErrorKind, Output};
use crate::view::{Diagnostic, Tone, text};

/// Nothing is written until all of it is ready.
pub(super) fn run(console: &Rc<Console>, export: &Export) -> Result<Status, CommandError> {
    let Export { file, output: out, no_code } = export;
    let mut notebook = files::read_notebook(file)?;
    let format = format_of(out, *no_code)?;
    check_not_an_input(file, &notebook, out)?;
    let folder = files::folder_of(file);
    // A script that stays beside its photos can go on linking to them.
    let keeps_links = files::is_same(file, out)
        || (format == Format::Rhai && files::is_same(folder, files::folder_of(out)));
    let mut warnings = if keeps_links { Vec::new() } else { photos::attach(&mut notebook, folder) };
    if format != Format::Rhai {
        console.shows_code.set(!no_code);
        run_cells(console, &mut notebook)?;
    }
    let written = format.write(&notebook, &files::stem(file), console.lang(), !no_code);
    if format != Format::Html && holds_other_work(out, &written.text) {
        replace_and_keep_a_copy(console, out, &written.text)?;
    } else {
        files::replace(out, &written.text).map_err(|error| files::cannot_write(out, &error))?;
    }
    warnings.extend(written.warnings);
    for warning in warnings {
        console.warning(&Diagnostic::new(warning));
    }
    Ok(Status::Success)
}

/// A notebook may be written over itself, but not over what it imports, nor in another format.
fn check_not_an_input(file: &Path, notebook: &Notebook, out: &Path) -> Result<(), Diagnostic> {
    let cells = notebook.parts.iter().filter_map(Part::runnable);
    let mut inputs: Vec<PathBuf> = cells
        .flat_map(|cell| imports::find(&cell.code))
        .map(|(name, _)| format!("{}.rhai", name.trim_end_matches(".rhai")))
        .map(|name| files::folder_of(file).join(name))
        .collect();
    inputs.extend((file.extension() != out.extension()).then(|| file.to_owned()));
    if !inputs.iter().any(|input| files::is_same(input, out)) {
        return Ok(());
    }
    let (name, file) = (out.display(), file.display());
    let message = text!("{name} is a part of {file}", "{name} は、{file} が使っているファイルです");
    Err(Diagnostic::new(message).hint(text!("Choose another name.", "別の名前にしてください。")))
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

/// Whether there is a file at `path` with any text or photo that `replacement` lacks.
fn holds_other_work(path: &Path, replacement: &str) -> bool {
    if !path.is_file() {
        return false;
    }
    let new = file::parse(&path.to_string_lossy(), Ok(replacement.to_owned()));
    let (Ok(old), Ok(new)) = (files::read_notebook(path), new) else { return true };
    let is_kept = |old: &Part| {
        new.parts.iter().any(|new| new.text() == old.text() && new.attachments == old.attachments)
    };
    !old.parts.iter().all(is_kept)
}

fn replace_and_keep_a_copy(console: &Console, path: &Path, text: &str) -> Result<(), Diagnostic> {
    let numbers = std::iter::once(String::new()).chain((2..).map(|number| number.to_string()));
    let mut copies = numbers.map(|number| path.with_added_extension(format!("bak{number}")));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    files::replace_with(&copy, |draft| fs::copy(path, draft).map(drop))
        .map_err(|error| files::cannot_write(&copy, &error))?;
    if let Err(error) = files::replace(path, text) {
        // The file is as it was, so its copy would only be litter.
        _ = fs::remove_file(&copy);
        return Err(files::cannot_write(path, &error));
    }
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
    let showing = Rc::clone(console);
    let collect = move |output: Option<Output>| {
        let shown = &mut *sink.borrow_mut();
        match (output, shown.last_mut()) {
            (Some(Output::Print(line)), Some(Shown::Print { text })) => text.extend([&*line, "\n"]),
            (Some(Output::Print(line)), _) => shown.push(Shown::Print { text: line + "\n" }),
            (Some(Output::Show(view)), _) => {
                shown.push(Shown::View((&*showing.as_shown(&view)).into()))
            }
            (None, _) => {}
        }
    };
    let terminal = console.host();
    let host = Relay::new(console, collect, move |line| terminal.note(line));
    let mut session = console.session_on(host);
    for part in &mut notebook.parts {
        part.results = None;
        let Some(cell) = part.runnable() else { continue };
        let last = match console.catching(|| session.run(cell)) {
            Ok(value) => value.as_ref().map(|view| Shown::Value((&*console.as_shown(view)).into())),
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
