//! Solves a game from its rules, and remembers how that went.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Loops, Proving};
use crate::game::Rules;
use crate::proof::{
    self, Digits, Ending, FIRST_MODULUS, Folded, Game, Limit, MoveSets, Number, Prover, Question,
    Reading, Search, Solution, Suggestion, Winner,
};
use crate::pure::{Culprit, Exit, Flow, Machine, Reason};

/// The steps for reading the rules, for reading them again turn by turn, and for putting a solution
/// together from another.
const READING_STEPS: u64 = 100_000_000;
const UNROLLING_STEPS: u64 = 10_000_000;
const COMBINING_STEPS: u64 = 200_000_000;
/// The steps for one reading in doubt, and for a rough one if those are too few.
const DOUBTING_STEPS: u64 = 50_000_000;
const ROUGH_STEPS: u64 = 120_000_000;
/// With more heaps, no table is large enough to show a pattern.
const MAX_HEAPS: usize = 8;

/// The step at which solving a game failed.
#[derive(Debug)]
pub(crate) enum Obstacle {
    Reading,
    /// The rules were read in doubt, and no answer holds whatever the doubtful moves are.
    Doubt,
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
    /// Of rules that cannot be read exactly, by the modulus of the reading too.
    games_in_doubt: Memo<(usize, Wanted, i128), Rc<Game>>,
    /// By the number of heaps, and whether the play is misère.
    folded: Memo<(usize, bool), Option<Rc<Folded>>>,
    grundy_ones: Memo<(usize, Wanted), Solution>,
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
            || self.folded.borrow().iter().any(|(_, folded)| matches!(folded, Ok(Some(_))))
    }
}

impl Wanted {
    fn of(digits: Digits) -> Self {
        if digits == Digits::Fibonacci { Self::Fibonacci } else { Self::Any }
    }

    fn first_digits(self) -> Digits {
        match self {
            Self::Any => Digits::Binary,
            Self::Fibonacci => Digits::Fibonacci,
        }
    }
}

