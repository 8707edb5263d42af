//! Solves a game from its rules, and remembers how that went.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Loops, Proving};
use crate::game::Rules;
use crate::proof::{
    self, Digits, Ending, Game, Limit, MoveSets, Number, Prover, Question, Reading, Search,
    Solution,
};
use crate::pure::{Culprit, Exit, Flow, Heaps, Machine, Reason};

/// The steps for reading the rules, for reading them again turn by turn, and for putting a solution
/// together from another.
const READING_STEPS: u64 = 100_000_000;
const UNROLLING_STEPS: u64 = 10_000_000;
const COMBINING_STEPS: u64 = 200_000_000;
/// With more heaps, no table is large enough to show a pattern.
const MAX_HEAPS: usize = 8;

/// The step at which solving a game failed.
#[derive(Debug)]
pub(crate) enum Obstacle {
    Reading,
    /// The rules run into an error, at this position if that is known.
    RulesFail(Option<Vec<u128>>),
    NumberOfHeapsChanges,
    /// The heaps before and after a move that brings the end no nearer.
    Ending([Vec<u128>; 2]),
    /// The heaps below this showed none.
    NoPattern(u64),
}

/// What is known of one set of moves.
#[derive(Default)]
pub(crate) struct Theory {
    games: Memo<(usize, Wanted), Rc<Game>>,
    solutions: Memo<(usize, Question, Wanted), Solution>,
}

/// The digits that a solution may be in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Any,
    Fibonacci,
}

/// How each piece of work went.
type Memo<K, T> = RefCell<Vec<(K, Result<T, (Exit, Option<Culprit>)>)>>;

impl Theory {
    pub(crate) fn has_a_solution(&self) -> bool {
        self.solutions.borrow().iter().any(|(_, solution)| solution.is_ok())
    }
}

impl Wanted {
    fn first_digits(self) -> Digits {
        match self {
            Self::Any => Digits::Binary,
            Self::Fibonacci => Digits::Fibonacci,
        }
    }
}

