//! The `:` commands of the REPL, the kernel and the page. Each has its name, its help and its
//! meaning in one place.

use crate::game::parse::ascii_twin;
use crate::lab::Challenge;
use crate::notebook::is_command;
use crate::script::explain::did_you_mean;
use crate::script::{Session, builtins};
use crate::view::phrases::{excerpt, joined};
use crate::view::{Diagnostic, Entry, Table, View, text};

/// What is left for any front end to do.
pub(crate) enum Action {
    Show(View),
    Play(Challenge),
    Reset,
}

/// What is left for the REPL to do.
pub(crate) enum ReplAction {
    Common(Action),
    /// From one step, or from the start.
    Report(Option<String>),
    Save(String),
    Load(String),
    Quit,
}

pub(crate) struct Command {
    pub(crate) name: &'static str,
    aliases: &'static [&'static str],
    pub(crate) operand: Operand,
    en: &'static str,
    ja: &'static str,
    meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    None,
    Name,
    File,
    Step,
    Game,
}

/// Where a command works, and how it reads its operand.
enum Meaning {
    Everywhere(fn(&str, &Session, Front) -> Result<Action, Diagnostic>),
    ReplOnly(fn(&str) -> ReplAction),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Front {
    Repl,
    /// Jupyter or the page.
    Notebook,
}

pub(crate) const COMMANDS: &[Command] = &[
    Command {
        name: "help",
        aliases: &["h", "?", "ヘルプ"],
        operand: Operand::Name,
        en: "This list, or help on one function",
        ja: "この一覧、または関数の説明を表示する",
        meaning: Meaning::Everywhere(help),
    },
    Command {
        name: "play",
        aliases: &[],
        operand: Operand::Game,
        en: "Play a game; it takes --against and --second",
        ja: "対戦する（--against と --second も使える）",
        meaning: Meaning::Everywhere(|words, _, _| Challenge::parse(words).map(Action::Play)),
    },
    Command {
        name: "report",
        aliases: &[],
        operand: Operand::Step,
        en: "Follow the twins' report or a script, a cell at a time",
        ja: "ふたごのレポートやスクリプトを、セル1つずつたどる",
        meaning: Meaning::ReplOnly(|step| {
            ReplAction::Report((!step.is_empty()).then(|| step.to_owned()))
        }),
    },
    Command {
        name: "vars",
        aliases: &[],
        operand: Operand::None,
        en: "List your variables and functions",
        ja: "自分の変数と関数の一覧を表示する",
        meaning: Meaning::Everywhere(|_, session, _| Ok(Action::Show(session.variables()))),
    },
    Command {
        name: "save",
        aliases: &[],
        operand: Operand::File,
        en: "Save your work as a script",
        ja: "ここまでの作業をスクリプトとして保存する",
        meaning: Meaning::ReplOnly(|file| ReplAction::Save(file.to_owned())),
    },
    Command {
        name: "load",
        aliases: &[],
        operand: Operand::File,
        en: "Run a script here",
        ja: "スクリプトを読みこんで実行する",
        meaning: Meaning::ReplOnly(|file| ReplAction::Load(file.to_owned())),
    },
    Command {
        name: "reset",
        aliases: &[],
        operand: Operand::None,
        en: "Forget all variables and functions",
        ja: "変数と関数をすべて消す",
        meaning: Meaning::Everywhere(|_, _, _| Ok(Action::Reset)),
    },
    Command {
        name: "quit",
        aliases: &["exit", "q", "おわり"],
        operand: Operand::None,
        en: "Leave (Ctrl-D does too)",
        ja: "終わる（Ctrl-D でも終わる）",
        meaning: Meaning::ReplOnly(|_| ReplAction::Quit),
    },
];

impl Command {
    pub(crate) fn form(&self) -> String {
        let operand = match self.operand {
            Operand::None => "",
            Operand::Name => " [name]",
            Operand::File => " FILE",
            Operand::Step => " [STEP|FILE]",
            Operand::Game => " [POSITION]",
        };
        format!(":{}{operand}", self.name)
    }

