//! The game that a person asks for, and the setting up of it.

use std::rc::Rc;

use super::unstated::{self, Given};
use super::{Ban, Duel, Player, ReadyMade, RulesSource, Said, rules_for, starts};
use crate::game::{nim, parse};
use crate::script::{Cell, CommandError, Host, Options, Session};
use crate::view::{Diagnostic, Text, text};

#[derive(Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Challenge {
    /// As it was typed. If it is empty, the game has the usual start.
    #[serde(default)]
    pub(crate) position: String,
    /// A ready-made player, a function or a file. Without one, the father plays.
    pub(crate) against: Option<String>,
    pub(crate) rules: Option<String>,
    /// Whether the person moves second.
    #[serde(default)]
    pub(crate) second: bool,
}

impl Challenge {
    /// Reads what follows `:play`.
    pub(crate) fn parse(line: &str) -> Result<Self, Diagnostic> {
        Self::from_words(split(line)).ok_or_else(|| {
            let example = ":play (3,5,7) --against children --second";
            Diagnostic::new(text!(":play cannot read that", ":play のあとの書き方がちがいます"))
                .hint(text!("For example: {example}", "例：{example}"))
        })
    }

    fn from_words<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut challenge, mut position) = (Self::default(), Vec::new());
        while let Some(word) = words.next() {
            let (option, attached) =
                word.split_once('=').map_or((word, None), |(option, value)| (option, Some(value)));
            let mut value = || attached.or_else(|| words.next()).map(unquoted).map(String::from);
            match option {
                "--against" => challenge.against = Some(value()?),
                "--rules" => challenge.rules = Some(value()?),
                "--second" if attached.is_none() => challenge.second = true,
                _ if word.starts_with('-') => return None,
                _ => position.push(unquoted(word)),
            }
        }
        Some(Self { position: position.join(" "), ..challenge })
    }

    /// The opponent and the rules may come from `session`. `read` gives the title and the cells of
    /// a file: the opponent, or the rules.
    pub(crate) fn start(
        &self,
        host: &Rc<dyn Host>,
        options: &Options,
        seed: u64,
        session: Option<&mut Session>,
        read: impl Fn(&str) -> Result<(String, Vec<Cell>), Diagnostic>,
    ) -> Result<(Duel, Vec<Said>), CommandError> {
        let name = self.against.as_deref().unwrap_or("father");
        let mut cells = Vec::new();
        let (opponent, title) = if let Some(ready_made) = ReadyMade::named(name) {
            (ready_made.player(Rc::clone(host), options), ready_made.title())
        } else if let Some(player) = session.as_ref().and_then(|session| session.player(name)) {
            (player, Text::same(name))
        } else {
            let title;
            (title, cells) = read(name)?;
            (Player::load(&cells, Ban::Lifted, Rc::clone(host), options)?, Text::same(title))
        };

        let source = |typed| RulesSource::new(typed, |file| Ok(read(file)?.1));
        let rules = match (self.rules.as_deref().map(source).transpose()?, session) {
            (Some(RulesSource::Expression(code)), Some(session)) => {
                session.rules(&Cell::new(&code))?
            }
            (source, _) => rules_for(source.as_ref(), &cells, Rc::clone(host), options)?,
        };
        let guard = &*opponent.runtime.guard;
        guard.start_cell();
        let start = if !self.position.is_empty() {
            rules.position(parse::position(&self.position)?.heaps())?
        } else if cells.is_empty() {
            starts::opening(&rules, guard)?
        } else {
            let heaps = opponent.stated_heaps()?.unwrap_or(starts::usual_heaps(&rules));
            starts::usual_start(&rules, rules.empty(heaps)?.heaps().len(), u64::MAX, guard)?
        };
        if ReadyMade::named(name) == Some(ReadyMade::Children) {
            rules.require_plain()?;
            nim::children_move(start.heaps())?;
        }
        let given = Given { rules: self.rules.is_some(), heaps: !self.position.is_empty() };
        let heaps = start.heaps().len();
        let warnings = unstated::warnings(&opponent, &cells, &given, heaps, options.lang);
        let (duel, opening) = Duel::start(start, opponent, title, !self.second, seed)?;
        Ok((duel, warnings.into_iter().map(Said::Error).chain(opening).collect()))
    }
}

/// Splits at spaces outside brackets.
fn split(line: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let is_gap = move |c: char| {
        match parse::ascii_twin(c) {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && c.is_whitespace()
    };
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Drops the quotes that a shell would have needed.
fn unquoted(word: &str) -> &str {
    word.trim_matches(['"', '\''])
}
