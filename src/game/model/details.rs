//! What a student may say of a game beside its moves.

#[derive(Clone, Default)]
pub(crate) struct Details {
    pub(crate) name: Option<String>,
    /// What a move is, in the student's words.
    pub(crate) about: Option<String>,
    /// What each heap stands for.
    pub(crate) names: Vec<String>,
    /// What the student's function calls the heaps, in `let (stones, last) = p`.
    pub(crate) variables: Vec<String>,
    /// The heaps that games and contests begin from. Each exists.
    pub(crate) starts: Vec<Vec<u64>>,
    pub(crate) look: Look,
}

/// How a position is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Look {
    #[default]
    Stones,
    /// Each number is the length of a row of chocolate.
    Bar,
    /// Each number is the square that a coin is on.
    Strip,
    /// The two numbers are where one piece stands, across and down.
    Board,
}

impl Look {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "stones" => Some(Self::Stones),
            "bar" => Some(Self::Bar),
            "strip" => Some(Self::Strip),
            "board" => Some(Self::Board),
            _ => None,
        }
    }

    /// Whether it can show a position of this many heaps.
    pub(crate) fn fits(self, heaps: usize) -> bool {
        self != Self::Board || heaps == 2
    }
}