    fn check(&self, operand: &str) -> Result<(), Diagnostic> {
        let name = self.name;
        if operand.is_empty() && self.operand == Operand::File {
            let message = text!(":{name} needs a file's name", ":{name} にはファイル名が必要です");
            return Err(Diagnostic::new(message)
                .hint(text!("For example: :{name} nim.rhai", "例：:{name} nim.rhai")));
        }
        if !operand.is_empty() && self.operand == Operand::None {
            let message =
                text!(":{name} takes nothing after it", ":{name} のあとには、何も書きません");
            return Err(Diagnostic::new(message)
                .hint(text!("Type just :{name}", ":{name} だけを打ってください。")));
        }
        Ok(())
    }
}

/// The command with this name, which has no colon.
pub(crate) fn find(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name || command.aliases.contains(&name))
}

fn offered(front: Front) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(move |command| {
        front == Front::Repl || matches!(command.meaning, Meaning::Everywhere(_))
    })
}

/// The first word, in small ASCII letters, and the rest.
fn split(entry: &str) -> (String, &str) {
    let entry = entry.trim();
    let (word, operand) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
    (word.chars().map(ascii_twin).collect::<String>().to_lowercase(), operand.trim())
}

/// The command in an entry of the REPL, unless it is code. `help` and `quit` need no colon there,
/// in either language.
pub(crate) fn read_in_repl(
    entry: &str,
    session: &Session,
) -> Option<Result<ReplAction, Diagnostic>> {
    let (word, operand) = split(entry);
    let bare = match &*word {
        _ if !operand.is_empty() || session.has_variable(&word) => None,
        "help" | "ヘルプ" | "へるぷ" => Some("help"),
        "quit" | "exit" | "quit()" | "exit()" | "おわり" | "終わり" | "終了" => {
            Some("quit")
        }
        _ => None,
    };
    let name = word.strip_prefix(':').or(bare)?;
    let Some(command) = find(name) else { return Some(Err(unknown(&word, Front::Repl))) };
    Some(command.check(operand).and_then(|()| match command.meaning {
        Meaning::Everywhere(read) => read(operand, session, Front::Repl).map(ReplAction::Common),
        Meaning::ReplOnly(read) => Ok(read(operand)),
    }))
}

/// The command in a cell for which [`is_command`] holds.
pub(crate) fn read_in_notebook(code: &str, session: &Session) -> Result<Action, Diagnostic> {
    let (word, operand) = split(code);
    match word.strip_prefix(':').and_then(find) {
        Some(command @ Command { meaning: Meaning::Everywhere(read), .. }) => {
            command.check(operand)?;
            read(operand, session, Front::Notebook)
        }
        _ => Err(unknown(&word, Front::Notebook)),
    }
}

fn unknown(word: &str, front: Front) -> Diagnostic {
    let word = excerpt(word);
    let names = || offered(front).map(|command| format!(":{}", command.name));
    let (message, list) = match front {
        Front::Repl => (
            text!("there is no command {word}", "{word} というコマンドはありません"),
            text!(":help lists the commands.", "コマンドの一覧は :help で見られます。"),
        ),
        Front::Notebook => {
            let (en, ja) = (joined(names(), ", "), joined(names(), "、"));
            (
                text!(
                    "there is no command {word} here",
                    "ここには {word} というコマンドはありません"
                ),
                text!("In a notebook there are {en}.", "ノートで使えるのは、{ja} です。"),
            )
        }
    };
    let is_elsewhere = word.strip_prefix(':').and_then(find).is_some();
    let near = did_you_mean(&word, names()).filter(|_| !is_elsewhere);
    Diagnostic::new(message).hint(near.unwrap_or(list))
}

fn help(topic: &str, session: &Session, front: Front) -> Result<Action, Diagnostic> {
    let row = |command: &Command| {
        vec![Entry::Text(command.form()), Entry::text(session.lang().pick(command.en, command.ja))]
    };
    let table = |rows| View::new().table(Table { headers: Vec::new(), rows });
    let command = find(topic.trim_start_matches([':', '：']));
    let means_command = is_command(topic) || (command.is_some() && builtins::find(topic).is_none());
    let functions = session.help(topic).filter(|_| !means_command || session.has_variable(topic));
    Ok(Action::Show(match (functions, command) {
        (Some(functions), _) if topic.is_empty() => {
            table(offered(front).map(row).collect()).blank_line().then(functions)
        }
        (Some(functions), _) => functions,
        (None, Some(command)) => table(vec![row(command)]),
        (None, None) => return Err(builtins::no_help(&excerpt(topic)).diagnostic),
    }))
}
