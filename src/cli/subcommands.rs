//! Each command and its own options, with help in both languages.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand as Commands, ValueHint};
use clap_complete::Shell;

use super::arguments::{Described, t};
use super::files;
use crate::lab::{self, Challenge, RulesSource, Setup};
use crate::notebook::handins::Correction;
use crate::view::Diagnostic;

#[derive(Commands)]
pub(super) enum Subcommand {
    #[command(about = t("Play a game, with no code", "プログラムを書かずに対戦する"))]
    Play(Play),
    #[command(about = t(
        "Retrace the twins' report, one step of it, or any script",
        "ふたごのレポートをたどる（1ステップや、ほかのスクリプトも可）",
    ))]
    Report(Report),
    #[command(about = t(
        "Run scripts, each in a fresh session",
        "スクリプトを、それぞれ新しいセッションで実行する",
    ))]
    Run {
        #[arg(required = true, operand = ("FILE", scripts_help()))]
        files: Vec<PathBuf>,
    },
    #[command(about = t(
        "Run a line of code and print its value",
        "プログラムを1行実行して、値を表示する",
    ))]
    Eval {
        #[arg(allow_hyphen_values = true)]
        #[arg(operand = ("CODE", t("The code, in quotes", "プログラム（引用符で囲む）")))]
        code: String,
    },
    #[command(about = t(
        "Copy the lessons into a folder, overwriting nothing",
        "教材をフォルダーにコピーする（上書きはしない）",
    ))]
    Init(Init),
    #[command(about = t(
        "Show which exercises pass, for a pupil or a class",
        "練習問題の進み具合を表示する（1人ぶんも、クラス全員ぶんも）",
    ))]
    Exercises(Exercises),
    #[command(about = t(
        "Check a strategy file, and try to prove it",
        "作戦のファイルを調べて、証明をためす",
    ))]
    Check {
        #[arg(operand = ("FILE", t("A script with fn strategy(p)", "fn strategy(p) を書いたスクリプト")))]
        file: PathBuf,
        #[command(flatten)]
        size: Size,
    },
    #[command(about = t("Hold a round robin of strategies", "作戦の総当たり大会を開く"))]
    Tournament(Tournament),
    #[command(about = t(
        "Convert between .rhai and .ipynb, or write .html",
        ".rhai と .ipynb を変換する、または .html を書き出す",
    ))]
    Export(Export),
    #[command(subcommand, arg_required_else_help = false)]
    #[command(about = t("Use Miyama in Jupyter", "Jupyter で Miyama を使う"))]
    Kernel(Kernel),
    #[command(about = t("Print a completion script for a shell", "シェルの補完スクリプトを表示する"))]
    Completions {
        #[arg(hide_possible_values = true, operand = ("SHELL", t(
            "bash, elvish, fish, powershell, zsh",
            "bash、elvish、fish、powershell、zsh",
        )))]
        shell: Shell,
    },
}

#[derive(Args)]
pub(super) struct Play {
    #[arg(operand = ("POSITION", t("The starting heaps (3,5,7)", "最初の形（標準は 3,5,7）")))]
    position: Vec<String>,
    #[arg(long, value_name = "WHO", value_hint = ValueHint::FilePath, option = t(
        "father, children, random or a strategy file (father)",
        "相手：father、children、random か、作戦のファイル（標準は father）",
    ))]
    against: Option<String>,
    #[arg(long, option = t("Let the opponent move first", "後手になる"))]
    second: bool,
    #[arg(long, value_name = "EXPR|FILE", option = rules_help())]
    rules: Option<String>,
}

impl From<Play> for Challenge {
    fn from(Play { position, against, second, rules }: Play) -> Self {
        Self { position: position.join(" "), against, rules, second }
    }
}

#[derive(Args)]
pub(super) struct Report {
    #[arg(operand = ("STEP", t("A step's number or name, or a script of your own", "ステップの番号か名前、または自分のスクリプト")))]
    pub(super) step: Option<String>,
    #[arg(long, conflicts_with = "step", option = t("List the steps", "ステップの一覧を表示する"))]
    pub(super) list: bool,
    #[arg(long, option = no_code_help())]
    pub(super) no_code: bool,
}

#[derive(Args)]
pub(super) struct Init {
    #[arg(operand = ("DIR", t("The folder, made if need be", "コピー先のフォルダー（なければ作る）")))]
    pub(super) dir: PathBuf,
    #[arg(long, value_name = "PACK", option = pack_help())]
    pub(super) from: Option<PathBuf>,
    #[arg(long, option = t("Write them as Jupyter notebooks", "Jupyter のノートとして書き出す"))]
    pub(super) notebooks: bool,
    #[arg(long, option = t("Add the exercises' solutions", "練習問題の解答もコピーする"))]
    pub(super) solutions: bool,
}

#[derive(Args)]
pub(super) struct Exercises {
    #[arg(operand = ("DIR", t(
        "Pupils' folders, zips or links, or a folder or zip of those (this folder)",
        "各自のフォルダー・zip・リンクか、それを集めたもの（標準は今のフォルダー）",
    )))]
    pub(super) dirs: Vec<PathBuf>,
    #[arg(long, value_name = "PACK", option = pack_help())]
    pub(super) from: Option<PathBuf>,
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    #[arg(value_parser = count, number = t(
        "Show a hint for the next one; --hint=2 shows more",
        "次の問題のヒントを表示する（--hint=2 でもっとくわしく）",
    ))]
    pub(super) hint: Option<usize>,
    #[arg(long, value_name = "FILE", option = csv_help())]
    pub(super) csv: Option<PathBuf>,
    #[command(flatten)]
    pub(super) rows: Rows,
}

