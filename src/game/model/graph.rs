//! Search through whatever positions the moves lead to. Each is looked at once, and remembered.

use std::mem;
use std::ops::Range;

use super::index::Index;
use super::{Context, Error, Listing, Position, Result};

/// The most new positions in one search.
pub(in crate::game) const MAX_POSITIONS: u64 = 10_000_000;
/// Beyond this many, the moves of a solved position are dropped, so memory follows the positions.
const KEPT_MOVES: usize = 1 << 18;
/// The positions on the way to the one in hand may hold so many more. Then they let go of them, and
/// list them again when their turn comes.
const OPEN_MOVES: usize = 4 << 20;
/// Marks an entry of `moves` whose move goes on with the next entry: a heap that has split.
const GOES_ON: u32 = 1 << 31;
/// The bits of a node's value below its Grundy number.
const LOSES_IN_MISERE: u32 = 1;
const MAY_SPLIT: u32 = 2;
const FLAGS: u32 = 2;
const UNSOLVED: u32 = u32::MAX;
/// The position is on the way to the one that is being solved.
const OPEN: u32 = u32::MAX - 1;

#[derive(Default)]
pub(in crate::game) struct Graph {
    nodes: Vec<Node>,
    /// For each node, its Grundy number and then the flags. A search reads these in no order, so they lie
    /// close together.
    values: Vec<u32>,
    /// For each node, the count of `listings` when it was last among the moves.
    listed_in: Vec<u32>,
    listings: u32,
    index: Index,
    /// The heaps of all the nodes, end to end.
    heaps: Vec<u64>,
    moves: Vec<u32>,
    has_a_split: bool,
}

struct Node {
    heaps_end: u32,
    moves: Option<Range<u32>>,
}

/// A position on the way to the one in hand.
struct Open {
    node: u32,
    /// How many entries of its moves have been seen to.
    seen: u32,
}

/// The moves from these heaps.
pub(in crate::game) type List<'a> = dyn Fn(&[u64]) -> Result<Listing> + 'a;

/// Where the moves come from.
pub(in crate::game) struct Source<'a> {
    pub(in crate::game) list: &'a List<'a>,
    /// Whether each heap that a move leaves is a node of its own. If not, a move that comes twice counts once.
    pub(in crate::game) is_by_heap: bool,
}

#[derive(Clone, Copy)]
pub(in crate::game) struct Solution {
    pub(in crate::game) grundy: u64,
    /// It means nothing when the nodes are single heaps.
    is_losing_in_misere: bool,
    /// Whether some later move leaves anything but one heap.
    pub(in crate::game) may_split: bool,
}

impl Solution {
    pub(in crate::game) fn is_losing(self, is_misere: bool) -> bool {
        if is_misere { self.is_losing_in_misere } else { self.grundy == 0 }
    }
}

fn heaps_of<'a>(nodes: &[Node], heaps: &'a [u64], node: u32) -> &'a [u64] {
    let start = node.checked_sub(1).map_or(0, |before| nodes[before as usize].heaps_end);
    &heaps[start as usize..nodes[node as usize].heaps_end as usize]
}

impl Graph {
    fn heaps(&self, node: u32) -> &[u64] {
        heaps_of(&self.nodes, &self.heaps, node)
    }

    #[inline(always)]
    fn node(&mut self, wanted: &[u64]) -> Result<u32> {
        match self.index.find(wanted, |node| self.heaps(node) == wanted) {
            Some(node) => Ok(node),
            None => self.new_node(wanted),
        }
    }

    #[inline(never)]
    fn new_node(&mut self, heaps: &[u64]) -> Result<u32> {
        if self.nodes.len() + self.heaps.len() + self.moves.len() >= 1 << 30 {
            return Err(Error::SearchTooLarge { limit: MAX_POSITIONS });
        }
        let node = self.nodes.len() as u32;
        self.heaps.extend(heaps);
        self.nodes.push(Node { heaps_end: self.heaps.len() as u32, moves: None });
        self.values.push(UNSOLVED);
        self.listed_in.push(0);
        self.index.add(heaps, node);
        Ok(node)
    }

    /// Where the moves of `node` stand in `self.moves`.
    fn listed(&mut self, node: u32, source: &Source<'_>) -> Result<Range<u32>> {
        if let Some(moves) = &self.nodes[node as usize].moves {
            return Ok(moves.clone());
        }
        let (start, heaps) = (self.moves.len() as u32, self.heaps(node).to_vec());
        self.listings = self.listings.wrapping_add(1).max(1);
        for next in (source.list)(&heaps)?.iter() {
            if source.is_by_heap && next.len() > 1 {
                self.add_a_split(next)?;
                continue;
            }
            let last = self.node(next)?;
            let is_new = |listed_in| mem::replace(listed_in, self.listings) != self.listings;
            if source.is_by_heap || is_new(&mut self.listed_in[last as usize]) {
                self.moves.push(last);
            }
        }
        Ok(self.nodes[node as usize].moves.insert(start..self.moves.len() as u32).clone())
    }

    #[inline(never)]
    fn add_a_split(&mut self, parts: &[u64]) -> Result<()> {
        self.has_a_split = true;
        for (count, &part) in (1..).zip(parts) {
            let node = self.node(&[part])?;
            self.moves.push(if count < parts.len() { node | GOES_ON } else { node });
        }
        Ok(())
    }

