//! A position: some heaps, and the rules that they are played by.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Context, Error, Look, MAX_STONES, Result, Rules};

/// The most heaps in one position.
pub(crate) const MAX_HEAPS: usize = 1_000;

/// Heaps of stones, such as `(1,2,3)`. Two positions are equal when their heaps are, in order.
#[derive(Clone, Debug)]
pub struct Position {
    heaps: Rc<[u64]>,
    rules: Rules,
}

impl Position {
    /// A position of plain Nim.
    pub(crate) fn new(heaps: &[u64]) -> Result<Self> {
        Self::under(&Rules::default(), heaps)
    }

    /// One that has been made before, so that the rules need not be asked whether they allow it.
    pub(crate) fn again(heaps: &[u64], rules: Rules) -> Self {
        Self { heaps: heaps.into(), rules }
    }

    /// What is left when a student's rules take the last heap away. It has the rules of plain Nim.
    pub(crate) fn without_heaps() -> Self {
        Self { heaps: Rc::default(), rules: Rules::default() }
    }

    /// It checks the limits of every position, and none that the rules add.
    pub(in crate::game) fn under(rules: &Rules, heaps: &[u64]) -> Result<Self> {
        if heaps.is_empty() && rules.kind().own().is_none() {
            return Err(Error::NoHeaps);
        }
        if heaps.len() > MAX_HEAPS {
            return Err(Error::TooManyHeaps);
        }
        if let Some(heap) = heaps.iter().find(|&&heap| heap > MAX_STONES) {
            return Err(Error::HeapTooLarge { text: heap.to_string() });
        }
        Ok(Self { heaps: heaps.into(), rules: rules.clone() })
    }

    /// The same heaps under the rules in hand. They must not come with other rules of their own.
    pub(crate) fn adopted_by(&self, rules: &Rules) -> Result<Self> {
        if !self.rules.is_plain() {
            rules.require(&self.rules)?;
        }
        Ok(Self { heaps: Rc::clone(&self.heaps), rules: rules.clone() })
    }

    /// The number of stones in each heap, heap A first.
    #[must_use]
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The look of its rules, or stones if that cannot show it.
    pub(crate) fn look(&self) -> Look {
        let look = self.rules.look();
        if look.fits(self.heaps.len()) { look } else { Look::Stones }
    }

    /// Whether it is a bar of chocolate whose last piece cannot be eaten, or loses.
    pub(crate) fn has_a_bitter_piece(&self, context: &dyn Context) -> bool {
        let eaten = vec![0; self.heaps.len()];
        self.look() == Look::Bar
            && (self.rules.is_misere() || self.rules.allows(&eaten, context) == Ok(false))
    }

    /// Other heaps under the same rules. They must be within the limits that `new` checks.
    pub(crate) fn with_heaps(&self, heaps: &[u64]) -> Self {
        Self { heaps: heaps.into(), rules: self.rules.clone() }
    }

    /// About how many bytes a script spends on holding one position like this.
    pub(crate) fn size_in_bytes(&self) -> u64 {
        112 + 8 * self.heaps.len() as u64
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.heaps == other.heaps
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.heaps.hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        for (index, heap) in self.heaps.iter().enumerate() {
            write!(f, "{}{heap}", if index == 0 { "" } else { "," })?;
        }
        f.write_str(")")
    }
}
