//! The rules of a game: which moves there are, and whether the last one wins.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::rc::{Rc, Weak};

use super::graph::Graph;
use super::survey::{Effort, Survey, Topic};
use super::values::Values;
use super::{Details, Error, Kind, Listing, Look, Pattern, Result, Theorems};

/// The most numbers in a subtraction set, and the most digits in an octal code.
pub(crate) const MAX_TAKES: usize = 1_000;
/// How many sets of rules keep what they have worked out when no variable holds them.
const REMEMBERED: usize = 16;

/// Plain Nim by default. Copies share whatever has been worked out.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    game: Option<Rc<Shared>>,
    last_move: LastMove,
}

/// It fills a whole word, so that a position is copied in plain steps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(usize)]
enum LastMove {
    #[default]
    Wins,
    Loses,
}

#[derive(Clone)]
pub(crate) struct Own(pub(crate) Rc<dyn OwnRules>);

/// Rules that a student has written.
pub(crate) trait OwnRules: Theorems {
    /// The heaps after each move from these heaps, always alike.
    fn moves(&self, heaps: &[u64]) -> Result<Listing>;

    /// Whether rules for one heap may let a heap of 0 grow.
    fn may_move_from_zero(&self) -> bool;

    /// Whether the student has said which positions exist.
    fn has_valid(&self) -> bool;

    /// Whether the position with these heaps exists. `moves` may give some that do not.
    fn allows(&self, heaps: &[u64]) -> Result<bool>;

    /// The student's functions, for whoever can follow them for all numbers.
    fn code(&self) -> &dyn Any;
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Own {}

/// What the copies of one set of rules share.
struct Shared {
    kind: Kind,
    details: Details,
    memory: Memory,
}

/// What has been worked out about a game. It serves normal and misère play alike.
#[derive(Default)]
pub(in crate::game) struct Memory {
    pub(in crate::game) values: RefCell<Option<Values>>,
    /// What a student's rules have said.
    pub(in crate::game) own: RefCell<Graph>,
    /// Whole positions, without regard to order or empty heaps.
    pub(in crate::game) shapes: RefCell<Graph>,
    pub(in crate::game) surveys: RefCell<Vec<(SurveyKey, Rc<Survey>)>>,
    /// What has been proved.
    theory: RefCell<Option<Rc<dyn Any>>>,
}

/// The number of heaps, whether the last move loses, and what was asked.
type SurveyKey = (usize, bool, Topic, Effort);

impl Rules {
    pub(crate) fn new(kind: Kind) -> Self {
        let is_nim = kind.facts().pattern == Some(Pattern::AnyFrom(1));
        if is_nim { Self::default() } else { Self::described(kind, Details::default()) }
    }

    fn described(kind: Kind, details: Details) -> Self {
        let game = Rc::new(Shared { kind, details, memory: Memory::default() });
        Self { game: Some(game), last_move: LastMove::Wins }
    }

    /// The same moves, but whoever makes the last one loses.
    pub(crate) fn misere(&self) -> Self {
        Self { last_move: LastMove::Loses, ..self.clone() }
    }

    /// The same moves, and whoever makes the last one wins.
    pub(crate) fn normal(&self) -> Self {
        Self { last_move: LastMove::Wins, ..self.clone() }
    }

    /// The same rules, with nothing worked out yet.
    pub(crate) fn afresh(&self) -> Self {
        let kind = match self.kind() {
            Kind::SideBySide(parts) => Kind::SideBySide(parts.iter().map(Self::afresh).collect()),
            kind => kind.clone(),
        };
        let rules = match self.details() {
            Some(details) => Self::described(kind, details.clone()),
            None => Self::default(),
        };
        Self { last_move: self.last_move, ..rules }
    }

