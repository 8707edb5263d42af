//! The way for someone above the session to watch the calls that a script makes, and to forbid some.

use rhai::{Dynamic, Position};

use super::guard::{Guard, Stop};

pub(crate) trait CallWatcher {
    /// Is asked before `import`, and before a built-in that knows who wins.
    fn allow(&self, name: &'static str, place: Position, guard: &Guard) -> Result<(), Stop>;

    /// Is told of each call of one of our functions that gave a `result`.
    fn saw(&self, name: &str, result: &Dynamic, place: Position, guard: &Guard);

    /// The top level of an imported script runs from here until `end_import`.
    fn begin_import(&self);

    fn end_import(&self);
}