    /// Each move in `range`, as its nodes.
    fn each(&self, range: &Range<u32>) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let entries = &self.moves[range.start as usize..range.end as usize];
        let moves = entries.split_inclusive(|entry| entry & GOES_ON == 0);
        moves.map(|parts| parts.iter().map(|part| part & !GOES_ON))
    }

    pub(in crate::game) fn moves(
        &mut self,
        heaps: &[u64],
        source: &Source<'_>,
    ) -> Result<Vec<Vec<u64>>> {
        let node = self.node(heaps)?;
        let range = self.listed(node, source)?;
        Ok(self
            .each(&range)
            .map(|parts| parts.flat_map(|n| self.heaps(n)).copied().collect())
            .collect())
    }

    pub(in crate::game) fn solve(
        &mut self,
        heaps: &[u64],
        source: &Source<'_>,
        context: &dyn Context,
    ) -> Result<Solution> {
        let root = self.node(heaps)?;
        let mut path = Vec::new();
        let result = self.walk(root, &mut path, source, context);
        for Open { node, .. } in path {
            self.values[node as usize] = UNSOLVED;
        }
        if matches!(result, Err(Error::SearchTooLarge { .. })) {
            *self = Self::default();
        }
        result?;
        let value = self.values[root as usize];
        Ok(Solution {
            grundy: (value >> FLAGS).into(),
            is_losing_in_misere: value & LOSES_IN_MISERE != 0,
            may_split: value & MAY_SPLIT != 0,
        })
    }

    /// Depth first.
    fn walk(
        &mut self,
        root: u32,
        path: &mut Vec<Open>,
        source: &Source<'_>,
        context: &dyn Context,
    ) -> Result<()> {
        let limit = self.nodes.len() + MAX_POSITIONS as usize;
        // Whatever is listed from here on belongs to the path.
        let floor = self.moves.len().max(KEPT_MOVES);
        let mut next = Some(root);
        loop {
            match next.map(|node| (node, self.values[node as usize])) {
                Some((node, OPEN)) => return Err(self.circle(node, path)),
                Some((node, UNSOLVED)) => {
                    self.let_go_of_moves(path, floor);
                    let moves = self.listed(node, source)?;
                    context.work(16 + moves.len() as u64)?;
                    if self.nodes.len() > limit {
                        return Err(Error::SearchTooLarge { limit: MAX_POSITIONS });
                    }
                    self.values[node as usize] = OPEN;
                    path.push(Open { node, seen: 0 });
                }
                _ => {}
            }
            let Some(open) = path.last_mut() else { return Ok(()) };
            let moves = self.listed(open.node, source)?;
            next = self.next_unsolved(&moves, &mut open.seen);
            if next.is_none() {
                self.finish(open.node);
                path.pop();
            }
        }
    }

    /// It begins at the end of the list that leaves fewer stones, which keeps the path short.
    fn next_unsolved(&self, moves: &Range<u32>, seen: &mut u32) -> Option<u32> {
        let entries = &self.moves[moves.start as usize..moves.end as usize];
        let stones = |entry: &u32| {
            self.heaps(entry & !GOES_ON).iter().fold(0, |sum: u64, &heap| sum.saturating_add(heap))
        };
        let is_backwards = stones(entries.last()?) < stones(entries.first()?);
        while (*seen as usize) < entries.len() {
            let place =
                if is_backwards { entries.len() - 1 - *seen as usize } else { *seen as usize };
            *seen += 1;
            let node = entries[place] & !GOES_ON;
            if self.values[node as usize] >= OPEN {
                return Some(node);
            }
        }
        None
    }

    /// If the path holds too many moves above `floor`, not counting those of its lowest position there.
    fn let_go_of_moves(&mut self, path: &[Open], floor: usize) {
        if self.moves.len() <= floor + OPEN_MOVES {
            return;
        }
        let held = |open: &Open| self.nodes[open.node as usize].moves.clone();
        let listed = path.iter().rev().map_while(|open| Some((open.node, held(open)?)));
        let above: Vec<_> = listed.take_while(|(_, moves)| moves.start as usize >= floor).collect();
        let Some((_, lowest)) = above.last().cloned() else { return };
        if self.moves.len() - lowest.end as usize > OPEN_MOVES {
            for (node, _) in above {
                self.nodes[node as usize].moves = None;
            }
            self.moves.truncate(lowest.start as usize);
        }
    }

    /// Every move of `node` has been solved.
    fn finish(&mut self, node: u32) {
        let range = self.nodes[node as usize].moves.clone().unwrap_or_default();
        let mut is_option = vec![false; range.len() + 1];
        let mut is_losing_in_misere = !range.is_empty();
        let mut may_split = self.heaps(node).len() != 1;
        let mut value = 0;
        for entry in &self.moves[range.start as usize..range.end as usize] {
            value ^= self.values[(entry & !GOES_ON) as usize];
            if entry & GOES_ON != 0 {
                may_split = true;
                continue;
            }
            if let Some(seen) = is_option.get_mut(value as usize >> FLAGS) {
                *seen = true;
            }
            is_losing_in_misere &= value & LOSES_IN_MISERE == 0;
            may_split |= value & MAY_SPLIT != 0;
            value = 0;
        }
        let grundy = is_option.iter().take_while(|&&is_option| is_option).count() as u32;
        self.values[node as usize] = (grundy << FLAGS)
            | (u32::from(may_split) * MAY_SPLIT)
            | (u32::from(is_losing_in_misere) * LOSES_IN_MISERE);
        if range.start as usize >= KEPT_MOVES && range.end as usize == self.moves.len() {
            self.moves.truncate(range.start as usize);
            self.nodes[node as usize].moves = None;
        }
    }

    fn circle(&self, node: u32, path: &[Open]) -> Error {
        let nodes = path.iter().map(|open| open.node).skip_while(|&other| other != node);
        let length = nodes.clone().count();
        let shown = nodes.take(12).filter_map(|node| Position::new(self.heaps(node)).ok());
        Error::Circle { start: shown.collect(), length, may_split: self.has_a_split }
    }
}
