//! What the page asks and what it is told. `web/src/engine/generated.ts` is made from these types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::assist::{Completions, TokenKind, Topic};
use super::class::{ClassWork, ExerciseCells, SheetSummary};
use super::contest::{ContestSetup, Game, Source, Standings};
use super::documents::{Book, Heading, LessonCells, Made, Piece};
use super::duel::{DuelSetup, DuelState};
use super::engine::Ran;
use super::handins::{HandedStrategies, Listed};
use super::host::Files;
use super::names::Usage;
use crate::lab::MatchResult;
use crate::notebook::file::Format;
use crate::notebook::handins::{Correction, Identity};
use crate::notebook::link::Shared;
use crate::notebook::{Shown, ShownError};
use crate::view::sheet::Sheet;

/// Each is answered by the `Reply` of the same name.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Request {
    Lessons {},
    Lesson {
        path: String,
    },
    /// The file's bytes follow the request.
    Read {
        name: String,
    },
    /// The zip's bytes follow the request.
    Unzip {
        name: String,
    },
    /// What follows `#share=` in a link.
    Link {
        share: String,
    },
    Write {
        format: Format,
        name: String,
        book: Book,
        with_code: bool,
    },
    Note {
        cell: Piece,
    },
    /// The files that a note shows and does not hold.
    Photos {
        cell: Piece,
    },
    /// A note's Markdown as it is to be edited, with a newline just where a line ends.
    ToTyped {
        text: String,
    },
    FromTyped {
        text: String,
    },
    Usage {
        code: String,
    },
    /// The names that the code gives after `import`.
    Imports {
        code: String,
    },
    RenameImports {
        code: String,
        new_names: BTreeMap<String, String>,
    },
    /// The code of each cell.
    Games {
        cells: Vec<String>,
    },
    Tokens {
        code: String,
    },
    Complete {
        code: String,
        cursor: usize,
    },
    Help {
        name: String,
    },
    Reference {
        words: String,
    },
    HelpAt {
        code: String,
        cursor: usize,
    },
    Signature {
        code: String,
    },
    /// Starts a fresh session. With the same seed, the same cells bring it to the same state.
    Seed {
        seed: u64,
    },
    Run {
        code: String,
        files: Files,
    },
    Check {
        name: String,
        cells: Vec<Piece>,
        files: Files,
    },
    Judge {
        exercise: ExerciseCells,
        cells: Vec<Piece>,
        files: Files,
        /// Whether it has the time limit of an answer among a class's.
        timed: bool,
    },
    Flaws {
        exercise: ExerciseCells,
    },
    /// The files' bytes follow the request.
    Class {
        files: Vec<Listed>,
        exercises: Vec<ExerciseCells>,
        corrections: Vec<Correction>,
    },
    Sheet(Sheet),
    Duel {
        setup: DuelSetup,
        lines: Vec<String>,
    },
    /// What is wrong with an entry, as far as that shows without running it.
    Flaw {
        name: String,
        source: Source,
    },
    /// The files' bytes follow the request.
    Strategies {
        files: Vec<Listed>,
        /// Whose each entry so far is.
        earlier: Vec<Identity>,
    },
    /// Makes the names all different.
    Names {
        names: Vec<String>,
    },
    Contest(ContestSetup),
    Match {
        pair: [usize; 2],
    },
    Replay {
        pair: [usize; 2],
    },
    Standings {
        results: Vec<MatchResult>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Reply {
    Lessons(Vec<Heading>),
    Lesson(Option<LessonCells>),
    Read(Book),
    /// Each file's path, and its bytes in base64.
    Unzip(Vec<(String, String)>),
    Link(Shared),
    Write(Made),
    Note(Made),
    Photos(Vec<String>),
    ToTyped(String),
    FromTyped(String),
    Usage(Usage),
    Imports(Vec<String>),
    RenameImports(String),
    /// For each cell, code that gives each game that it makes.
    Games(Vec<Vec<String>>),
    /// The start, end and kind of each word, number, text and comment.
    Tokens(Vec<(usize, usize, TokenKind)>),
    Complete(Completions),
    Help(Option<String>),
    Reference(Vec<Topic>),
    HelpAt(Option<String>),
    Signature(Option<String>),
    Seed(()),
    Run(Ran),
    Check(()),
    /// Why it is not proved, if that is all that is wrong.
    Judge(Option<ShownError>),
    Flaws(Vec<ShownError>),
    Class(ClassWork),
    Sheet(SheetSummary),
    Duel(DuelState),
    Flaw(Option<ShownError>),
    Strategies(HandedStrategies),
    Names(Vec<String>),
    /// The pairs that are to play.
    Contest(Vec<[usize; 2]>),
    Match(MatchResult),
    Replay(Vec<Game>),
    Standings(Standings),
}

/// A request gets any amount of output and progress, and then one reply or failure.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Message {
    Output(Shown),
    /// The fraction that is done, if that is known.
    Progress(Option<f64>),
    Reply(Reply),
    Failure(ShownError),
}
