//! Each command and its own options, with help in both languages.

use std::path::PathBuf;

use clap::{Arg, Command, ValueHint, value_parser};
use clap_complete::Shell;

use super::arguments::{flag, option};
use crate::view::Lang;

type Words = (&'static str, &'static str);

fn command(name: &'static str, (en, ja): Words, lang: Lang) -> Command {
    Command::new(name).about(lang.pick(en, ja))
}

fn operand(id: &'static str, name: &'static str, (en, ja): Words, lang: Lang) -> Arg {
    Arg::new(id)
        .value_name(name)
        .help(lang.pick(en, ja))
        .help_heading(lang.pick("Arguments", "引数"))
}

fn path(arg: Arg) -> Arg {
    arg.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::AnyPath)
}

/// An option that takes a whole number from 1 up.
fn count(name: &'static str, (en, ja): Words, lang: Lang) -> Arg {
    let parse = move |text: &str| {
        let count = text.parse::<u32>().ok().filter(|&count| count > 0).map(|count| count as usize);
        count.ok_or(lang.pick("expected a whole number, 1 or more", "1以上の整数を書いてください"))
    };
    option(name, lang.pick(en, ja), lang)
        .value_name("N")
        .value_parser(parse)
        .allow_negative_numbers(true)
}

pub(super) fn scripts(lang: Lang) -> Arg {
    let help = ("Scripts to run; - is standard input", "実行するスクリプト（- は標準入力）");
    path(operand("files", "FILE", help, lang)).num_args(1..)
}

fn rules(lang: Lang) -> Arg {
    let help = lang.pick("Other rules, such as \"misere()\"", "ほかのルール（\"misere()\" など）");
    option("rules", help, lang).value_name("EXPR")
}

fn size(lang: Lang) -> [Arg; 3] {
    [
        rules(lang),
        count("heaps", ("The number of heaps (3)", "山の数（標準は3）"), lang),
        count("max", ("The most stones in a heap (15)", "1つの山の石の数の最大（標準は15）"), lang),
    ]
}

fn csv(lang: Lang) -> Arg {
    let help = lang.pick(
        "Also write the table for a spreadsheet",
        "表を、表計算ソフト用のファイルにも書き出す",
    );
    path(option("csv", help, lang)).value_name("FILE")
}

pub(super) fn play(lang: Lang) -> Command {
    let against = lang.pick(
        "father, children, random or a strategy file (father)",
        "相手：father、children、random か、作戦のファイル（標準は father）",
    );
    command("play", ("Play a game, with no code", "プログラムを書かずに対戦する"), lang)
        .arg(
            operand(
                "position",
                "POSITION",
                ("The starting heaps (3,5,7)", "最初の形（標準は 3,5,7）"),
                lang,
            )
            .num_args(1..),
        )
        .arg(option("against", against, lang).value_name("WHO").value_hint(ValueHint::FilePath))
        .arg(flag("second", lang.pick("Let the opponent move first", "後手になる"), lang))
        .arg(rules(lang))
}

fn kernel(lang: Lang) -> Command {
    let prefix = lang.pick(
        "Install under DIR/share/jupyter, not for this user",
        "このユーザー用ではなく、DIR/share/jupyter の下に入れる",
    );
    let install = command(
        "install",
        ("Register the kernel with Jupyter", "カーネルを Jupyter に登録する"),
        lang,
    )
    .arg(path(option("prefix", prefix, lang)).value_name("DIR"));
    let start = command(
        "start",
        ("Run the kernel; Jupyter does this", "カーネルを動かす（Jupyter が実行する）"),
        lang,
    )
    .arg(
        path(operand("connection", "FILE", ("The connection file", "接続ファイル"), lang))
            .required(true),
    );
    command("kernel", ("Use Miyama in Jupyter", "Jupyter で Miyama を使う"), lang)
        .subcommand_required(true)
        .subcommands([install, start])
}

