//! The REPL's commands. Each has its name, its help and its code in one place.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Repl;
use crate::cli::{Failure, files, report};
use crate::game::parse::ascii_twin;
use crate::notebook::Part;
pub(super) use crate::notebook::is_command;
use crate::script::explain::did_you_mean;
use crate::script::lab::Challenge;
use crate::script::{Session, builtins};
use crate::view::phrases::excerpt;
use crate::view::{Entry, Problem, Table, Tone, View, text};

pub(super) struct Command {
    pub(super) name: &'static str,
    pub(super) operand: Operand,
    en: &'static str,
    ja: &'static str,
    run: fn(&mut Repl, &str) -> Result<(), Problem>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    None,
    Name,
    File,
    Step,
    Game,
}

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "help",
        operand: Operand::Name,
        en: "This list, or help on one function",
        ja: "この一覧、または関数の説明を表示する",
        run: help,
    },
    Command {
        name: "play",
        operand: Operand::Game,
        en: "Play a game; it takes --against and --second",
        ja: "対戦する（--against と --second も使える）",
        run: play,
    },
    Command {
        name: "report",
        operand: Operand::Step,
        en: "Follow the twins' report, a cell at a time",
        ja: "ふたごのレポートを、セル1つずつたどる",
        run: |repl, step| {
            repl.start_tour(&report::steps(Some(step).filter(|step| !step.is_empty()))?);
            Ok(())
        },
    },
    Command {
        name: "vars",
        operand: Operand::None,
        en: "List your variables and functions",
        ja: "自分の変数と関数の一覧を表示する",
        run: |repl, _| {
            repl.console.view(&repl.session.borrow().variables());
            Ok(())
        },
    },
    Command {
        name: "save",
        operand: Operand::File,
        en: "Save your work as a script",
        ja: "ここまでの作業をスクリプトとして保存する",
        run: save,
    },
    Command {
        name: "load",
        operand: Operand::File,
        en: "Run a script here",
        ja: "スクリプトを読みこんで実行する",
        run: load,
    },
    Command {
        name: "reset",
        operand: Operand::None,
        en: "Forget all variables and functions",
        ja: "変数と関数をすべて消す",
        run: |repl, _| {
            repl.session.replace(repl.console.session());
            repl.journal.reset();
            repl.tour = super::Tour::default();
            let done = text!(
                "The variables and functions are gone. What you typed is still there for :save.",
                "変数と関数を消しました。これまでに打った内容は、:save で保存できます。"
            );
            repl.console.say(Tone::Muted, &done);
            Ok(())
        },
    },
    Command {
        name: "quit",
        operand: Operand::None,
        en: "Leave (Ctrl-D does too)",
        ja: "終わる（Ctrl-D でも終わる）",
        run: |repl, _| {
            repl.is_over = true;
            Ok(())
        },
    },
];

impl Command {
    pub(super) fn form(&self) -> String {
        let operand = match self.operand {
            Operand::None => "",
            Operand::Name => " [name]",
            Operand::File => " FILE",
            Operand::Step => " [STEP]",
            Operand::Game => " [POSITION]",
        };
        format!(":{}{operand}", self.name)
    }
}

pub(super) struct Invocation {
    command: &'static Command,
    operand: String,
}

impl Invocation {
    pub(super) fn run(&self, repl: &mut Repl) -> Result<(), Problem> {
        (self.command.run)(repl, &self.operand)
    }
}

pub(super) fn find(name: &str) -> Option<&'static Command> {
    let name = match name {
        "exit" | "q" => "quit",
        "h" | "?" => "help",
        name => name,
    };
    COMMANDS.iter().find(|command| command.name == name)
}

