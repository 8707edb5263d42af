//! Every formula and every search, against the definition of a losing position.

use std::collections::HashMap;

use super::order::SmallestFirst;
use super::period::Repetition;
use super::search::{self, Searcher};
use super::{Kind, Position, Rules, Unlimited};

fn games() -> Vec<(Rules, Vec<(usize, u64)>)> {
    let octal = |code| (Kind::octal(code).unwrap(), vec![(1, 18), (2, 8), (3, 4)]);
    let sizes = vec![(1, 40), (2, 17), (3, 7), (5, 2)];
    let kinds = [
        (Kind::Nim, vec![(1, 5), (2, 70), (3, 9), (5, 3)]),
        (Kind::AtMost(1), sizes.clone()),
        (Kind::AtMost(4), sizes.clone()),
        (Kind::Subtraction(vec![2, 3]), sizes.clone()),
        (Kind::Subtraction(vec![1, 3, 4]), sizes.clone()),
        (Kind::Subtraction(vec![2, 4, 7]), sizes),
        (Kind::Wythoff, vec![(2, 30)]),
        (Kind::Moore(2), vec![(1, 4), (3, 6), (4, 4), (6, 2)]),
        (Kind::Moore(3), vec![(2, 4), (5, 3)]),
        (
            Kind::SideBySide(
                [Kind::Nim, Kind::AtMost(2), Kind::Subtraction(vec![2, 3])]
                    .map(Rules::new)
                    .to_vec(),
            ),
            vec![(3, 8)],
        ),
        octal("0.77"),
        octal("0.137"),
        octal("4.21"),
        octal("0.12"),
    ];
    let both = |(kind, sizes): (Kind, Vec<_>)| {
        let rules = Rules::new(kind);
        [(rules.misere(), sizes.clone()), (rules, sizes)]
    };
    kinds.into_iter().flat_map(both).collect()
}

fn loses(position: &Position, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&loses) = known.get(position.heaps()) {
        return loses;
    }
    let moves = position.moves(&Unlimited).unwrap();
    let is_won_already = moves.is_empty() && position.rules().is_misere();
    let answer = !is_won_already && !moves.iter().any(|next| loses(next, known));
    known.insert(position.heaps().to_vec(), answer);
    answer
}

#[test]
fn formulas_and_searches_agree_with_the_definition() {
    let searcher = Searcher::default();
    for (game, (rules, sizes)) in games().into_iter().enumerate() {
        let known = &mut HashMap::new();
        for (heaps, max) in sizes {
            let mut losing = Vec::new();
            for tuple in SmallestFirst::new(heaps, max) {
                let p = rules.position(&tuple).unwrap();
                let expected = loses(&p, known);
                assert_eq!(p.is_losing(&Unlimited), Ok(expected), "game {game} at {p}");
                assert_eq!(searcher.is_losing(&p, &Unlimited), Ok(expected), "game {game} at {p}");
                if !rules.is_misere() {
                    assert_eq!(p.grundy(&Unlimited).unwrap() == 0, expected, "game {game} at {p}");
                }

                let moves = p.moves(&Unlimited).unwrap();
                let wins: Vec<_> = moves.iter().filter(|q| loses(q, known)).cloned().collect();
                assert_eq!(p.winning_moves(&Unlimited).unwrap(), wins, "game {game} at {p}");
                let good = if wins.is_empty() { &moves } else { &wins };
                let best = p.best_move(&Unlimited);
                assert!(best.map_or(moves.is_empty(), |q| good.contains(&q)), "game {game} at {p}");
                losing.extend(expected.then_some(tuple));
            }
            let empty = rules.empty(heaps).unwrap();
            assert_eq!(search::count_losing(&empty, max, &Unlimited), Ok(losing.len() as u64));
            if let Some(parts) = rules.parts() {
                let with_its_period = |part: Rules| match part.repetition(&Unlimited).unwrap() {
                    Repetition::Proved(period) => (part, Some(period)),
                    _ => (part, None),
                };
                let parts: Vec<_> = parts.into_iter().map(with_its_period).collect();
                let count = search::count_by_grundy(&empty, max, &parts, &Unlimited);
                assert_eq!(count, Ok(Some(losing.len() as u128)), "game {game}");
            }
            losing.retain(|tuple| rules.minds_order() || tuple.is_sorted());
            losing.sort();
            let listed = search::losing_positions(&empty, max, &Unlimited).unwrap();
            assert_eq!(listed.iter().map(Position::heaps).collect::<Vec<_>>(), losing);
        }
    }
}

