//! Answers about one real position of any size, from its game's theorem. `None` leaves it to a search.

use super::subject::Bench;
use super::{Attempt, Attempted, attempt, attempt_in_doubt};
use crate::game::{Heap, Position};
use crate::proof::{Bounds, Digits, Number, Paths, Question};
use crate::pure::{Flow, Heaps, Library, Machine};
use crate::script::sandbox::Outcome;

/// The most winning moves that are found without a list of all the moves.
const MAX_WINS: usize = 32;

pub(crate) struct Instant<'a> {
    pub(crate) bench: Bench<'a>,
    pub(crate) library: &'a dyn Library,
    /// It exists.
    pub(crate) position: &'a Position,
}

fn real(heaps: &[Number]) -> Flow<Vec<u64>> {
    heaps.iter().map(|heap| Ok(heap.value()?.cast_unsigned())).collect()
}

impl Instant<'_> {
    /// Runs `work` as a proof with no unknown input, which has a single way through unless it is in doubt.
    fn ask<T>(
        &self,
        work: impl Fn(&mut Machine<'_, Number>, &Heaps<Number>) -> Flow<T>,
    ) -> Outcome<Option<T>> {
        let heaps = Heaps::of(self.position);
        let run = |attempt: &Attempt| {
            let mut paths = Paths::within(&attempt.prover, Bounds::default(), 0)?;
            let path = paths.next(|_| {
                attempt.following(self.bench, self.library, |machine| work(machine, &heaps))
            })?;
            path.filter(|path| path.is_exact).map_or(Ok(None), |path| path.result)
        };
        // An exact attempt would go through the divisors of a huge heap one by one.
        if let Attempted::Done(answer) = attempt_in_doubt(self.bench, run)? {
            return Ok(answer);
        }
        Ok(match attempt(self.bench, run)? {
            Attempted::Done(answer) => answer,
            Attempted::Refused(_) => None,
        })
    }

    /// Whether the Grundy numbers of its heaps tell who wins.
    fn is_a_sum(&self) -> bool {
        let rules = self.position.rules();
        rules.most_heaps() == 1 && !rules.is_misere()
    }

    pub(crate) fn is_losing(&self) -> Outcome<Option<bool>> {
        let (rules, heaps) = (self.position.rules(), self.position.heaps());
        if self.is_a_sum()
            && heaps.len() > 1
            && let Some(grundy) = self.grundy()?
        {
            return Ok(Some(grundy == 0));
        }
        self.ask(|machine, _| Ok(machine.winner(rules, heaps.len())?.loses(heaps)))
    }

    pub(crate) fn grundy(&self) -> Outcome<Option<u64>> {
        let (rules, heaps) = (self.position.rules(), self.position.heaps());
        let part = if rules.most_heaps() == 1 { 1 } else { heaps.len() };
        let sum = self.ask(|machine, _| {
            let grundy = machine.solution(rules, part, Question::Grundy)?;
            heaps
                .chunks(part)
                .try_fold(0, |sum, heaps| Ok(sum ^ machine.prover().real_grundy(&grundy, heaps)?))
        })?;
        Ok(sum.and_then(|sum| i64::try_from(sum).ok()).map(i64::cast_unsigned))
    }

    pub(crate) fn wins(&self, one_will_do: bool) -> Outcome<Option<Vec<Vec<u64>>>> {
        if self.is_a_sum()
            && (self.position.heaps().len() > 1 || self.splits()? == Some(true))
            && let Some(total) = self.grundy()?
        {
            return match total {
                0 => Ok(Some(Vec::new())),
                _ => self.wins_heap_by_heap(total, one_will_do),
            };
        }
        match self.is_losing()? {
            Some(true) => return Ok(Some(Vec::new())),
            Some(false) => {}
            None => return Ok(None),
        }
        if one_will_do && let Some(next) = self.first_move_in_doubt(true)? {
            return Ok(Some(vec![next]));
        }
        self.moves_found(None, one_will_do)
    }

    /// The first move of a `heap_game` leaves the most stones. Rules that were read in doubt would go
    /// through all of a huge heap's numbers to list it, so it is taken from what that reading is sure of.
    fn first_move_in_doubt(&self, must_win: bool) -> Outcome<Option<Vec<u64>>> {
        let (rules, &[stones]) = (self.position.rules(), self.position.heaps()) else {
            return Ok(None);
        };
        if rules.most_heaps() > 1 {
            return Ok(None);
        }
        let left = self.ask(|machine, _| {
            let game = machine.game(rules, 1, Digits::Binary)?;
            if game.moves().is_exact() || game.moves().changes_the_number_of_heaps() {
                return Ok(None);
            }
            let question = Question::Winner { is_misere: rules.is_misere() };
            let forms = must_win.then(|| machine.solution(rules, 1, question)).transpose()?;
            Ok(machine.prover().most_left(&game, stones, forms.as_ref())?)
        })?;
        Ok(left.flatten().map(|left| vec![left]))
    }

    /// A winning move changes the Grundy number of one heap by `total`, the XOR of them all.
    fn wins_heap_by_heap(&self, total: u64, one_will_do: bool) -> Outcome<Option<Vec<Vec<u64>>>> {
        let (heaps, mut wins) = (self.position.heaps(), Vec::new());
        for (heap, &stones) in heaps.iter().enumerate() {
            let alone = Instant { position: &self.position.with_heaps(&[stones]), ..*self };
            let Some(value) = alone.grundy()? else { return Ok(None) };
            let Some(options) = alone.options_worth(value ^ total, one_will_do)? else {
                return Ok(None);
            };
            wins.extend(
                options.iter().map(|parts| [&heaps[..heap], parts, &heaps[heap + 1..]].concat()),
            );
            if one_will_do && !wins.is_empty() {
                break;
            }
        }
        Ok(Some(wins))
    }

    /// The moves that have this Grundy number.
    pub(crate) fn options_worth(
        &self,
        value: u64,
        one_will_do: bool,
    ) -> Outcome<Option<Vec<Vec<u64>>>> {
        self.moves_found(Some(value), one_will_do)
    }

    /// The moves that are `worth` this Grundy number, or else those that win.
    fn moves_found(&self, worth: Option<u64>, one_will_do: bool) -> Outcome<Option<Vec<Vec<u64>>>> {
        let mut wins: Vec<Vec<u64>> = Vec::new();
        while wins.len() < if one_will_do { 1 } else { MAX_WINS } {
            let known: Vec<Vec<Number>> =
                wins.iter().map(|heaps| heaps.iter().copied().map(Number::of).collect()).collect();
            let found = self.ask(|machine, p| {
                machine.winning_move(p, worth, &known)?.as_deref().map(real).transpose()
            })?;
            let Some(found) = found else { return Ok(None) };
            let Some(next) = found else { return Ok(Some(wins)) };
            wins.push(next);
        }
        Ok(one_will_do.then_some(wins))
    }

    /// Whether any move of these rules for one heap leaves another number of heaps.
    pub(crate) fn splits(&self) -> Outcome<Option<bool>> {
        let answer = self.ask(|machine, p| {
            let game = machine.game(&p.rules, 1, Digits::Binary)?;
            let may_split = game.moves().changes_the_number_of_heaps();
            Ok((!may_split || game.moves().is_exact()).then_some(may_split))
        })?;
        Ok(answer.flatten())
    }

    /// The answer is itself `None` if the game is over.
    pub(crate) fn first_move(&self) -> Outcome<Option<Option<Vec<u64>>>> {
        if let Some(next) = self.first_move_in_doubt(false)? {
            return Ok(Some(Some(next)));
        }
        self.ask(|machine, p| machine.first_move(p)?.as_deref().map(real).transpose())
    }

    pub(crate) fn is_over(&self) -> Outcome<Option<bool>> {
        if self.first_move_in_doubt(false)?.is_some() {
            return Ok(Some(false));
        }
        self.ask(|machine, p| machine.is_over(&p.rules, &p.stones))
    }

    pub(crate) fn is_move(&self, to: &[u64]) -> Outcome<Option<bool>> {
        let to: Vec<Number> = to.iter().copied().map(Number::of).collect();
        self.ask(|machine, p| machine.is_move(&p.rules, &p.stones, &to))
    }
}
