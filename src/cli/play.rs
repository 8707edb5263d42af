//! Setting up `miyama play` and `:play`. The REPL reads the moves.

use std::path::Path;
use std::rc::Rc;

use clap::ArgMatches;

use super::console::Console;
use super::{Failure, files, subcommands};
use crate::game::{nim, parse};
use crate::script::explain::did_you_mean;
use crate::script::lab::{self, Ban, Duel, Player, ReadyMade, Said};
use crate::script::{Cell, Host, Session};
use crate::view::{Lang, Problem, Text, text};

/// Reads what follows `:play`.
pub(super) fn parse(words: &str, lang: Lang) -> Result<ArgMatches, Problem> {
    let command = subcommands::play(lang).no_binary_name(true).disable_help_flag(true);
    command.try_get_matches_from(split(words)).map_err(|_| {
        let example = ":play (3,5,7) --against children --second";
        Problem::new(text!(":play cannot read that", ":play のあとの書き方がちがいます"))
            .hint(text!("For example: {example}", "例：{example}"))
    })
}

/// Splits at spaces outside brackets, and drops the quotes that a shell would have needed.
fn split(words: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let is_gap = move |c: char| {
        match parse::ascii_twin(c) {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && c.is_whitespace()
    };
    let words = words.split(is_gap).filter(|word| !word.is_empty());
    words.map(|word| word.trim_matches(['"', '\''])).collect()
}

/// Starts the game that `matches` describe. In the REPL, the opponent and the rules may come from
/// `session`.
pub(super) fn start(
    console: &Console,
    host: &Rc<dyn Host>,
    matches: &ArgMatches,
    session: Option<&mut Session>,
) -> Result<(Duel, Vec<Said>), Failure> {
    let options = console.options();
    let name = matches.get_one::<String>("against").map_or("father", String::as_str);
    let mut cells = Vec::new();
    let (opponent, title) = if let Some(ready_made) = ReadyMade::named(name) {
        (ready_made.player(Rc::clone(host), options), ready_made.title())
    } else if let Some(player) = session.as_ref().and_then(|session| session.player(name)) {
        (player, Text::same(name))
    } else {
        let path = Path::new(name);
        check_not_a_misspelt_player(path)?;
        cells = files::read_notebook(path)?.into_cells();
        (
            Player::load(&cells, Ban::Lifted, Rc::clone(host), options)?,
            Text::same(files::stem(path)),
        )
    };

    let expression = matches.get_one::<String>("rules").map(String::as_str);
    let rules = match expression.zip(session) {
        Some((expression, session)) => session.rules(&Cell::new(expression))?,
        None => lab::rules_for(expression, &cells, Rc::clone(host), options)?,
    };
    let words: Vec<&str> =
        matches.get_many::<String>("position").into_iter().flatten().map(String::as_str).collect();
    let start = if words.is_empty() {
        lab::usual_start(&rules, lab::usual_heaps(&rules), u64::MAX)
    } else {
        rules.position(parse::position(&words.join(" "))?.heaps())
    }?;
    if ReadyMade::named(name) == Some(ReadyMade::Children) {
        rules.require_plain()?;
        nim::children_move(start.heaps())?;
    }
    Ok(Duel::start(start, opponent, title, !matches.get_flag("second"), console.seed())?)
}

/// A word that is neither a file nor a ready-made player.
pub(super) fn check_not_a_misspelt_player(path: &Path) -> Result<(), Problem> {
    let name = path.to_string_lossy();
    if path.exists() || name.contains(['.', '/', '\\']) {
        return Ok(());
    }
    let list = text!(
        "Give a strategy file, or one of father, children and random.",
        "作戦のファイルか、father、children、random のどれかを指定してください。"
    );
    let near = did_you_mean(&name, ["father", "children", "random"].map(String::from));
    Err(Problem::new(text!(
        "there is no player or file called `{name}`",
        "`{name}` という相手やファイルはありません"
    ))
    .hint(near.unwrap_or(list)))
}

pub(super) fn tell(console: &Console, said: &[Said]) {
    for said in said {
        match said {
            Said::View(view) => console.view(view),
            Said::Problem(problem) => console.problem(problem),
            Said::Error(error) => console.error(error),
        }
    }
}
