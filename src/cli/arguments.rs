//! The commands and their options, with help in both languages.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anstream::ColorChoice;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use super::Status;
use super::console::{Console, Settings};
use crate::script::Options;
use crate::view::Lang;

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

pub(super) fn command(lang: Lang) -> Command {
    let t = |en, ja| lang.pick(en, ja);
    let operand = |id, name, help| {
        Arg::new(id).value_name(name).help(help).help_heading(t("Arguments", "引数"))
    };
    let files = operand(
        "files",
        "FILE",
        t("Scripts to run; - is standard input", "実行するスクリプト（- は標準入力）"),
    )
    .num_args(1..)
    .value_parser(value_parser!(PathBuf))
    .value_hint(ValueHint::FilePath);
    let subcommands = [
        Command::new("report")
            .about(t(
                "Retrace the twins' report, or one step of it",
                "ふたごのレポートをたどる（1ステップだけも可）",
            ))
            .arg(operand("step", "STEP", t("A step's number or name", "ステップの番号か名前")))
            .arg(
                flag("list", t("List the steps", "ステップの一覧を表示する"), lang)
                    .conflicts_with("step"),
            ),
        Command::new("run")
            .about(t(
                "Run scripts, each in a fresh session",
                "スクリプトを、それぞれ新しいセッションで実行する",
            ))
            .arg(files.clone().required(true)),
        Command::new("eval")
            .about(t(
                "Run a line of code and print its value",
                "プログラムを1行実行して、値を表示する",
            ))
            .arg(
                operand("code", "CODE", t("The code, in quotes", "プログラム（引用符で囲む）"))
                    .required(true)
                    .allow_hyphen_values(true),
            ),
        Command::new("init")
            .about(t(
                "Copy the lessons into a folder, overwriting nothing",
                "教材をフォルダーにコピーする（上書きはしない）",
            ))
            .arg(
                operand(
                    "dir",
                    "DIR",
                    t("The folder, made if need be", "コピー先のフォルダー（なければ作る）"),
                )
                .required(true)
                .value_parser(value_parser!(PathBuf))
                .value_hint(ValueHint::DirPath),
            ),
        Command::new("completions")
            .about(t("Print a completion script for a shell", "シェルの補完スクリプトを表示する"))
            .arg(
                operand("shell", "SHELL", "bash, elvish, fish, powershell, zsh")
                    .required(true)
                    .value_parser(value_parser!(Shell))
                    .hide_possible_values(true),
            ),
    ];
    let command = Command::new("miyama")
        .version(env!("CARGO_PKG_VERSION"))
        .about(t(
            "A notebook for discovering the mathematics of Nim. With no command, it starts the REPL.",
            "三山くずし（ニム）の数学を見つけるノートです。コマンドをつけなければ、対話モードが始まります。",
        ))
        .args_override_self(true)
        .arg(files)
        .args(options(lang))
        .disable_version_flag(true)
        .arg(flag("version", t("Print the version", "バージョンを表示する"), lang).short('V').action(ArgAction::Version))
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .subcommand_help_heading(t("Commands", "コマンド"))
        .subcommands(subcommands.map(|subcommand| with_template(subcommand, lang)));
    with_template(command, lang)
}

fn with_template(command: Command, lang: Lang) -> Command {
    let usage = lang.pick("{usage-heading}", "使い方:");
    command.help_template(format!("{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}"))
}

fn option(name: &'static str, help: &'static str, lang: Lang) -> Arg {
    Arg::new(name).long(name).help(help).help_heading(lang.pick("Options", "オプション"))
}

fn flag(name: &'static str, help: &'static str, lang: Lang) -> Arg {
    option(name, help, lang).action(ArgAction::SetTrue)
}

/// The options that every command takes.
fn options(lang: Lang) -> impl Iterator<Item = Arg> {
    let option = |name, value, en, ja| option(name, lang.pick(en, ja), lang).value_name(value);
    let seconds = move |text: &str| {
        let duration =
            text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        duration.ok_or(lang.pick("expected 0 or more seconds", "0以上の秒数を書いてください"))
    };
    let whole = move |text: &str| {
        let number = text.parse::<u64>().ok();
        number.ok_or(lang.pick("expected a whole number, 0 or more", "0以上の整数を書いてください"))
    };
    [
        option(
            "lang",
            "en|ja",
            "The language (else MIYAMA_LANG, else the system's)",
            "言語（指定しなければ MIYAMA_LANG、次にシステムの設定）",
        )
        .value_parser(["en", "ja"]),
        option("seed", "N", "Fix the random choices", "乱数の出方を決める").value_parser(whole),
        option(
            "time-limit",
            "SECONDS",
            "The time for one cell (60; 0 is no limit)",
            "1つのセルの制限時間（標準は60秒、0は無制限）",
        )
        .value_parser(seconds),
        option(
            "memory-limit",
            "MB",
            "The memory for one session (1024; 0 is no limit)",
            "1つのセッションのメモリの上限（標準は1024、0は無制限）",
        )
        .value_parser(whole),
        option("color", "auto|always|never", "When to use colour", "色をつけるかどうか")
            .value_parser(["auto", "always", "never"]),
        flag("help", lang.pick("Print help", "この説明を表示する"), lang)
            .short('h')
            .action(ArgAction::Help),
    ]
    .into_iter()
    .map(|arg| arg.global(true))
    .map(|arg| {
        if arg.get_action().takes_values() {
            arg.allow_negative_numbers(true).hide_possible_values(true)
        } else {
            arg
        }
    })
}

pub(super) fn settings(matches: &ArgMatches, lang: Lang) -> Settings {
    let mut options =
        Options { lang, seed: matches.get_one("seed").copied(), ..Options::default() };
    if let Some(&limit) = matches.get_one::<Duration>("time-limit") {
        options.time_limit = Some(limit).filter(|limit| !limit.is_zero());
    }
    if let Some(&megabytes) = matches.get_one::<u64>("memory-limit") {
        let bytes = megabytes.checked_mul(1 << 20).and_then(|bytes| usize::try_from(bytes).ok());
        options.memory_limit = bytes.filter(|&bytes| bytes > 0);
    }
    let color = match matches.get_one::<String>("color").map(String::as_str) {
        Some("always") => ColorChoice::Always,
        Some("never") => ColorChoice::Never,
        _ => ColorChoice::Auto,
    };
    Settings { options, color }
}

pub(super) fn paths(matches: &ArgMatches, id: &str) -> Vec<PathBuf> {
    matches.get_many(id).into_iter().flatten().cloned().collect()
}

pub(super) fn completions(console: &Console, matches: &ArgMatches) -> Status {
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("shell") {
        clap_complete::generate(shell, &mut command(console.lang()), "miyama", &mut script);
    }
    console.line(String::from_utf8_lossy(&script).trim_end());
    Status::Success
}
