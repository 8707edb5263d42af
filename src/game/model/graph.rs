//! Search through whatever positions the moves lead to. Each is looked at once, and remembered.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Context, Error, Position, Result, Visit};

/// The most new positions in one search.
pub(in crate::game) const MAX_POSITIONS: u64 = 10_000_000;
/// Beyond this many, the moves of a solved position are dropped, so memory follows the positions.
const KEPT_MOVES: usize = 4 << 20;
/// Marks an entry of `moves` whose move goes on with the next entry: a heap that has split.
const GOES_ON: u32 = 1 << 31;
const SMALL_HEAP: u64 = 1 << 18;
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
    index: HashTable<u32>,
    /// The node of each single heap below [`SMALL_HEAP`], which is quicker to find here than in `index`.
    of_one_heap: Vec<Option<u32>>,
    /// The heaps of all the nodes, end to end.
    heaps: Vec<u64>,
    moves: Vec<u32>,
}

struct Node {
    heaps_end: u32,
    /// The Grundy number, and then the flags.
    value: u32,
    moves: Option<Range<u32>>,
}

/// Shows the visitor each move from these heaps.
pub(in crate::game) type List<'a> = dyn Fn(&[u64], &mut Visit<'_>) -> Result<bool> + 'a;

/// Where the moves come from.
pub(in crate::game) struct Source<'a> {
    pub(in crate::game) list: &'a List<'a>,
    /// Whether each heap that a move leaves is a node of its own.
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

/// Positions that differ by a few stones in the last heap are met together, so they lie together in the
/// table, which spares a large search many trips to main memory. The table takes a place from a
/// hash's lowest bits, and tells neighbours apart by its highest.
fn hash_of(heaps: &[u64]) -> u64 {
    let (last, others) = heaps.split_last().unwrap_or((&0, &[]));
    let (block, within) = (FxBuildHasher.hash_one((others, last / 8)), last % 8);
    block ^ within ^ (within << 61)
}

impl Graph {
    fn heaps(&self, node: u32) -> &[u64] {
        heaps_of(&self.nodes, &self.heaps, node)
    }

    #[inline]
    fn node(&mut self, wanted: &[u64]) -> Result<u32> {
        let &[heap @ ..SMALL_HEAP] = wanted else { return self.indexed_node(wanted) };
        let heap = heap as usize;
        if let Some(&Some(node)) = self.of_one_heap.get(heap) {
            return Ok(node);
        }
        let node = self.indexed_node(wanted)?;
        self.of_one_heap.resize(self.of_one_heap.len().max(heap + 1), None);
        self.of_one_heap[heap] = Some(node);
        Ok(node)
    }

    fn indexed_node(&mut self, wanted: &[u64]) -> Result<u32> {
        let Self { nodes, index, heaps, moves, .. } = self;
        let hash = hash_of(wanted);
        if let Some(&node) = index.find(hash, |&node| heaps_of(nodes, heaps, node) == wanted) {
            return Ok(node);
        }
        if nodes.len() + heaps.len() + moves.len() >= 1 << 30 {
            return Err(Error::SearchTooLarge { limit: MAX_POSITIONS });
        }
        heaps.extend(wanted);
        nodes.push(Node { heaps_end: heaps.len() as u32, value: UNSOLVED, moves: None });
        let node = nodes.len() as u32 - 1;
        index.insert_unique(hash, node, |&node| hash_of(heaps_of(nodes, heaps, node)));
        Ok(node)
    }

    /// Where the moves of `node` stand in `self.moves`.
    fn listed(&mut self, node: u32, source: &Source<'_>) -> Result<Range<u32>> {
        if let Some(moves) = &self.nodes[node as usize].moves {
            return Ok(moves.clone());
        }
        let (start, heaps) = (self.moves.len() as u32, self.heaps(node).to_vec());
        (source.list)(&heaps, &mut |next| {
            let apart = if source.is_by_heap { next.len().saturating_sub(1) } else { 0 };
            let (others, last) = next.split_at(apart);
            for &part in others {
                let part = self.node(&[part])?;
                self.moves.push(part | GOES_ON);
            }
            let last = self.node(last)?;
            self.moves.push(last);
            Ok(false)
        })?;
        Ok(self.nodes[node as usize].moves.insert(start..self.moves.len() as u32).clone())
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
        for (node, _) in path {
            self.nodes[node as usize].value = UNSOLVED;
        }
        if matches!(result, Err(Error::SearchTooLarge { .. })) {
            *self = Self::default();
        }
        result?;
        let value = self.nodes[root as usize].value;
        Ok(Solution {
            grundy: (value >> FLAGS).into(),
            is_losing_in_misere: value & LOSES_IN_MISERE != 0,
            may_split: value & MAY_SPLIT != 0,
        })
    }

    /// Depth first. `path` holds each open node, and those of its moves that are still to be seen.
    fn walk(
        &mut self,
        root: u32,
        path: &mut Vec<(u32, Range<u32>)>,
        source: &Source<'_>,
        context: &dyn Context,
    ) -> Result<()> {
        let limit = self.nodes.len() + MAX_POSITIONS as usize;
        let mut next = Some(root);
        loop {
            match next.map(|node| (node, self.nodes[node as usize].value)) {
                Some((node, OPEN)) => return Err(self.circle(node, path)),
                Some((node, UNSOLVED)) => {
                    let moves = self.listed(node, source)?;
                    context.work(16 + moves.len() as u64)?;
                    if self.nodes.len() > limit {
                        return Err(Error::SearchTooLarge { limit: MAX_POSITIONS });
                    }
                    self.nodes[node as usize].value = OPEN;
                    path.push((node, moves));
                }
                _ => {}
            }
            let Some((node, moves)) = path.last_mut() else { return Ok(()) };
            next = moves.next().map(|entry| self.moves[entry as usize] & !GOES_ON);
            if next.is_none() {
                self.finish(*node);
                path.pop();
            }
        }
    }

    /// Every move of `node` has been solved.
    fn finish(&mut self, node: u32) {
        let range = self.nodes[node as usize].moves.clone().unwrap_or_default();
        let mut is_option = vec![false; range.len() + 1];
        let mut is_losing_in_misere = !range.is_empty();
        let entries = &self.moves[range.start as usize..range.end as usize];
        let mut may_split =
            self.heaps(node).len() != 1 || entries.iter().any(|entry| entry & GOES_ON != 0);
        for parts in self.each(&range) {
            let value = parts.fold(0, |sum, part| sum ^ self.nodes[part as usize].value);
            if let Some(seen) = is_option.get_mut(value as usize >> FLAGS) {
                *seen = true;
            }
            is_losing_in_misere &= value & LOSES_IN_MISERE == 0;
            may_split |= value & MAY_SPLIT != 0;
        }
        let grundy = is_option.iter().take_while(|&&is_option| is_option).count() as u32;
        let node = &mut self.nodes[node as usize];
        node.value = (grundy << FLAGS)
            | (u32::from(may_split) * MAY_SPLIT)
            | (u32::from(is_losing_in_misere) * LOSES_IN_MISERE);
        if range.start as usize >= KEPT_MOVES && range.end as usize == self.moves.len() {
            self.moves.truncate(range.start as usize);
            node.moves = None;
        }
    }

    fn circle(&self, node: u32, path: &[(u32, Range<u32>)]) -> Error {
        let nodes = path.iter().map(|(node, _)| *node).skip_while(|&other| other != node);
        let length = nodes.clone().count();
        let shown = nodes.take(12).filter_map(|node| Position::new(self.heaps(node)).ok());
        Error::Circle { start: shown.collect(), length }
    }
}