    pub(crate) fn kind(&self) -> &Kind {
        self.game.as_ref().map_or(&Kind::Nim, |game| &game.kind)
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.last_move == LastMove::Loses
    }

    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.kind(), Kind::Nim) && !self.is_misere()
    }

    pub(crate) fn details(&self) -> Option<&Details> {
        self.game.as_ref().map(|game| &game.details)
    }

    /// The names that a student gave the heaps.
    pub(crate) fn heap_names(&self) -> &[String] {
        self.details().map_or(&[], |details| &details.names)
    }

    /// The name that a student gave the game.
    pub(crate) fn given_name(&self) -> Option<&str> {
        self.details()?.name.as_deref()
    }

    /// The heaps that the game says to begin from, if it does.
    pub(crate) fn starts(&self) -> &[Vec<u64>] {
        self.details().map_or(&[], |details| &details.starts)
    }

    pub(crate) fn look(&self) -> Look {
        self.details().map_or(Look::Stones, |details| details.look)
    }

    /// Whether some positions may not exist.
    pub(crate) fn has_valid(&self) -> bool {
        self.kind().own().is_some_and(OwnRules::has_valid)
    }

    /// Fails unless these are the rules of plain Nim.
    pub(crate) fn require_plain(&self) -> Result<()> {
        if self.is_plain() { Ok(()) } else { Err(Error::NotPlainNim(self.clone())) }
    }

    /// Fails unless `other` is the same game.
    pub(crate) fn require(&self, other: &Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(Error::OtherRules([self.clone(), other.clone()])) }
    }

    /// The place for what is proved about these moves, under normal and misère play alike.
    pub(crate) fn theory<T: Any + Default>(&self) -> Rc<T> {
        self.remembering(|memory| {
            let known = memory.theory.take().and_then(|theory| theory.downcast::<T>().ok());
            let theory = known.unwrap_or_default();
            memory.theory.replace(Some(Rc::clone(&theory) as _));
            theory
        })
    }

    pub(in crate::game) fn remembering<T>(&self, work: impl FnOnce(&Memory) -> T) -> T {
        match &self.game {
            Some(game) => work(&game.memory),
            None => work(&Memory::default()),
        }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.last_move == other.last_move && self.kind() == other.kind()
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_plain() { "Nim" } else { "OtherRules" })
    }
}

/// The rules that a session has made, so that writing the same ones twice repeats no work.
#[derive(Default)]
pub(crate) struct Catalogue {
    recent: RefCell<Vec<Rules>>,
    all: RefCell<Vec<Weak<Shared>>>,
}

impl Catalogue {
    pub(crate) fn rules(&self, kind: Kind) -> Rules {
        let mut recent = self.recent.borrow_mut();
        if let Some(rules) = recent.iter().find(|rules| *rules.kind() == kind) {
            return rules.clone();
        }
        // A student's own rules are never made twice, and they hold on to the session.
        let can_recur = kind.is_built_in();
        let rules = Rules::new(kind);
        if can_recur {
            recent.truncate(REMEMBERED - 1);
            recent.insert(0, rules.clone());
        }
        self.register(rules)
    }

    /// Rules with what a student has said of them. They are never given out a second time.
    pub(crate) fn described(&self, kind: Kind, details: Details) -> Rules {
        self.register(Rules::described(kind, details))
    }

    fn register(&self, rules: Rules) -> Rules {
        let mut all = self.all.borrow_mut();
        if all.len() == all.capacity() {
            all.retain(|game| game.strong_count() > 0);
        }
        all.extend(rules.game.as_ref().map(Rc::downgrade));
        rules
    }

    /// Frees everything that has been worked out.
    pub(crate) fn forget(&self) {
        for game in self.all.borrow().iter().filter_map(Weak::upgrade) {
            let Memory { values, own, shapes, surveys, theory } = &game.memory;
            drop((values.take(), own.take(), shapes.take(), surveys.take(), theory.take()));
        }
    }
}

/// The heaps that are not empty, smallest first: all that matters about a position of Nim.
pub(in crate::game) fn shape(heaps: &[u64]) -> Vec<u64> {
    let mut shape: Vec<u64> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
    shape.sort_unstable();
    shape
}
