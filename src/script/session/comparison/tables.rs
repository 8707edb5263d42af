//! Every row of the tables that `solve` shows, against a search with real numbers.

use std::any::Any;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::{Cell, Session, session};
use crate::game::{Position, Unlimited, nim};
use crate::proof::{Argument, Change, Condition, HeapArgument, Move, Outcome, Reason, Reply};
use crate::script::sandbox::types;
use crate::view::Lang;
use crate::view::solution::Solved;
use crate::view::sums::SolvedSum;
use crate::view::verdict::Verdict;

/// For each number of heaps, the size below which every position is searched.
const SIDES: [u64; 4] = [130, 16, 8, 5];

fn verdict(session: &Session, name: &str) -> Rc<Verdict> {
    types::get(session.scope.get(name).unwrap()).unwrap()
}

/// Checks the tables of the verdict in this variable, and says how many rows were put to the test.
pub(super) fn check_rows(session: &Session, name: &str, rules: &str) -> usize {
    let Some(answer) = verdict(session, name).answer.clone() else { return 0 };
    let answer: &dyn Any = &*answer;
    if let Some(Solved { empty, argument, .. }) = answer.downcast_ref() {
        let search = Search { session, empty, rules };
        return search.positions().iter().map(|heaps| search.check(argument, heaps)).sum();
    }
    let Some(SolvedSum { empty, arguments, example, .. }) = answer.downcast_ref() else { return 0 };
    if let Some([(given, before), (handed, after)]) = example.as_ref().map(|example| &example.0) {
        assert!(given.is_move(handed, &Unlimited).unwrap(), "{rules}");
        assert_eq!(nim::is_losing(before, false), Ok(false), "{rules}");
        assert_eq!(nim::is_losing(after, false), Ok(true), "{rules}");
    }
    let heaps =
        if arguments.as_ref().is_some_and(|parts| parts.len() == 1) { &[0] } else { empty.heaps() };
    let empty = &empty.rules().normal().position(heaps).unwrap();
    let search = Search { session, empty, rules };
    arguments.iter().flatten().enumerate().map(|(heap, part)| search.check_heap(part, heap)).sum()
}

struct Search<'a> {
    session: &'a Session,
    empty: &'a Position,
    rules: &'a str,
}

/// The heaps, and then the remainder if the rows speak of one.
fn numbers(argument: &Argument, heaps: &[u64]) -> Vec<u64> {
    let remainder =
        argument.remainder.as_ref().map(|term| term.value(heaps).unwrap().cast_unsigned());
    heaps.iter().copied().chain(remainder).collect()
}

fn parts(heaps: &[u64]) -> Vec<u64> {
    let mut parts: Vec<u64> = heaps.iter().copied().filter(|&stones| stones > 0).collect();
    parts.sort_unstable();
    parts
}

/// The number that a player must choose for this move to leave these heaps.
fn choice(play: &Move, numbers: &[u64], after: &[u64]) -> Option<u64> {
    let heap = play.0.iter().position(|change| *change != Change::Keep)?;
    let is_right =
        |&chosen: &u64| play.made_from(&[numbers, &[chosen]].concat()).as_deref() == Some(after);
    [numbers[heap].abs_diff(after[heap]), after[heap]].into_iter().find(is_right)
}

