//! The command line as a whole, and the options that every command takes.

use std::ffi::OsString;
use std::time::Duration;

use anstream::ColorChoice;
use clap::{Arg, ArgAction, ArgMatches, Command};
use clap_complete::Shell;

use super::console::{Console, Settings};
use super::{Status, subcommands};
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
    let command = Command::new("miyama")
        .version(env!("CARGO_PKG_VERSION"))
        .about(t(
            "A notebook for discovering the mathematics of Nim. With no command, it starts the REPL.",
            "三山くずし（ニム）の数学を見つけるノートです。コマンドをつけなければ、対話モードが始まります。",
        ))
        .args_override_self(true)
        .arg(subcommands::scripts(lang))
        .args(options(lang))
        .disable_version_flag(true)
        .arg(flag("version", t("Print the version", "バージョンを表示する"), lang).short('V').action(ArgAction::Version))
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .subcommand_help_heading(t("Commands", "コマンド"))
        .subcommands(subcommands::all(lang).into_iter().map(|subcommand| with_template(subcommand, lang)));
    with_template(command, lang)
}

fn with_template(command: Command, lang: Lang) -> Command {
    let usage = lang.pick("{usage-heading}", "使い方:");
    command.help_template(format!("{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}"))
}

pub(super) fn option(name: &'static str, help: &'static str, lang: Lang) -> Arg {
    Arg::new(name).long(name).help(help).help_heading(lang.pick("Options", "オプション"))
}

pub(super) fn flag(name: &'static str, help: &'static str, lang: Lang) -> Arg {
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

/// The options that shape a session, as they were typed.
pub(super) fn session_options(matches: &ArgMatches) -> Vec<String> {
    let typed =
        |name| Some(format!("--{name}={}", matches.get_raw(name)?.next_back()?.to_string_lossy()));
    ["lang", "seed", "time-limit", "memory-limit"].into_iter().filter_map(typed).collect()
}

pub(super) fn completions(console: &Console, matches: &ArgMatches) -> Status {
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("shell") {
        clap_complete::generate(shell, &mut command(console.lang()), "miyama", &mut script);
    }
    console.line(String::from_utf8_lossy(&script).trim_end());
    Status::Success
}
