//! From a cell to rhai's syntax tree.

use std::ops::Range;
use std::rc::Rc;

use rhai::{AST, ASTFlags, Engine, FnPtr, Scope, Stmt};

use crate::game::Position;
use crate::script::sandbox::exception::SyntaxError;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::source::{Cell, MAX_CELL, Place, Source};
use crate::script::sandbox::standard;
use crate::script::syntax::{self, Marks, Names};
use crate::script::{builtins, explain};
use crate::view::{Diagnostic, text};

#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Whole,
    /// The functions, constants and imports.
    Definitions,
    /// The whole of a cell of an imported file.
    Imported(&'a Marks),
}

pub(crate) struct Compiled {
    pub(crate) ast: AST,
    pub(crate) source: Rc<Source>,
}

/// Compiles `cell` to run in `scope`. On success its source is remembered until the caller says
/// otherwise.
pub(crate) fn compile(
    engine: &Engine,
    runtime: &Runtime,
    scope: &Scope<'_>,
    cell: &Cell,
    part: Part<'_>,
) -> Result<Compiled, Box<SyntaxError>> {
    if cell.code.len() > MAX_CELL {
        let limit = MAX_CELL >> 20;
        let diagnostic = Diagnostic::new(text!("this cell is too long", "セルが長すぎます"))
            .hint(text!("The limit is {limit} MB.", "上限は{limit}MBです。"));
        return Err(Box::new(SyntaxError { diagnostic, place: None, is_at_end: false }));
    }
    let mut tokens = syntax::code_tokens(&cell.code);
    let is_definitions = matches!(part, Part::Definitions);
    if let Part::Imported(marks) = part {
        marks.apply(&mut tokens);
    }
    if is_definitions {
        let is_definition = |statement: &Range<usize>| {
            let words = tokens[statement.clone()]
                .iter()
                .find(|token| !token.is_any(&["private", "export"]));
            words.is_some_and(|word| word.is_any(&["fn", "const", "import"]))
        };
        let definitions = syntax::statements(&tokens).into_iter().filter(is_definition);
        tokens = definitions.flat_map(|statement| &tokens[statement]).cloned().collect();
    }
    let is_metered = runtime.is_metered && is_definitions;
    let mut sources = runtime.sources.borrow_mut();
    let code =
        syntax::rewrite(&tokens, sources.next_spot(), &Surroundings { engine, scope }, is_metered);
    let is_imported = matches!(part, Part::Imported(_));
    let source = Rc::new(Source { cell: cell.clone(), origins: code.origins, is_imported });
    sources.add(&source);

    let (place, mistake) = match (engine.compile(&code.text), explain::unnoticed(&tokens)) {
        (Ok(ast), None) => return Ok(Compiled { ast, source }),
        (Err(error), None) => {
            let place = sources.place(error.position());
            let at = place.as_ref().map_or(usize::MAX, |place| place.span.start);
            (
                place,
                explain::parse_error(error.err_type(), &tokens, at, &cell.code, runtime.builtins),
            )
        }
        (_, Some(mistake)) => (Some(Place { source: Rc::clone(&source), span: 0..0 }), mistake),
    };
    sources.forget(&source);
    Err(Box::new(SyntaxError {
        is_at_end: place.as_ref().is_some_and(|place| place.span.is_empty() && place.span.end > 0)
            && !explain::is_meant_to_end(&tokens),
        place: place.map(|place| place.with_span(mistake.span)),
        diagnostic: mistake.diagnostic,
    }))
}

/// The variables and constants that the top level of `ast` makes.
pub(crate) fn top_level_names(ast: &AST) -> impl Iterator<Item = String> {
    let name = |statement: &Stmt| match statement {
        Stmt::Var(variable, ..) => Some(variable.0.name.to_string()),
        _ => None,
    };
    ast.statements().iter().filter_map(name)
}

pub(crate) fn has_constants(ast: &AST) -> bool {
    let is_constant = |statement: &Stmt| matches!(statement, Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT));
    ast.statements().iter().any(is_constant)
}

struct Surroundings<'a> {
    engine: &'a Engine,
    scope: &'a Scope<'a>,
}

impl Names for Surroundings<'_> {
    fn variable_holds_function(&self, name: &str) -> Option<bool> {
        self.scope.get(name).map(|value| value.is::<FnPtr>())
    }

    fn variable_holds_list(&self, name: &str) -> Option<bool> {
        self.scope.get(name).map(|value| value.is_array() || value.is::<Position>())
    }

    fn has_a_map(&self) -> bool {
        self.scope.iter_raw().any(|(.., value)| value.is_map())
    }

    fn is_constant(&self, name: &str) -> bool {
        self.scope.get(name).is_some_and(rhai::Dynamic::is_read_only)
    }

    fn is_standard_function(&self, name: &str) -> bool {
        let name = syntax::unmarked(name);
        builtins::function(name).is_none() && standard::has_function(self.engine, name)
    }
}
