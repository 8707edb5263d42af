//! Which graph a game is searched in, and whether it would fit.

use std::cell::RefCell;

use super::graph::{Graph, List, MAX_POSITIONS, Solution, Source};
use crate::game::rules::shape;
use crate::game::{Context, Error, Kind, Result, Rules};

/// The most moves that a search of built-in rules may have to follow.
const MAX_STEPS: f64 = 1e8;

/// A student's rules may search while they are being asked, so no borrow is held meanwhile.
fn borrowing<T>(graph: &RefCell<Graph>, work: impl FnOnce(&mut Graph) -> T) -> T {
    let mut taken = graph.take();
    let result = work(&mut taken);
    graph.replace(taken);
    result
}

impl Rules {
    fn in_own_graph<T>(&self, work: impl FnOnce(&mut Graph, &Source<'_>) -> T) -> T {
        let is_by_heap = !self.minds_order();
        let list: &List<'_> = &|heaps, visit| match self.kind() {
            Kind::OwnHeap(_) if heaps == [0] => Ok(false),
            Kind::Own(own) | Kind::OwnHeap(own) => {
                own.0(heaps)?.iter().try_fold(false, |_, next| visit(next))
            }
            _ => Ok(false),
        };
        let source = Source { list, is_by_heap };
        self.remembering(|memory| borrowing(&memory.own, |graph| work(graph, &source)))
    }

    /// What a student's rules say of a position, or of one heap. They are asked only once, and the
    /// work that is counted is the same whether they were asked now or before.
    pub(in crate::game) fn own_moves(
        &self,
        heaps: &[u64],
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>> {
        let moves = self.in_own_graph(|graph, source| graph.moves(heaps, source))?;
        context.work(16 + moves.iter().map(|next| next.len() as u64).sum::<u64>())?;
        Ok(moves)
    }

    pub(in crate::game) fn solve_own(
        &self,
        heaps: &[u64],
        context: &dyn Context,
    ) -> Result<Solution> {
        self.in_own_graph(|graph, source| graph.solve(heaps, source, context))
    }

    /// Searches whole positions, of rules that do not mind order.
    pub(in crate::game) fn solve_shape(
        &self,
        heaps: &[u64],
        context: &dyn Context,
    ) -> Result<Solution> {
        let start = shape(heaps);
        if let Kind::OwnHeap(_) = self.kind() {
            // A circle is easiest to read in a single heap.
            self.position(heaps)?.require_an_end(context)?;
        } else {
            let (positions, moves) = (self.most_shapes(&start), self.move_count(&start, context)?);
            if positions > MAX_POSITIONS as f64 || positions * moves as f64 > MAX_STEPS {
                let limit = MAX_POSITIONS.min((MAX_STEPS / moves as f64) as u64);
                return Err(Error::SearchTooLarge { limit });
            }
        }
        let list: &List<'_> = &|heaps, visit| {
            let mut shape = Vec::new();
            self.any_move(heaps, u64::MAX, context, &mut |next| {
                shape.clear();
                shape.extend(next.iter().filter(|&&heap| heap > 0));
                shape.sort_unstable();
                visit(&shape)
            })
        };
        let source = Source { list, is_by_heap: false };
        self.remembering(|memory| {
            borrowing(&memory.shapes, |graph| graph.solve(&start, &source, context))
        })
    }

    /// No more shapes than this can be reached from `heaps`.
    fn most_shapes(&self, heaps: &[u64]) -> f64 {
        let digits = self.kind().digits();
        let Some(&(take, _)) = digits.iter().find(|(_, digit)| digit & 4 != 0) else {
            return heaps.iter().map(|&heap| heap as f64 + 1.0).product();
        };
        // Each further heap has cost at least `take` stones, so the shapes are partitions.
        let total = heaps.iter().fold(0, |sum: u64, heap| sum.saturating_add(heap + take));
        if total > 10_000 {
            return f64::INFINITY;
        }
        let mut partitions = vec![0.0; total as usize + 1];
        partitions[0] = 1.0;
        for part in (1..=heaps.last().map_or(0, |heap| *heap)).map(|heap| (heap + take) as usize) {
            (part..partitions.len()).for_each(|sum| partitions[sum] += partitions[sum - part]);
        }
        partitions.iter().sum()
    }
}
