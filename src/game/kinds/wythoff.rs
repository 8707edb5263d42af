//! Wythoff's game, in exact integers. The losing pairs are (⌊nφ⌋, ⌊nφ⌋ + n).

use crate::game::{Error, Result};

/// ⌊n/φ⌋, which is the largest m with m² + mn ≤ n².
fn over_phi(n: u64) -> u64 {
    let fits = |m: u128| m * (m + u128::from(n)) <= u128::from(n).pow(2);
    (0..63).rev().fold(0, |m, bit| if fits((m | 1 << bit).into()) { m | 1 << bit } else { m })
}

/// The smaller heap of the losing pair with this difference.
fn lower(difference: u64) -> u64 {
    difference + over_phi(difference)
}

fn pair(heaps: &[u64]) -> Result<[u64; 2]> {
    heaps.try_into().map_err(|_| Error::NotTwoHeaps)
}

pub(in crate::game) fn is_losing(heaps: &[u64], is_misere: bool) -> Result<bool> {
    let [a, b] = pair(heaps)?;
    Ok(match (a.min(b), a.max(b)) {
        // Misère play differs only in the corner.
        corner @ (_, ..=2) if is_misere => matches!(corner, (0, 1) | (2, 2)),
        (small, large) => small == lower(large - small),
    })
}

/// Each row, column and diagonal has one losing pair at most, so there are three such moves at most.
pub(in crate::game) fn winning_moves(heaps: &[u64], is_misere: bool) -> Result<Vec<Vec<u64>>> {
    let [a, b] = pair(heaps)?;
    let (small, difference) = (a.min(b), a.abs_diff(b));
    let partners = |n: u64| [over_phi(n), n + over_phi(n) + 1];
    // For each way to move: the heap that shrinks, what it may shrink to, and the position then.
    type Line<'a> = (u64, &'a [u64], &'a dyn Fn(u64) -> [u64; 2]);
    let lines: [Line<'_>; 3] = [
        (a, &partners(b), &|left| [left, b]),
        (b, &partners(a), &|left| [a, left]),
        (small, &[lower(difference)], &|left| [a - small + left, b - small + left]),
    ];
    let mut wins = Vec::new();
    for (stones, sizes, after) in lines {
        let moves = sizes.iter().chain(&[0, 1, 2]).filter(|&&left| left < stones);
        let mut moves = moves.map(|&left| after(left).to_vec());
        wins.extend(moves.find(|next| is_losing(next, is_misere) == Ok(true)));
    }
    Ok(wins)
}