impl Search<'_> {
    fn positions(&self) -> Vec<Vec<u64>> {
        let heaps = self.empty.heaps().len() as u32;
        // The calendar game has nothing to show before the 20th.
        let side = SIDES[heaps as usize - 1]
            * if heaps == 2 && self.empty.rules().has_valid() { 2 } else { 1 };
        let position =
            |index: u64| (0..heaps).map(|heap| index / side.pow(heap) % side).collect::<Vec<_>>();
        (0..side.pow(heaps)).map(position).filter(|heaps| self.exists(heaps)).collect()
    }

    fn exists(&self, heaps: &[u64]) -> bool {
        self.empty.rules().allows(heaps, &Unlimited).unwrap()
    }

    fn moves(&self, heaps: &[u64]) -> Vec<Vec<u64>> {
        let moves = self.empty.with_heaps(heaps).moves(&Unlimited).unwrap();
        moves.iter().map(|next| next.heaps().to_vec()).collect()
    }

    /// Where one heap splits, the order of the parts and any empty part make no difference.
    fn is_a_move(&self, heaps: &[u64], after: &[u64]) -> bool {
        let is_after = |next: &Vec<u64>| match heaps.len() {
            1 => parts(next) == parts(after),
            _ => next == after,
        };
        self.moves(heaps).iter().any(is_after)
    }

    fn is_a_form(&self, heaps: &[u64]) -> bool {
        self.session.runtime.searcher.is_losing(&self.empty.with_heaps(heaps), &Unlimited).unwrap()
    }

    fn form_below(&self, stones: u64) -> Option<u64> {
        (0..stones).rev().find(|&fewer| self.exists(&[fewer]) && self.is_a_form(&[fewer]))
    }

    fn check(&self, argument: &Argument, heaps: &[u64]) -> usize {
        let turned = |heaps: &[u64]| heaps.iter().rev().copied().collect::<Vec<_>>();
        let (moves, is_a_form, rules) = (self.moves(heaps), self.is_a_form(heaps), self.rules);
        let mut tested = 0;
        if let Some(replies) = &argument.replies {
            let mut rows = self.replies_at(argument, replies, heaps);
            if argument.is_mirrored {
                rows += self.replies_at(argument, replies, &turned(heaps));
            }
            assert_eq!(rows > 0, !is_a_form && !moves.is_empty(), "{rules}\nreplies at {heaps:?}");
            tested += rows;
        }
        for reason in argument.reasons.iter().flatten() {
            if reason.form.holds(&numbers(argument, heaps)) {
                assert!(
                    is_a_form && (reason.play.is_some() || moves.is_empty()),
                    "{rules}\n{heaps:?}"
                );
            }
            if let Some((_, Outcome::Lands(landing))) = &reason.play {
                assert!(
                    !(is_a_form && landing.holds(&numbers(argument, heaps))),
                    "{rules}\n{heaps:?}"
                );
            }
        }
        for after in moves.iter().filter(|_| is_a_form && argument.reasons.is_some()) {
            let rows_for = |before: &[u64], after: &[u64]| {
                let reasons = argument.reasons.iter().flatten();
                reasons.filter(|reason| self.explains(argument, reason, before, after)).count()
            };
            let mirrored =
                if argument.is_mirrored { rows_for(&turned(heaps), &turned(after)) } else { 0 };
            let rows = rows_for(heaps, after) + mirrored;
            assert!(rows > 0, "{rules}\nno row has {heaps:?} to {after:?}");
            tested += rows;
        }
        tested
    }

    /// How many of the rows apply here. Each must win.
    fn replies_at(&self, argument: &Argument, replies: &[Reply], heaps: &[u64]) -> usize {
        let (numbers, moves) = (numbers(argument, heaps), self.moves(heaps));
        let handed = |reply: &Reply| match &reply.play {
            Some(play) => reply.condition.holds(&numbers).then(|| play.made_from(&numbers)),
            None if self.is_a_form(heaps) || moves.is_empty() => None,
            None => Some(self.form_below(heaps[0]).map(|stones| vec![stones])),
        };
        let wins = |after: &Option<Vec<u64>>| {
            let wins = after
                .as_ref()
                .is_some_and(|after| self.is_a_move(heaps, after) && self.is_a_form(after));
            assert!(wins, "{}\nthe reply from {heaps:?} to {after:?}", self.rules);
        };
        replies.iter().filter_map(handed).inspect(wins).count()
    }

    /// Whether the row is about this move. If so, all that it says must be true.
    fn explains(
        &self,
        argument: &Argument,
        reason: &Reason,
        before: &[u64],
        after: &[u64],
    ) -> bool {
        let (old, new) = (numbers(argument, before), numbers(argument, after));
        let Some((play, outcome)) = reason.play.as_ref().filter(|_| reason.form.holds(&old)) else {
            return false;
        };
        let Some(chosen) = choice(play, &old, after) else { return false };
        let is_true = match outcome {
            Outcome::Lands(landing) => landing.holds(&new),
            Outcome::Unbalances { changed, kept } => {
                changed.value(&old) != changed.value(&new)
                    && kept.iter().all(|term| term.value(&old) == term.value(&new))
            }
            Outcome::FallsShort(next) => self.form_below(before[0]).is_none_or(|below| {
                next.value(&old) == Some(below.cast_signed())
                    && (below + 1..before[0]).contains(&after[0])
            }),
        };
        let is_as_said = reason.chosen.iter().all(|known: &Condition| known.holds(&[chosen]))
            && reason.at_least.iter().all(|least| least.value(&old) <= Some(chosen.cast_signed()))
            && reason.at_most.iter().all(|most| most.value(&old) >= Some(chosen.cast_signed()));
        assert!(is_true && is_as_said, "{}\nthe row for {before:?} to {after:?}", self.rules);
        true
    }

    /// The tables for one heap of a sum. The other heaps are left empty.
    fn check_heap(&self, part: &HeapArgument, heap: usize) -> usize {
        let with = |stones: u64| {
            let mut heaps = self.empty.heaps().to_vec();
            heaps[heap] = stones;
            heaps
        };
        // What each move leaves in place of the heap.
        let moves = |stones: u64| match self.empty.heaps().len() {
            1 => self.moves(&[stones]),
            _ => {
                let all = self.moves(&with(stones)).into_iter();
                let in_this_heap = all.filter(|next| *next == with(next[heap]));
                in_this_heap.map(|next| vec![next[heap]]).collect()
            }
        };
        let mut known = HashMap::new();
        let mut grundy = |heaps: &[u64]| grundy(heaps, &moves, &mut known);
        let mut tested = 0;
        for stones in 0..SIDES[0] {
            let (value, next) = (grundy(&[stones]), moves(stones));
            let place = format!("{}\nat {stones}", self.rules);
            let HeapArgument::Classes { classes, replies, .. } = part else {
                let left: BTreeSet<u64> = next.iter().map(|left| left.iter().sum()).collect();
                assert!(value as u64 == stones && left.into_iter().eq(0..stones), "{place}");
                tested += 1;
                continue;
            };
            let rows: Vec<_> = classes.iter().filter(|one| one.heaps.holds(&[stones])).collect();
            assert!(rows.len() == 1 && rows[0].grundy == value, "{place}");
            assert!(next.iter().all(|left| rows[0].reached.contains(&grundy(left))), "{place}");
            let Some(replies) = replies else { continue };
            let mut reached = BTreeSet::new();
            for (goal, reply) in replies.iter().filter(|(_, row)| row.condition.holds(&[stones])) {
                let left = reply.play.as_ref().and_then(|play| play.made_from(&[stones])).unwrap();
                assert!(next.iter().any(|next| parts(next) == parts(&left)), "{place}");
                assert_eq!(grundy(&left), *goal, "{place}");
                reached.insert(*goal);
                tested += 1;
            }
            assert!((0..value).all(|smaller| reached.contains(&smaller)), "{place}");
        }
        tested
    }
}

