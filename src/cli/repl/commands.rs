//! Doing what a `:` command asks of the REPL.

use std::io::ErrorKind;
use std::path::Path;

use super::{Repl, Tour};
use crate::cli::{CommandError, Status, files, report};
use crate::lab::Challenge;
use crate::service::commands::{Action, ReplAction};
use crate::view::{Diagnostic, Tone, text};

pub(super) fn perform(repl: &mut Repl, action: ReplAction) -> Result<(), Diagnostic> {
    match action {
        ReplAction::Common(Action::Show(view)) => repl.console.view(&view),
        ReplAction::Common(Action::Play(challenge)) => play(repl, &challenge)?,
        ReplAction::Common(Action::Reset) => reset(repl),
        ReplAction::Report(step) => repl.start_tour(report::steps(step.as_deref())?),
        ReplAction::Save(file) => save(repl, &file)?,
        ReplAction::Load(file) => load(repl, &file)?,
        ReplAction::Quit => repl.is_over = true,
    }
    Ok(())
}

fn reset(repl: &mut Repl) {
    repl.session.replace(repl.console.session());
    repl.journal.reset();
    repl.tour = Tour::default();
    let done = text!(
        "The variables and functions are gone. What you typed is still there for :save.",
        "変数と関数を消しました。これまでに打った内容は、:save で保存できます。"
    );
    repl.console.say(Tone::Muted, &done);
}

fn play(repl: &mut Repl, challenge: &Challenge) -> Result<(), Diagnostic> {
    let console = &repl.console;
    let started = console.catching(|| {
        crate::cli::play::start(
            console,
            &console.host(),
            challenge,
            Some(&mut repl.session.borrow_mut()),
        )
    });
    match started {
        Ok((duel, opening)) => repl.go_on_with(duel, &opening),
        Err(CommandError::Usage(problem)) => return Err(problem),
        Err(failure) => repl.status = repl.status.max(failure.report(&repl.console)),
    }
    Ok(())
}

fn load(repl: &mut Repl, typed: &str) -> Result<(), Diagnostic> {
    let path = Path::new(if typed == "-" { "." } else { "" }).join(files::path_of(typed));
    let with_extension =
        Some(path.with_extension("rhai")).filter(|other| !path.exists() && other.exists());
    let notebook = files::read_notebook(&with_extension.unwrap_or(path))?;
    for part in notebook.parts_in(repl.console.lang()) {
        let status = repl.status;
        if let Some(text) = part.prose() {
            repl.console.prose(text);
        } else if part.runnable().is_some_and(|cell| !repl.run_cell(cell)) {
            if !part.may_fail() || repl.status == Status::Interrupted {
                break;
            }
            repl.status = status;
        }
    }
    Ok(())
}

fn save(repl: &mut Repl, typed: &str) -> Result<(), Diagnostic> {
    let path = files::path_of(typed);
    let name = path.display();
    let script = repl.journal.script(repl.console.lang(), files::folder_of(&path));
    match files::write_or_extend(&path, &script.text) {
        Ok(()) => {
            let done = text!(
                "Saved. To carry on another day, type :load {name}",
                "保存しました。続きをするときは :load {name} と打ちます。"
            );
            repl.console.say(Tone::Muted, &done);
            for warning in script.warnings {
                repl.console.warning(&Diagnostic::new(warning));
            }
            if repl.journal.has_unfinished_work() {
                let note = text!(
                    "Code that failed or was stopped is saved as comments. Whatever it did before it stopped, such as half a loop, will not be done again.",
                    "エラーや中断で止まった部分は、コメントとして保存しました。止まる前にしたこと（くり返しのとちゅうまでなど）は、再現されません。"
                );
                repl.console.say(Tone::Plain, &note);
            }
            Ok(())
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let mut others =
                (2..).map(|number| path.with_file_name(format!("{stem}-{number}.rhai")));
            let free = others.find(|other| !other.exists()).unwrap_or_default();
            let free = free.display();
            let message = text!(
                "{name} already exists, so nothing was saved",
                "{name} はもうあるので、保存しませんでした"
            );
            Err(Diagnostic::new(message).hint(text!(
                "Choose a new name: :save {free}",
                "別の名前にしてください。例：:save {free}"
            )))
        }
        Err(error) => Err(files::cannot_write(&path, &error)),
    }
}