#[test]
fn every_way_of_asking_for_moves_agrees_with_the_list() {
    for (game, (rules, _)) in games().into_iter().enumerate().step_by(2) {
        let heaps = rules.fixed_heaps().unwrap_or(3);
        let sizes = heaps..=rules.fixed_heaps().unwrap_or(4);
        let all: Vec<_> = sizes.flat_map(|heaps| SmallestFirst::new(heaps, 4)).collect();
        for tuple in SmallestFirst::new(heaps, 4) {
            let p = rules.position(&tuple).unwrap();
            let moves = p.moves(&Unlimited).unwrap();
            let count = p.move_count(&Unlimited).unwrap();
            let by_index: Vec<_> = (0..count).map(|i| p.nth_move(i, &Unlimited).unwrap()).collect();
            assert_eq!(by_index, moves, "game {game} at {p}");
            assert_eq!(p.is_over(&Unlimited), Ok(moves.is_empty()));
            for q in all.iter().map(|heaps| p.with_heaps(heaps)) {
                let is_alike = moves.iter().any(|m| rules.form(m.heaps()) == rules.form(q.heaps()));
                let is_move = p.is_move(&q, &Unlimited).unwrap();
                assert_eq!(p.is_move_in_any_order(&q, &Unlimited), Ok(is_alike), "{game} {p} {q}");
                let is_exact = rules.only_subtracts() || moves.contains(&q);
                let expected = if is_exact { moves.contains(&q) } else { is_move && is_alike };
                assert_eq!(is_move, expected, "game {game}: {p} to {q}");
            }
        }
    }
}

#[test]
fn the_sparse_method_and_each_period_agree_with_trying_every_split() {
    const HEAPS: usize = 1_500;
    let codes = (0..512).step_by(7).map(|code| format!("{}.{code:03o}", code % 2 * 4));
    for code in codes.chain(["0.6", "0.16", "0.104", "0.106", "0.45", "0.156"].map(String::from)) {
        let rules = Rules::new(Kind::octal(&code).unwrap());
        let mut expected = Vec::<u64>::new();
        for heap in 0..HEAPS as u64 {
            let mut is_option = vec![false; 4 * HEAPS];
            let visit = &mut |parts: &[u64]| {
                is_option[parts.iter().fold(0, |sum, &n| sum ^ expected[n as usize]) as usize] =
                    true;
                Ok(false)
            };
            rules.any_move(&[heap], u64::MAX, &Unlimited, visit).unwrap();
            expected.push(is_option.iter().position(|seen| !seen).unwrap() as u64);
            assert_eq!(
                rules.position(&[heap]).unwrap().grundy(&Unlimited).ok(),
                expected.last().copied(),
                "{code}"
            );
        }
        if rules.remembering(|memory| memory.values.borrow().as_ref()?.period).is_some() {
            let Ok(Repetition::Proved(period)) = rules.repetition(&Unlimited) else { panic!() };
            let (start, length) = (period.start as usize, period.length as usize);
            let repeats =
                |from, by| (from..HEAPS - by).all(|n: usize| expected[n] == expected[n + by]);
            assert!(repeats(start, length) && !(1..length).any(|by| repeats(start, by)), "{code}");
            assert!(start == 0 || !repeats(start - 1, length), "{code}");
        }
    }
}
