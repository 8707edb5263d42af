//! What a session needs from its front end, and how it is set up.

use std::time::Duration;

use super::source::Cell;
use crate::view::{Lang, View};

/// Something that a cell sends to the reader while it runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Output {
    /// Text from `print`, with no newline at the end.
    Print(String),
    /// A result from `show`.
    Show(View),
}

/// A session's only way to the outside world.
///
/// Every method is called on the session's own thread. The defaults give a session with no clock,
/// no memory count and no files, in which only the limits on depth and output apply.
pub trait Host {
    /// Passes on one output of the running cell.
    fn output(&self, output: Output);

    /// Passes on one line about code that runs and may not mean what its writer thinks, such as `10^3`.
    /// Each comes once in a session.
    fn note(&self, _line: &str) {}

    /// The time since any fixed moment.
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether the running cell should stop. It is asked many times a second.
    fn interrupted(&self) -> bool {
        false
    }

    /// The bytes that this thread has allocated and not freed. It is asked at every step.
    fn memory_in_use(&self) -> usize {
        0
    }

    /// The bytes of stack that the session may use. It sets how deep calls and data may nest.
    fn stack_size(&self) -> usize {
        1 << 20
    }

    /// Whether calls may go a few levels deeper. It is asked as they deepen, for a host that has a
    /// second stack which the session cannot measure, as a browser has.
    fn has_stack_to_spare(&self) -> bool {
        true
    }

    /// A seed for a session that was given none.
    fn entropy(&self) -> u64 {
        0
    }

    /// Tells that a cell is taking a while, and what fraction is done if that is known.
    fn progress(&self, _fraction: Option<f64>) {}

    /// The code cells of the script at `path`, which ends in `.rhai` and is relative to the folder
    /// of the file `importer`, or to the working folder when there is none.
    ///
    /// # Errors
    ///
    /// Why the script cannot be read, in `lang`.
    fn import(
        &self,
        _importer: Option<&str>,
        _path: &str,
        lang: Lang,
    ) -> Result<Vec<Cell>, String> {
        Err(lang.pick("There are no files here.", "ここではファイルを読めません。").to_owned())
    }
}

/// A session's settings. Start from the default and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The language of messages and results.
    pub lang: Lang,
    /// The seed for random numbers. Without one, the host's entropy is used.
    pub seed: Option<u64>,
    /// How long one cell may run. The default is 60 seconds.
    pub time_limit: Option<Duration>,
    /// How many bytes the session may hold. The default is 1 GB.
    pub memory_limit: Option<usize>,
    /// Whether code pays for the data that it copies and goes through, as a contest entry's does.
    pub(crate) is_metered: bool,
    /// Whether a result that is turned into text keeps the code that it quotes.
    pub(crate) shows_code: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (time_limit, memory_limit) = (Some(Duration::from_secs(60)), Some(1 << 30));
        Self {
            lang: Lang::default(),
            seed: None,
            time_limit,
            memory_limit,
            is_metered: false,
            shows_code: true,
        }
    }
}
