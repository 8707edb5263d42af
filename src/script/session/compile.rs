//! From a cell to rhai's syntax tree.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use rhai::{AST, Engine, FnPtr, Scope, Stmt};

use super::runtime::Runtime;
use super::source::{Cell, Place, Source};
use super::syntax::{self, Names};
use super::{builtins, explain, standard};
use crate::view::{Problem, text};

/// The longest cell, in bytes.
const MAX_CELL: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Whole,
    /// The functions, constants and imports.
    Definitions,
}

pub(crate) struct Compiled {
    pub(crate) ast: AST,
    pub(crate) source: Rc<Source>,
}

/// Why a cell cannot run at all.
#[derive(Clone)]
pub(crate) struct SyntaxError {
    pub(crate) problem: Problem,
    pub(crate) place: Option<Place>,
    /// Whether the code was fine until it ran out.
    pub(crate) is_at_end: bool,
}

/// Compiles `cell` to run in `scope`. On success its source is remembered until the caller says
/// otherwise.
pub(crate) fn compile(
    engine: &Engine,
    runtime: &Runtime,
    scope: &Scope<'_>,
    cell: &Cell,
    part: Part,
) -> Result<Compiled, Box<SyntaxError>> {
    if cell.code.len() > MAX_CELL {
        let limit = MAX_CELL >> 20;
        let problem = Problem::new(text!("this cell is too long", "セルが長すぎます"))
            .hint(text!("The limit is {limit} MB.", "上限は{limit}MBです。"));
        return Err(Box::new(SyntaxError { problem, place: None, is_at_end: false }));
    }
    let mut tokens = syntax::code_tokens(&cell.code);
    if part == Part::Definitions {
        let is_definition = |statement: &Range<usize>| {
            let words = tokens[statement.clone()]
                .iter()
                .find(|token| !token.is_any(&["private", "export"]));
            words.is_some_and(|word| word.is_any(&["fn", "const", "import"]))
        };
        let definitions = syntax::statements(&tokens).into_iter().filter(is_definition);
        tokens = definitions.flat_map(|statement| &tokens[statement]).cloned().collect();
    }
    let is_metered = runtime.is_metered.get() && part == Part::Definitions;
    let mut sources = runtime.sources.borrow_mut();
    let code =
        syntax::rewrite(&tokens, sources.next_line(), &Surroundings { engine, scope }, is_metered);
    let source = Rc::new(Source { cell: cell.clone(), origins: code.origins });
    sources.add(&source);

    let (place, mistake) = match (engine.compile(&code.text), explain::unnoticed(&tokens)) {
        (Ok(ast), None) => return Ok(Compiled { ast, source }),
        (Err(error), None) => {
            let place = sources.place(error.position());
            let at = place.as_ref().map_or(usize::MAX, |place| place.span.start);
            (place, explain::parse_error(error.err_type(), &tokens, at, &cell.code))
        }
        (_, Some(mistake)) => (Some(Place { source: Rc::clone(&source), span: 0..0 }), mistake),
    };
    sources.forget(&source);
    Err(Box::new(SyntaxError {
        is_at_end: place.as_ref().is_some_and(|place| place.span.is_empty() && place.span.end > 0),
        place: place.map(|place| place.with_span(mistake.span)),
        problem: mistake.problem,
    }))
}

/// The variables and constants that the top level of `ast` makes.
pub(crate) fn top_level_names(ast: &AST) -> HashSet<String> {
    let name = |statement: &Stmt| match statement {
        Stmt::Var(variable, ..) => Some(variable.0.name.to_string()),
        _ => None,
    };
    ast.statements().iter().filter_map(name).collect()
}

struct Surroundings<'a> {
    engine: &'a Engine,
    scope: &'a Scope<'a>,
}

impl Names for Surroundings<'_> {
    fn variable_holds_function(&self, name: &str) -> Option<bool> {
        self.scope.get(name).map(|value| value.is::<FnPtr>())
    }

    fn is_constant(&self, name: &str) -> bool {
        self.scope.get(name).is_some_and(rhai::Dynamic::is_read_only)
    }

    fn is_standard_function(&self, name: &str) -> bool {
        builtins::function(name).is_none() && standard::has_function(self.engine, name)
    }
}