// What the teacher knows better about a class. A doc comment would become those commands' help.
#[derive(Args)]
pub(super) struct Rows {
    #[arg(long, num_args = 2, value_names = ["ROW", "INTO"])]
    #[arg(option = t("Make two rows one pupil's", "2つの行を、1人のものとしてまとめる"))]
    join: Vec<String>,
    #[arg(long, num_args = 2, value_names = ["ROW", "NAME"])]
    #[arg(option = t("Give a row another name", "行の名前を変える"))]
    rename: Vec<String>,
    #[arg(long, value_name = "ROW", option = t("Leave a row out", "行をはずす"))]
    remove: Vec<String>,
}

impl Rows {
    /// New names come last, so each option names a row as the table did without them.
    pub(super) fn corrections(&self) -> Vec<Correction> {
        let pairs = |words: &[String]| words.as_chunks::<2>().0.to_vec().into_iter();
        let joins = pairs(&self.join).map(|[row, into]| Correction::Join { row, into });
        let removals = self.remove.iter().cloned().map(|row| Correction::Remove { row });
        let renames = pairs(&self.rename).map(|[row, name]| Correction::Rename { row, name });
        joins.chain(removals).chain(renames).collect()
    }
}

// The positions of a check or a contest. A doc comment here would become those commands' help.
#[derive(Args)]
pub(super) struct Size {
    #[arg(long, value_name = "EXPR|FILE", option = rules_help())]
    pub(super) rules: Option<String>,
    #[arg(long, value_parser = count, number = t("The number of heaps (3)", "山の数（標準は3）"))]
    heaps: Option<usize>,
    #[arg(long, value_parser = count)]
    #[arg(number = t("The most stones in a heap (15)", "1つの山の石の数の最大（標準は15）"))]
    max: Option<usize>,
}

impl Size {
    pub(super) fn setup(&self) -> Result<Setup, Diagnostic> {
        let read = |file: &str| Ok(files::read_notebook(Path::new(file))?.into_cells());
        let rules = self.rules.as_deref().map(|typed| RulesSource::new(typed, read)).transpose()?;
        Ok(Setup { rules, heaps: self.heaps, max: self.max.map(|max| max as u64) })
    }
}

#[derive(Args)]
pub(super) struct Tournament {
    #[arg(required = true, operand = ("PATH", t(
        "Strategy files, folders of them, father, children or random",
        "作戦のファイル、そのフォルダー、father、children、random",
    )))]
    pub(super) entries: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) size: Size,
    #[arg(long, value_parser = count, default_value_t = lab::STARTS, hide_default_value = true)]
    #[arg(number = t("The number of starting positions (20)", "最初の形の数（標準は20）"))]
    pub(super) starts: usize,
    #[arg(long, value_name = "FILE", option = csv_help())]
    pub(super) csv: Option<PathBuf>,
    #[command(flatten)]
    pub(super) rows: Rows,
}

#[derive(Args)]
pub(super) struct Export {
    #[arg(operand = ("FILE", t("A script or a notebook", "スクリプトかノート")))]
    pub(super) file: PathBuf,
    #[arg(long, short, value_name = "OUT", option = t(
        "The new file; its extension picks the format",
        "書き出すファイル（拡張子で形式が決まる）",
    ))]
    pub(super) output: PathBuf,
    #[arg(long, option = no_code_help())]
    pub(super) no_code: bool,
}

#[derive(Commands)]
pub(super) enum Kernel {
    #[command(about = t("Register the kernel with Jupyter", "カーネルを Jupyter に登録する"))]
    Install {
        #[arg(long, value_name = "DIR", option = t(
            "Install under DIR/share/jupyter, not for this user",
            "このユーザー用ではなく、DIR/share/jupyter の下に入れる",
        ))]
        prefix: Option<PathBuf>,
    },
    #[command(about = t("Run the kernel; Jupyter does this", "カーネルを動かす（Jupyter が実行する）"))]
    Start {
        #[arg(operand = ("FILE", t("The connection file", "接続ファイル")))]
        connection: PathBuf,
        // Clients such as `jupyter run` pass their own arguments on.
        #[arg(hide = true, allow_hyphen_values = true)]
        ignored: Vec<String>,
    },
}

pub(super) fn scripts_help() -> &'static str {
    t("Scripts to run; - is standard input", "実行するスクリプト（- は標準入力）")
}

fn rules_help() -> &'static str {
    t(
        "Other rules, such as \"misere()\", or a file with const RULES",
        "ほかのルール（\"misere()\" など）か、const RULES を書いたファイル",
    )
}

fn pack_help() -> &'static str {
    t("A folder or zip of a teacher's own scripts", "先生が作った教材のフォルダーか zip")
}

fn no_code_help() -> &'static str {
    t("Show the prose and results alone", "コードを省いて、文章と結果だけにする")
}

fn csv_help() -> &'static str {
    t("Also write the table for a spreadsheet", "表を、表計算ソフト用のファイルにも書き出す")
}

fn count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse::<u32>().ok().filter(|&count| count > 0).map(|count| count as usize);
    count.ok_or(t("expected a whole number, 1 or more", "1以上の整数を書いてください"))
}