/// The Grundy number of some heaps, each of which has these moves.
fn grundy(
    heaps: &[u64],
    moves: &dyn Fn(u64) -> Vec<Vec<u64>>,
    known: &mut HashMap<u64, usize>,
) -> usize {
    heaps.iter().fold(0, |xor, &stones| {
        if !known.contains_key(&stones) {
            let values: Vec<usize> =
                moves(stones).iter().map(|left| grundy(left, moves, known)).collect();
            known.insert(stones, (0..=values.len()).find(|value| !values.contains(value)).unwrap());
        }
        xor ^ known[&stones]
    })
}

/// Asserts that the theorem is in words and that its rows are right. Says whether it has both tables.
fn has_both_tables(rules: &str, heaps: &str) -> bool {
    let mut session = session(&Rc::default(), &[]);
    session.run(&Cell::new(&format!("{rules} let v = solve(g, {heaps});"))).unwrap();
    let tested = check_rows(&session, "v", rules);
    let answer = verdict(&session, "v").answer.clone().unwrap();
    assert!(answer.formula().is_some(), "{rules}");
    for lang in [Lang::En, Lang::Ja] {
        let paper = answer.statement(lang).then(answer.evidence(lang)).without_code().to_string();
        assert!(
            !["%", "&&", "||", "==", " in ["].iter().any(|code| paper.contains(code)),
            "{paper}"
        );
    }
    let has_both = answer.reasons(Lang::En).is_some() && answer.replies(Lang::En).is_some();
    assert!(!has_both || tested > 0, "{rules}");
    has_both
}

/// The columns of each line.
fn cases(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().filter(|line| !line.starts_with("//")).map(|line| line.split('\t').collect())
}

#[test]
fn each_game_is_explained_as_well_as_its_line_says() {
    for case in cases(include_str!("../../../../tests/cases/explained.tsv")) {
        assert!(has_both_tables(case[3], case[1]) || case[2] == "words", "{}", case[0]);
    }
}

#[test]
fn most_invented_games_have_both_tables() {
    let invented = cases(include_str!("../../../../tests/cases/invented.tsv"));
    let (with, without): (Vec<_>, Vec<_>) = invented
        .filter(|case| case[2] == "proved")
        .partition(|case| has_both_tables(case[3], case[1]));
    assert!(with.len() >= 4 * without.len(), "{without:?}");
}