impl Machine<'_, Number> {
    /// The moves of the game with so many heaps, which is proved to end.
    pub(crate) fn game(&mut self, rules: &Rules, heaps: usize, digits: Digits) -> Flow<Rc<Game>> {
        self.game_in(
            rules,
            heaps,
            if digits == Digits::Fibonacci { Wanted::Fibonacci } else { Wanted::Any },
        )
    }

    /// The same in the digits of this proof, unless heaps split.
    pub(crate) fn game_of_fixed_heaps(&mut self, rules: &Rules, heaps: usize) -> Flow<Rc<Game>> {
        let game = self.game(rules, heaps, self.state.prover.digits())?;
        if game.moves().changes_the_number_of_heaps() {
            return Err(self.stopped_by(Obstacle::NumberOfHeapsChanges));
        }
        Ok(game)
    }

    /// In whichever digits show the pattern. Where a move is made in one heap, Grundy numbers are asked
    /// of one heap alone.
    pub(crate) fn solution(
        &mut self,
        rules: &Rules,
        heaps: usize,
        question: Question,
    ) -> Flow<Solution> {
        self.solution_in(rules, heaps, question, Wanted::Any)
    }

    /// The same in the digits of this proof, if that can be had.
    pub(super) fn usable_solution(
        &mut self,
        rules: &Rules,
        heaps: usize,
        question: Question,
    ) -> Flow<Solution> {
        let solution = self.solution(rules, heaps, question)?;
        if solution.digits() == Digits::Fibonacci || self.state.prover.digits() == Digits::Binary {
            return Ok(solution);
        }
        self.solution_in(rules, heaps, question, Wanted::Fibonacci).map_err(|exit| {
            self.culprit = None;
            if exit == Exit::Stopped { exit } else { Limit::MixedDigits.into() }
        })
    }

    fn remembering<K: PartialEq, T: Clone>(
        &mut self,
        memo: &Memo<K, T>,
        key: K,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let known =
            memo.borrow().iter().find(|(other, _)| *other == key).map(|(_, result)| result.clone());
        let result = match known {
            Some(result) => result,
            None => {
                self.culprit = None;
                let result = work(self).map_err(|exit| (exit, self.culprit.take()));
                if !matches!(result, Err((Exit::Stopped, _))) {
                    memo.borrow_mut().push((key, result.clone()));
                }
                result
            }
        };
        self.culprit = result.as_ref().err().and_then(|(_, culprit)| culprit.clone());
        result.map_err(|(exit, _)| exit)
    }

    pub(super) fn stopped_by(&mut self, obstacle: Obstacle) -> Exit {
        self.culprit = Some(Culprit { obstacle: Some(Rc::new(obstacle)), ..Culprit::default() });
        Limit::Rules.into()
    }

    fn obstacle(&self) -> Option<&Obstacle> {
        self.culprit.as_ref()?.obstacle.as_deref()
    }

    fn game_in(&mut self, rules: &Rules, heaps: usize, wanted: Wanted) -> Flow<Rc<Game>> {
        self.remembering(&rules.theory::<Theory>().games, (heaps, wanted), |machine| {
            if heaps > MAX_HEAPS {
                return Err(Limit::Unknowns.into());
            }
            let prover = machine.state.prover.another(wanted.first_digits(), READING_STEPS);
            match machine.read_game(rules, heaps, &prover) {
                Err(Exit::Refuses(_)) if prover.wants_fibonacci_digits() => {
                    machine.game_in(rules, heaps, Wanted::Fibonacci)
                }
                game => game,
            }
        })
    }

    fn read_game(&mut self, rules: &Rules, heaps: usize, prover: &Rc<Prover>) -> Flow<Rc<Game>> {
        let moves = match self.move_sets(rules, heaps, prover, Loops::Long) {
            Err(exit @ Exit::Refuses(reason))
                if !matches!(
                    reason,
                    Reason::Limit(Limit::Size | Limit::Rules | Limit::MixedDigits)
                ) =>
            {
                let culprit = self.culprit.take();
                self.move_sets(
                    rules,
                    heaps,
                    &prover.another(prover.digits(), UNROLLING_STEPS),
                    Loops::None,
                )
                .map_err(|again| {
                    self.culprit = culprit;
                    if again == Exit::Stopped { again } else { exit }
                })?
            }
            moves => moves?,
        };
        if moves.changes_the_number_of_heaps() && (heaps > 1 || rules.minds_order()) {
            return Err(self.stopped_by(Obstacle::NumberOfHeapsChanges));
        }
        match moves.ending(prover)? {
            Ending::Proved(game) => Ok(Rc::new(game)),
            Ending::Unproved(example) => Err(self.stopped_by(Obstacle::Ending(example))),
        }
    }

    fn move_sets(
        &mut self,
        rules: &Rules,
        heaps: usize,
        prover: &Rc<Prover>,
        loops: Loops,
    ) -> Flow<MoveSets> {
        let mut reader = Machine::new(self.library, Proving::new(prover, loops), true);
        let reading = MoveSets::read(prover, heaps, |heaps| -> Flow<_> {
            let position = Heaps::new(rules, heaps);
            reader.allows(rules, heaps)?.then(|| reader.options(&position)).transpose()
        })?;
        self.culprit = reader.culprit;
        match reading {
            Reading::Whole(moves) => Ok(moves),
            Reading::Stuck(position, _)
                if matches!(self.obstacle(), Some(Obstacle::RulesFail(_))) =>
            {
                Err(self.stopped_by(Obstacle::RulesFail(Some(position))))
            }
            Reading::Stuck(_, exit) => Err(exit),
        }
    }

    fn solution_in(
        &mut self,
        rules: &Rules,
        heaps: usize,
        question: Question,
        wanted: Wanted,
    ) -> Flow<Solution> {
        self.remembering(
            &rules.theory::<Theory>().solutions,
            (heaps, question, wanted),
            |machine| {
                let prover = machine.state.prover.another(wanted.first_digits(), COMBINING_STEPS);
                let search = match question {
                    Question::Winner { .. } if prover.has_binary_rule(rules)? => {
                        return Ok(prover.winner_by_the_binary_rule(rules, heaps)?);
                    }
                    Question::Winner { is_misere: false } if rules.most_heaps() == 1 => {
                        return machine.winner_of_a_sum(rules, heaps, wanted);
                    }
                    Question::Winner { is_misere: false } if let Some(parts) = rules.parts() => {
                        return machine.winner_side_by_side(&parts);
                    }
                    Question::Winner { .. } => None,
                    Question::Grundy => prover.grundy_by_period(rules)?,
                };
                match search {
                    Some(search) => machine.found(search),
                    None => machine.search(rules, heaps, question, wanted),
                }
            },
        )
    }

    /// Who wins may have a pattern where the Grundy numbers have none.
    fn winner_of_a_sum(&mut self, rules: &Rules, heaps: usize, wanted: Wanted) -> Flow<Solution> {
        let question = Question::Winner { is_misere: false };
        let is_own = rules.kind().own().is_some();
        let can_split =
            is_own && self.game_in(rules, 1, wanted)?.moves().changes_the_number_of_heaps();
        if is_own && !can_split && heaps == 1 {
            return self.search(rules, heaps, question, wanted);
        }
        match self.solution_in(rules, 1, Question::Grundy, wanted) {
            Ok(grundy) => Ok(self
                .state
                .prover
                .another(grundy.digits(), COMBINING_STEPS)
                .winner_by_grundy(&vec![grundy; heaps])?),
            Err(Exit::Refuses(_)) if is_own && !can_split => {
                self.search(rules, heaps, question, wanted)
            }
            Err(exit) => Err(exit),
        }
    }

    fn search(
        &mut self,
        rules: &Rules,
        heaps: usize,
        question: Question,
        wanted: Wanted,
    ) -> Flow<Solution> {
        let game = self.game_in(rules, heaps, wanted)?;
        if game.moves().changes_the_number_of_heaps() && question != Question::Grundy {
            return Err(self.stopped_by(Obstacle::NumberOfHeapsChanges));
        }
        let search = self.prover().search(&game, question, &mut || match self.game_in(
            rules,
            heaps,
            Wanted::Fibonacci,
        ) {
            Err(Exit::Stopped) => Err(proof::Error::Game(crate::game::Error::Stopped)),
            game => Ok(game.ok()),
        })?;
        self.found(search)
    }

    fn found(&mut self, search: Search) -> Flow<Solution> {
        match search {
            Search::Solved(solution) => Ok(solution),
            Search::NoPattern(reach) => Err(self.stopped_by(Obstacle::NoPattern(reach))),
        }
    }
}