pub(super) fn all(lang: Lang) -> Vec<Command> {
    let command = |name, en, ja| command(name, (en, ja), lang);
    let operand = |id, name, en, ja| operand(id, name, (en, ja), lang);
    let flag = |name, en, ja| flag(name, lang.pick(en, ja), lang);
    let hint = (
        "Show a hint for the next one; --hint=2 shows more",
        "次の問題のヒントを表示する（--hint=2 でもっとくわしく）",
    );
    vec![
        play(lang),
        command(
            "report",
            "Retrace the twins' report, or one step of it",
            "ふたごのレポートをたどる（1ステップだけも可）",
        )
        .arg(operand("step", "STEP", "A step's number or name", "ステップの番号か名前"))
        .arg(flag("list", "List the steps", "ステップの一覧を表示する").conflicts_with("step")),
        command(
            "run",
            "Run scripts, each in a fresh session",
            "スクリプトを、それぞれ新しいセッションで実行する",
        )
        .arg(scripts(lang).required(true)),
        command(
            "eval",
            "Run a line of code and print its value",
            "プログラムを1行実行して、値を表示する",
        )
        .arg(
            operand("code", "CODE", "The code, in quotes", "プログラム（引用符で囲む）")
                .required(true)
                .allow_hyphen_values(true),
        ),
        command(
            "init",
            "Copy the lessons into a folder, overwriting nothing",
            "教材をフォルダーにコピーする（上書きはしない）",
        )
        .arg(
            path(operand(
                "dir",
                "DIR",
                "The folder, made if need be",
                "コピー先のフォルダー（なければ作る）",
            ))
            .required(true),
        )
        .arg(flag("notebooks", "Write them as Jupyter notebooks", "Jupyter のノートとして書き出す"))
        .arg(flag(
            "solutions",
            "Add the exercises' solutions",
            "練習問題の解答もコピーする",
        )),
        command(
            "exercises",
            "Show which exercises pass, for a pupil or a class",
            "練習問題の進み具合を表示する（1人ぶんも、クラス全員ぶんも）",
        )
        .arg(
            path(operand(
                "dirs",
                "DIR",
                "Each pupil's folder (this one)",
                "それぞれの人のフォルダー（標準は今のフォルダー）",
            ))
            .num_args(1..),
        )
        .arg(
            count("hint", hint, lang)
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("1"),
        )
        .arg(csv(lang)),
        command(
            "check",
            "Check a strategy file, and try to prove it",
            "作戦のファイルを調べて、証明をためす",
        )
        .arg(
            path(operand(
                "file",
                "FILE",
                "A script with fn strategy(p)",
                "fn strategy(p) を書いたスクリプト",
            ))
            .required(true),
        )
        .args(size(lang)),
        command("tournament", "Hold a round robin of strategies", "作戦の総当たり大会を開く")
            .arg(
                path(operand(
                    "entries",
                    "PATH",
                    "Strategy files, folders of them, father, children or random",
                    "作戦のファイル、そのフォルダー、father、children、random",
                ))
                .num_args(1..)
                .required(true),
            )
            .args(size(lang))
            .arg(count(
                "starts",
                ("The number of starting positions (20)", "最初の形の数（標準は20）"),
                lang,
            ))
            .arg(csv(lang)),
        command(
            "export",
            "Convert between .rhai and .ipynb, or write .html",
            ".rhai と .ipynb を変換する、または .html を書き出す",
        )
        .arg(
            path(operand("file", "FILE", "A script or a notebook", "スクリプトかノート"))
                .required(true),
        )
        .arg(
            path(option(
                "output",
                lang.pick(
                    "The new file; its extension picks the format",
                    "書き出すファイル（拡張子で形式が決まる）",
                ),
                lang,
            ))
            .short('o')
            .value_name("OUT")
            .required(true),
        ),
        kernel(lang),
        command(
            "completions",
            "Print a completion script for a shell",
            "シェルの補完スクリプトを表示する",
        )
        .arg(
            operand(
                "shell",
                "SHELL",
                "bash, elvish, fish, powershell, zsh",
                "bash、elvish、fish、powershell、zsh",
            )
            .required(true)
            .value_parser(value_parser!(Shell))
            .hide_possible_values(true),
        ),
    ]
}
