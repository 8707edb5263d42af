//! The rules of a game: which moves there are, and whether the last one wins.

use std::cell::RefCell;
use std::fmt;
use std::rc::{Rc, Weak};

use super::octal::Values;
use super::search::Graph;
use super::{Error, Position, Result};

/// The most numbers in a subtraction set, and the most digits in an octal code.
pub(crate) const MAX_TAKES: usize = 1_000;
/// How many sets of rules keep what they have worked out when no variable holds them.
const REMEMBERED: usize = 16;

/// Plain Nim by default. Copies share whatever has been worked out.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    game: Option<Rc<Game>>,
    is_misere: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Any number of stones from one heap.
    Nim,
    AtMost(u64),
    /// The numbers that may be taken, ascending.
    Subtraction(Vec<u64>),
    /// Digit `k` says what taking `k` stones may leave: 1 for nothing, 2 for a heap, 4 for two.
    Octal(Vec<u8>),
    /// Any number from one of two heaps, or the same number from both.
    Wythoff,
    /// Any numbers from up to this many heaps.
    Moore(usize),
    /// A student's rules for one heap.
    OwnHeap(Own),
    /// A student's rules for a whole position.
    Own(Own),
}

/// Gives the heaps after each move from the heaps that it is shown, always alike.
#[derive(Clone)]
pub(crate) struct Own(pub(crate) Rc<Lister>);

pub(crate) type Lister = dyn Fn(&[u64]) -> Result<Vec<Vec<u64>>>;

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Own {}

struct Game {
    kind: Kind,
    memory: Memory,
}

/// What has been worked out about a game. It serves normal and misère play alike.
#[derive(Default)]
pub(super) struct Memory {
    pub(super) values: RefCell<Option<Values>>,
    /// What a student's rules have said.
    pub(super) own: RefCell<Graph>,
    /// Whole positions, without regard to order or empty heaps.
    pub(super) shapes: RefCell<Graph>,
}

impl Kind {
    /// Reads a code such as `0.77` or `4.3`.
    pub(crate) fn octal(code: &str) -> Result<Self> {
        let text: String = code.trim().chars().map(super::parse::ascii_twin).collect();
        let digits = text.split_once('.').filter(|(first, rest)| {
            ["0", "4"].contains(first) && rest.len() <= MAX_TAKES && (*first, *rest) != ("0", "")
        });
        let digit = |c: char| c.to_digit(8).map(|digit| digit as u8);
        let digits =
            digits.and_then(|(first, rest)| first.chars().chain(rest.chars()).map(digit).collect());
        let mut digits: Vec<u8> = digits.ok_or(Error::BadOctal { text })?;
        while digits.len() > 2 && digits.last() == Some(&0) {
            digits.pop();
        }
        digits.resize(digits.len().max(2), 0);
        Ok(Self::Octal(digits))
    }

    /// Each number of stones that may be taken, ascending, with its octal digit.
    pub(super) fn digits(&self) -> Vec<(u64, u8)> {
        match self {
            Self::Subtraction(takes) => takes.iter().map(|&take| (take, 3)).collect(),
            Self::Octal(digits) => (0..).zip(digits.clone()).filter(|(_, d)| *d != 0).collect(),
            _ => Vec::new(),
        }
    }
}

impl Rules {
    pub(crate) fn new(kind: Kind) -> Self {
        let is_nim = matches!(kind, Kind::Nim | Kind::Moore(1));
        let game = (!is_nim).then(|| Rc::new(Game { kind, memory: Memory::default() }));
        Self { game, is_misere: false }
    }

    /// The same moves, but whoever makes the last one loses.
    pub(crate) fn misere(&self) -> Self {
        Self { is_misere: true, ..self.clone() }
    }

    /// The same moves, and whoever makes the last one wins.
    pub(crate) fn normal(&self) -> Self {
        Self { is_misere: false, ..self.clone() }
    }