impl Machine<'_, Number> {
    /// The moves of the game with so many heaps, which is proved to end. Some may be doubtful, and then
    /// the latest reading has the fewest doubts.
    pub(crate) fn game(&mut self, rules: &Rules, heaps: usize, digits: Digits) -> Flow<Rc<Game>> {
        let (wanted, theory) = (Wanted::of(digits), rules.theory::<Theory>());
        let first = self.best_reading(rules, heaps, wanted)?;
        let readings = theory.games_in_doubt.borrow();
        let alike = readings.iter().filter(|(key, _)| (key.0, key.1) == (heaps, wanted));
        let latest = alike.filter_map(|(_, game)| game.as_ref().ok()).next_back();
        Ok(latest.filter(|_| !first.moves().is_exact()).cloned().unwrap_or(first))
    }

    /// The same, exactly and in the digits of this proof, unless heaps split.
    pub(crate) fn game_of_fixed_heaps(&mut self, rules: &Rules, heaps: usize) -> Flow<Rc<Game>> {
        let game = self.game_in(rules, heaps, Wanted::of(self.state.prover.digits()))?;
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

    pub(crate) fn winner(&mut self, rules: &Rules, heaps: usize) -> Flow<Winner> {
        let question = Question::Winner { is_misere: rules.is_misere() };
        Ok(match self.folded(rules, heaps)? {
            Some(folded) => Winner::Folded(folded),
            None => Winner::Set(self.solution(rules, heaps, question)?),
        })
    }

    /// Who wins, if a number in the position sets the period. Such a game has no [`Solution`].
    pub(super) fn folded(&mut self, rules: &Rules, heaps: usize) -> Flow<Option<Rc<Folded>>> {
        if rules.kind().own().is_none() || rules.most_heaps() == 1 {
            return Ok(None);
        }
        let is_misere = rules.is_misere();
        self.remembering(&rules.theory::<Theory>().folded, (heaps, is_misere), |machine| {
            match machine.game_in(rules, heaps, Wanted::Any) {
                Ok(game) => Ok(machine.prover().folded(&game, is_misere)?.map(Rc::new)),
                Err(Exit::Refuses(_)) => Ok(None),
                Err(exit) => Err(exit),
            }
        })
    }

    /// A solution in the digits of this proof, if that can be had.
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

    /// The positions whose Grundy number is 1. They are those that lose once the losing ones are taken
    /// out of the game.
    pub(super) fn grundy_ones(&mut self, rules: &Rules, heaps: usize) -> Flow<Solution> {
        let question = Question::Winner { is_misere: false };
        let zeros = self.usable_solution(rules, heaps, question)?;
        let wanted = Wanted::of(zeros.digits());
        self.remembering(&rules.theory::<Theory>().grundy_ones, (heaps, wanted), |machine| {
            let game = machine.game_of_fixed_heaps(rules, heaps)?;
            let prover = machine.state.prover.another(zeros.digits(), COMBINING_STEPS);
            let rest = prover.game_without(&game, &zeros)?;
            machine.found(prover.search(&rest, question, &mut || Ok(None))?)
        })
    }

    /// Takes a set of positions as the answer to who wins, if it can be proved to be that.
    pub(crate) fn adopt(&mut self, suggestion: Suggestion) -> Flow<bool> {
        let (rules, heaps) = (suggestion.rules.clone(), suggestion.heaps);
        let question = Question::Winner { is_misere: rules.is_misere() };
        let game = self.game_of_fixed_heaps(&rules, heaps)?;
        let Some(solution) = self.prover().certified_suggestion(suggestion, &game, question)?
        else {
            return Ok(false);
        };
        // The first entry for a key is the one that counts.
        let solutions = &rules.theory::<Theory>().solutions;
        solutions.borrow_mut().insert(0, ((heaps, question, Wanted::Any), Ok(solution)));
        Ok(true)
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

    pub(super) fn obstacle(&self) -> Option<&Obstacle> {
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

    /// The exact game, or else the game in doubt. If there is neither, the obstacle is that to the first.
    fn best_reading(&mut self, rules: &Rules, heaps: usize, wanted: Wanted) -> Flow<Rc<Game>> {
        match self.game_in(rules, heaps, wanted) {
            Err(Exit::Refuses(_)) if matches!(self.obstacle(), Some(Obstacle::Reading)) => {
                match self.game_in_doubt(rules, heaps, wanted, FIRST_MODULUS) {
                    Err(Exit::Refuses(_)) => self.game_in(rules, heaps, wanted),
                    game => game,
                }
            }
            game => game,
        }
    }

    fn game_in_doubt(
        &mut self,
        rules: &Rules,
        heaps: usize,
        wanted: Wanted,
        modulus: i128,
    ) -> Flow<Rc<Game>> {
        let memo = &rules.theory::<Theory>().games_in_doubt;
        self.remembering(memo, (heaps, wanted, modulus), |machine| {
            let mut read = |steps, is_rough| {
                let prover = machine.state.prover.another(wanted.first_digits(), steps);
                prover.allow_doubt(modulus);
                let mut read = || machine.move_sets(rules, heaps, &prover, Loops::Long);
                if is_rough { prover.roughly(read) } else { read() }
            };
            let moves = match read(DOUBTING_STEPS, false) {
                Err(Exit::Refuses(Reason::Limit(Limit::Size))) => read(ROUGH_STEPS, true)?,
                moves => moves?,
            };
            let prover = machine.state.prover.another(wanted.first_digits(), READING_STEPS);
            let moves = machine.settled(&moves, rules, prover.digits())?.unwrap_or(moves);
            machine.proved_to_end(moves, rules, heaps, &prover)
        })
    }

    /// The exact moves of a game that has only a few positions in doubt.
    fn settled(
        &mut self,
        moves: &MoveSets,
        rules: &Rules,
        digits: Digits,
    ) -> Flow<Option<MoveSets>> {
        let prover = self.state.prover.another(digits, READING_STEPS);
        let mut reader = Machine::new(self.library, Proving::new(&prover, Loops::None), true);
        match moves.settled(&prover, |heaps| reader.listed(rules, heaps)) {
            Err(Exit::Refuses(_)) => Ok(None),
            settled => settled,
        }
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
        self.proved_to_end(moves, rules, heaps, prover)
    }

    fn proved_to_end(
        &mut self,
        moves: MoveSets,
        rules: &Rules,
        heaps: usize,
        prover: &Prover,
    ) -> Flow<Rc<Game>> {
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
        let reading = MoveSets::read(prover, heaps, |heaps| reader.listed(rules, heaps))?;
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
            is_own && self.best_reading(rules, 1, wanted)?.moves().changes_the_number_of_heaps();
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
        let game = self.best_reading(rules, heaps, wanted)?;
        if game.moves().changes_the_number_of_heaps() && question != Question::Grundy {
            return Err(self.stopped_by(Obstacle::NumberOfHeapsChanges));
        }
        if question == Question::Grundy
            && let Some(solution) =
                self.state.prover.another(game.digits(), COMBINING_STEPS).grundy_as_octal(&game)?
        {
            return Ok(solution);
        }
        if !game.moves().is_exact() {
            return match self.search_in_doubt(rules, heaps, &game, question, wanted) {
                Ok(Some(solution)) => Ok(solution),
                Err(Exit::Stopped) => Err(Exit::Stopped),
                // A doubtful move may be no real one, so only the exact reading can say where it is stuck.
                Ok(None) | Err(_) => {
                    let failure = self.game_in(rules, heaps, wanted).and(Err(Limit::Rules.into()));
                    self.culprit.get_or_insert_default().obstacle = Some(Rc::new(Obstacle::Doubt));
                    failure
                }
            };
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

    /// A second reading, that keeps track of the remainders which the answer goes by, has fewer doubts.
    fn search_in_doubt(
        &mut self,
        rules: &Rules,
        heaps: usize,
        game: &Game,
        question: Question,
        wanted: Wanted,
    ) -> Flow<Option<Solution>> {
        let prover = self.prover();
        let Some(candidate) = prover.candidate(game, question)? else { return Ok(None) };
        if let Some(solution) = prover.certified(&candidate, game, question)? {
            return Ok(Some(solution));
        }
        let sharper = self.game_in_doubt(rules, heaps, wanted, candidate.modulus)?;
        Ok(prover.certified(&candidate, &sharper, question)?)
    }

    fn found(&mut self, search: Search) -> Flow<Solution> {
        match search {
            Search::Solved(solution) => Ok(solution),
            Search::NoPattern(reach) => Err(self.stopped_by(Obstacle::NoPattern(reach))),
        }
    }
}
