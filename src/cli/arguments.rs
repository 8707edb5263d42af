//! The command line as a whole, and the options that every command takes.

use std::cell::Cell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, Args, ColorChoice, Command, CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;

use super::Status;
use super::console::{Console, Settings};
use super::subcommands::{Subcommand, scripts_help};
use crate::script::Options;
use crate::view::Lang;

thread_local! {
    /// The language of help and usage errors. Clap's derived code has no way to be given it.
    static LANG: Cell<Lang> = Cell::default();
}

pub(super) fn t(en: &'static str, ja: &'static str) -> &'static str {
    LANG.get().pick(en, ja)
}

/// An argument's help, under a heading in the reader's language.
pub(super) trait Described {
    fn operand(self, name_and_help: (&'static str, &'static str)) -> Self;
    fn option(self, help: &'static str) -> Self;
    /// An option that takes a number. A negative one is refused as a number, not as an option.
    fn number(self, help: &'static str) -> Self;
}

impl Described for Arg {
    fn operand(self, (name, help): (&'static str, &'static str)) -> Self {
        self.value_name(name).help(help).help_heading(t("Arguments", "引数"))
    }

    fn option(self, help: &'static str) -> Self {
        self.help(help).help_heading(t("Options", "オプション"))
    }

    fn number(self, help: &'static str) -> Self {
        self.option(help).value_name("N").allow_negative_numbers(true)
    }
}

#[derive(Parser)]
#[command(name = "miyama", version, args_override_self = true)]
#[command(disable_version_flag = true, disable_help_flag = true, disable_help_subcommand = true)]
#[command(subcommand_help_heading = t("Commands", "コマンド"), about = t(
    "A notebook for discovering the mathematics of Nim. With no command, it starts the REPL.",
    "三山くずし（ニム）の数学を見つけるノートです。コマンドをつけなければ、対話モードが始まります。",
))]
pub(super) struct Arguments {
    #[arg(operand = ("FILE", scripts_help()))]
    pub(super) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) common: Common,
    #[command(subcommand)]
    pub(super) command: Option<Subcommand>,
}

#[derive(Args)]
pub(super) struct Common {
    #[arg(long, global = true, value_name = "en|ja", value_parser = ["en", "ja"])]
    #[arg(hide_possible_values = true, option = t(
        "The language (else MIYAMA_LANG, else the system's)",
        "言語（指定しなければ MIYAMA_LANG、次にシステムの設定）",
    ))]
    lang: Option<String>,
    #[arg(long, global = true, value_parser = whole)]
    #[arg(number = t("Fix the random choices", "乱数の出方を決める"))]
    seed: Option<u64>,
    #[arg(long, global = true, value_parser = seconds, number = t(
        "The time for one cell (60; 0 is no limit)",
        "1つのセルの制限時間（標準は60秒、0は無制限）",
    ), value_name = "SECONDS")]
    time_limit: Option<Duration>,
    #[arg(long, global = true, value_parser = whole, number = t(
        "The memory for one session (1024; 0 is no limit)",
        "1つのセッションのメモリの上限（標準は1024、0は無制限）",
    ), value_name = "MB")]
    memory_limit: Option<u64>,
    #[arg(long, global = true, value_name = "auto|always|never", hide_possible_values = true)]
    #[arg(option = t("When to use colour", "色をつけるかどうか"))]
    color: Option<ColorChoice>,
}

fn whole(text: &str) -> Result<u64, &'static str> {
    text.parse().or(Err(t("expected a whole number, 0 or more", "0以上の整数を書いてください")))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or(t("expected 0 or more seconds", "0以上の秒数を書いてください"))
}

/// The language, found before the arguments are parsed so that help and usage errors can use it.
pub(super) fn language(words: &[OsString]) -> Lang {
    let words: Vec<&str> =
        words.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--").collect();
    let flag = words.iter().enumerate().rev().find_map(|(index, word)| match *word {
        "--lang" => words.get(index + 1).copied(),
        word => word.strip_prefix("--lang="),
    });
    flag.and_then(Lang::from_tag)
        .or_else(|| Lang::from_tag(&std::env::var("MIYAMA_LANG").ok()?))
        .or_else(|| Lang::from_tag(&sys_locale::get_locale()?))
        .unwrap_or_default()
}

pub(super) fn parse(words: Vec<OsString>, lang: Lang) -> Result<Arguments, clap::Error> {
    Arguments::from_arg_matches(&command(lang).try_get_matches_from(words)?)
}

pub(super) fn command(lang: Lang) -> Command {
    LANG.set(lang);
    let flag = |name, short, help| Arg::new(name).long(name).short(short).option(help);
    let help = flag("help", 'h', t("Print help", "この説明を表示する")).action(ArgAction::Help);
    let version = flag("version", 'V', t("Print the version", "バージョンを表示する"));
    with_template(
        Arguments::command().arg(help.global(true)).arg(version.action(ArgAction::Version)),
    )
}

fn with_template(command: Command) -> Command {
    let usage = t("{usage-heading}", "使い方:");
    command
        .help_template(format!("{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}"))
        .mut_subcommands(with_template)
}

impl Common {
    pub(super) fn settings(&self, lang: Lang) -> Settings {
        let mut options = Options { lang, seed: self.seed, ..Options::default() };
        if let Some(limit) = self.time_limit {
            options.time_limit = Some(limit).filter(|limit| !limit.is_zero());
        }
        if let Some(megabytes) = self.memory_limit {
            let bytes = megabytes.checked_mul(1 << 20).and_then(|bytes| bytes.try_into().ok());
            options.memory_limit = bytes.filter(|&bytes| bytes > 0);
        }
        let color = match self.color.unwrap_or_default() {
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
            ColorChoice::Auto => anstream::ColorChoice::Auto,
        };
        Settings { options, color }
    }

    /// Those that shape a session, as words for another command line.
    pub(super) fn session_options(&self) -> Vec<String> {
        let words = [
            self.lang.as_ref().map(|lang| format!("--lang={lang}")),
            self.seed.map(|seed| format!("--seed={seed}")),
            self.time_limit.map(|limit| format!("--time-limit={}", limit.as_secs_f64())),
            self.memory_limit.map(|megabytes| format!("--memory-limit={megabytes}")),
        ];
        words.into_iter().flatten().collect()
    }
}

pub(super) fn completions(console: &Console, shell: Shell) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(console.lang()), "miyama", &mut script);
    console.line(String::from_utf8_lossy(&script).trim_end());
    Status::Success
}