/// The command in `entry`, unless it is code.
pub(super) fn parse(entry: &str, session: &Session) -> Option<Result<Invocation, Problem>> {
    let entry = entry.trim();
    let (word, operand) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
    let word: String = word.chars().map(ascii_twin).collect::<String>().to_lowercase();
    let is_bare =
        ["help", "quit", "exit", "quit()", "exit()"].contains(&&*word) && operand.is_empty();
    let name = match word.strip_prefix(':') {
        Some(name) => name,
        None if is_bare && !session.has_variable(&word) => word.trim_end_matches("()"),
        None => return None,
    };
    let operand = operand.trim().to_owned();
    Some(match find(name) {
        Some(command) if operand.is_empty() && command.operand == Operand::File => {
            let message = text!(":{name} needs a file's name", ":{name} にはファイル名が必要です");
            Err(Problem::new(message)
                .hint(text!("For example: :{name} nim.rhai", "例：:{name} nim.rhai")))
        }
        Some(command) if !operand.is_empty() && command.operand == Operand::None => {
            let message =
                text!(":{name} takes nothing after it", ":{name} のあとには、何も書きません");
            Err(Problem::new(message)
                .hint(text!("Type just :{name}", ":{name} だけを打ってください。")))
        }
        Some(command) => Ok(Invocation { command, operand }),
        None => {
            let word = excerpt(&word);
            let near =
                did_you_mean(&word, COMMANDS.iter().map(|command| format!(":{}", command.name)));
            let list = text!(":help lists the commands.", "コマンドの一覧は :help で見られます。");
            let message = text!("there is no command {word}", "{word} というコマンドはありません");
            Err(Problem::new(message).hint(near.unwrap_or(list)))
        }
    })
}

fn help(repl: &mut Repl, topic: &str) -> Result<(), Problem> {
    let lang = repl.console.lang();
    let is_asked =
        |command: &&Command| topic.is_empty() || topic.strip_prefix(':') == Some(command.name);
    let row = |command: &Command| {
        vec![Entry::Text(command.form()), Entry::text(lang.pick(command.en, command.ja))]
    };
    let table = |rows| View::new().table(Table { headers: Vec::new(), rows });
    let commands: Vec<_> = COMMANDS.iter().filter(is_asked).map(row).collect();
    let functions = repl.session.borrow().help(topic).filter(|_| !is_command(topic));
    let views = match (functions, find(topic)) {
        (Some(functions), _) if topic.is_empty() => vec![table(commands).blank_line(), functions],
        (Some(functions), _) => vec![functions],
        (None, Some(command)) => vec![table(vec![row(command)])],
        (None, None) if !commands.is_empty() => vec![table(commands)],
        (None, None) => return Err(builtins::no_help(&excerpt(topic)).problem),
    };
    views.iter().for_each(|view| repl.console.view(view));
    Ok(())
}

/// A file's name as a person types it, perhaps in quotes or from the home folder.
fn path_of(typed: &str) -> PathBuf {
    let typed = typed.trim_matches(['"', '\'', '“', '”']);
    let from_home = typed.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| typed.into())
}

fn play(repl: &mut Repl, words: &str) -> Result<(), Problem> {
    let (console, challenge) = (&repl.console, Challenge::parse(words)?);
    let started = console.catching(|| {
        crate::cli::play::start(
            console,
            &console.host(),
            &challenge,
            Some(&mut repl.session.borrow_mut()),
        )
    });
    match started {
        Ok((duel, opening)) => repl.go_on_with(duel, &opening),
        Err(Failure::Usage(problem)) => return Err(problem),
        Err(failure) => repl.status = repl.status.max(failure.report(&repl.console)),
    }
    Ok(())
}

fn load(repl: &mut Repl, typed: &str) -> Result<(), Problem> {
    let path = Path::new(if typed == "-" { "." } else { "" }).join(path_of(typed));
    let with_extension =
        Some(path.with_extension("rhai")).filter(|other| !path.exists() && other.exists());
    let notebook = files::read_notebook(&with_extension.unwrap_or(path))?;
    for part in notebook.parts_in(repl.console.lang()) {
        match part {
            Part::Prose { text, .. } => repl.console.prose(text),
            _ if part.runnable().is_none_or(|cell| repl.run_cell(cell)) => {}
            _ => break,
        }
    }
    Ok(())
}

fn save(repl: &mut Repl, typed: &str) -> Result<(), Problem> {
    let path = path_of(typed);
    let name = path.display();
    match files::write_or_extend(&path, &repl.journal.script(repl.console.lang())) {
        Ok(()) => {
            let done = text!(
                "Saved. To carry on another day, type :load {name}",
                "保存しました。続きをするときは :load {name} と打ちます。"
            );
            repl.console.say(Tone::Muted, &done);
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
            Err(Problem::new(message).hint(text!(
                "Choose a new name: :save {free}",
                "別の名前にしてください。例：:save {free}"
            )))
        }
        Err(error) => Err(files::cannot_write(&path, &error)),
    }
}
