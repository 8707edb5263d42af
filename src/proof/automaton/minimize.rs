//! Moore's algorithm: split classes of states until no row tells two of a class apart.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Automaton;
use crate::proof::Result;
use crate::proof::budget::Budget;

impl Automaton {
    /// Every state must be reachable.
    pub(super) fn minimized(self, budget: &Budget) -> Result<Self> {
        let (states, letters) = (self.accepts.len(), self.letters());
        let mut classes: Vec<u32> =
            self.accepts.iter().map(|&accepts| u32::from(accepts != self.accepts[0])).collect();
        let mut count = 2;
        let mut rows = vec![0; self.next.len()];
        loop {
            budget.spend(rows.len() + 8 * states)?;
            rows.iter_mut()
                .zip(&self.next)
                .for_each(|(class, &next)| *class = classes[next as usize]);
            let mut numbers =
                FxHashMap::with_capacity_and_hasher(states.min(4 * count), FxBuildHasher);
            let mut first_members = Vec::new();
            for (state, row) in rows.chunks_exact(letters).enumerate() {
                classes[state] = *numbers.entry((classes[state], row)).or_insert_with(|| {
                    first_members.push(state);
                    first_members.len() as u32 - 1
                });
            }
            if first_members.len() == states {
                return Ok(self);
            }
            if first_members.len() == count {
                let row = |&state: &usize| {
                    self.row(state as u32).iter().map(|&next| classes[next as usize])
                };
                let next = first_members.iter().flat_map(row).collect();
                let accepts = first_members.iter().map(|&state| self.accepts[state]).collect();
                return Ok(Self { next, accepts, ..self });
            }
            count = first_members.len();
        }
    }
}