    pub(crate) fn kind(&self) -> &Kind {
        self.game.as_ref().map_or(&Kind::Nim, |game| &game.kind)
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.is_misere
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.game.is_none() && !self.is_misere
    }

    /// Fails unless these are the rules of plain Nim.
    pub(crate) fn require_plain(&self) -> Result<()> {
        if self.is_plain() { Ok(()) } else { Err(Error::NotPlainNim(self.clone())) }
    }

    /// Fails unless `other` is the same game.
    pub(crate) fn require(&self, other: &Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(Error::OtherRules([self.clone(), other.clone()])) }
    }

    /// Whether the order of the heaps matters, and empty heaps do.
    pub(crate) fn minds_order(&self) -> bool {
        matches!(self.kind(), Kind::Own(_))
    }

    /// Whether a move takes stones from heaps in a way that does not depend on what it leaves.
    pub(crate) fn only_subtracts(&self) -> bool {
        !matches!(self.kind(), Kind::Octal(_) | Kind::OwnHeap(_) | Kind::Own(_))
    }

    /// The most heaps that one move changes.
    pub(crate) fn most_heaps(&self) -> usize {
        match self.kind() {
            Kind::Moore(heaps) => *heaps,
            Kind::Wythoff => 2,
            Kind::Own(_) => usize::MAX,
            _ => 1,
        }
    }

    /// The fewest stones that a move takes, under rules that only subtract.
    pub(crate) fn least_take(&self) -> u64 {
        match self.kind() {
            Kind::Subtraction(takes) => takes[0],
            _ => 1,
        }
    }

    /// The number of heaps, if the game has just one.
    pub(crate) fn fixed_heaps(&self) -> Option<usize> {
        (*self.kind() == Kind::Wythoff).then_some(2)
    }

    pub(crate) fn position(&self, heaps: &[u64]) -> Result<Position> {
        Position::under(self, heaps)
    }

    /// The position with this many heaps and no stones.
    pub(crate) fn empty(&self, heaps: usize) -> Result<Position> {
        self.position(&vec![0; heaps.min(super::MAX_HEAPS + 1)])
    }

    /// What tells one position from another: its shape, unless order matters.
    pub(crate) fn form(&self, heaps: &[u64]) -> Vec<u64> {
        if self.minds_order() { heaps.to_vec() } else { shape(heaps) }
    }

    pub(super) fn remembering<T>(&self, work: impl FnOnce(&Memory) -> T) -> T {
        match &self.game {
            Some(game) => work(&game.memory),
            None => work(&Memory::default()),
        }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.is_misere == other.is_misere && self.kind() == other.kind()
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
    all: RefCell<Vec<Weak<Game>>>,
}

impl Catalogue {
    pub(crate) fn rules(&self, kind: Kind) -> Rules {
        let (mut recent, mut all) = (self.recent.borrow_mut(), self.all.borrow_mut());
        if let Some(rules) = recent.iter().find(|rules| *rules.kind() == kind) {
            return rules.clone();
        }
        // A student's own rules are never made twice, and they hold on to the session.
        let can_recur = !matches!(kind, Kind::Own(_) | Kind::OwnHeap(_));
        let rules = Rules::new(kind);
        if can_recur {
            recent.truncate(REMEMBERED - 1);
            recent.insert(0, rules.clone());
        }
        if all.len() == all.capacity() {
            all.retain(|game| game.strong_count() > 0);
        }
        all.extend(rules.game.as_ref().map(Rc::downgrade));
        rules
    }

    /// Frees everything that has been worked out.
    pub(crate) fn forget(&self) {
        for game in self.all.borrow().iter().filter_map(Weak::upgrade) {
            let Memory { values, own, shapes } = &game.memory;
            drop((values.take(), own.take(), shapes.take()));
        }
    }
}

/// The heaps that are not empty, smallest first: all that matters about a position of Nim.
pub(crate) fn shape(heaps: &[u64]) -> Vec<u64> {
    let mut shape: Vec<u64> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
    shape.sort_unstable();
    shape
}
