//! From a cell to rhai's syntax tree.

use std::rc::Rc;

use rhai::{AST, ASTFlags, ParseError, ParseErrorType, Stmt};

use super::environment::OfSession;
use crate::script::explain::{self, Namespace, Note};
use crate::script::sandbox::exception::SyntaxError;
use crate::script::sandbox::source::{Cell, MAX_CELL, Place, Source};
use crate::script::syntax::{self, Environment, Names, NodeId, Origin, Syntax, Token, Tree};
use crate::view::{Diagnostic, text};

#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Whole,
    /// The functions, constants and imports, and what is remembered.
    Definitions,
    /// The whole of a cell of this imported file.
    Imported(&'a dyn Environment),
}

pub(crate) struct Compiled {
    pub(crate) ast: AST,
    pub(crate) source: Rc<Source>,
    pub(crate) notes: Vec<Note>,
    /// The names that it writes in `remember(…)`.
    pub(crate) remembered: Vec<String>,
}

/// Compiles `cell` to run in `namespace`. On success its source is remembered until the caller says
/// otherwise.
pub(crate) fn compile(
    namespace: &Namespace<'_>,
    cell: &Cell,
    part: Part<'_>,
) -> Result<Compiled, Box<SyntaxError>> {
    if cell.code.len() > MAX_CELL {
        let limit = MAX_CELL >> 20;
        let diagnostic = Diagnostic::new(text!("this cell is too long", "セルが長すぎます"))
            .hint(text!("The limit is {limit} MB.", "上限は{limit}MBです。"));
        return Err(Box::new(SyntaxError { diagnostic, place: None, is_at_end: false }));
    }
    let Namespace { runtime, engine, .. } = namespace;
    let mut tokens = syntax::code_tokens(&cell.code);
    let is_definitions = matches!(part, Part::Definitions);
    if is_definitions {
        tokens = only_definitions(&tokens);
    }
    let tree = syntax::parse(&tokens);
    let environment = match part {
        Part::Imported(module) => module,
        Part::Whole | Part::Definitions => &OfSession::new(namespace, cell, &tree),
    };
    let names = Names::new(&tree, environment);
    let mut sources = runtime.sources.borrow_mut();
    let code = syntax::rewrite(&names, sources.next_spot(), runtime.is_metered && is_definitions);
    let is_imported = matches!(part, Part::Imported(_));
    let source = Rc::new(Source { cell: cell.clone(), origins: code.origins, is_imported });
    sources.add(&source);

    let whole = Place { source: Rc::clone(&source), span: 0..0 };
    let explained = |error: &ParseErrorType, place: Option<Place>| {
        let at = place.as_ref().map_or(usize::MAX, |place| place.span.start);
        (place, explain::parse_error(error, &tokens, at, &cell.code, runtime.builtins))
    };
    let at_token = |token: usize| Some(whole.with_span(tokens.get(token)?.span.clone()));
    let ast = code.parts.iter().try_fold(AST::empty(), |mut ast, part| {
        ast += engine.compile(part)?;
        Ok::<_, ParseError>(ast)
    });
    let (place, mistake) = match (explain::unnoticed(&tokens), ast, tree.stuck) {
        (Some(mistake), ..) => (Some(whole), mistake),
        (None, _, Some(stuck)) if stuck.is_too_deep => {
            explained(&ParseErrorType::ExprTooDeep, at_token(stuck.token))
        }
        (None, Err(error), _) => explained(error.err_type(), sources.place(error.position())),
        // Code that we have not read has not been rewritten, and must not run.
        (None, Ok(_), Some(stuck)) => {
            explained(&ParseErrorType::UnexpectedEOF, at_token(stuck.token))
        }
        (None, Ok(ast), None) => match explain::misreading(&cell.code, &names) {
            Some(mistake) => (Some(whole), mistake),
            None => {
                let notes = explain::notes(&cell.code, &names);
                return Ok(Compiled { ast, source, notes, remembered: remembered_names(&tree) });
            }
        },
    };
    sources.forget(&source);
    Err(Box::new(SyntaxError {
        is_at_end: place.as_ref().is_some_and(|place| place.span.is_empty() && place.span.end > 0)
            && !explain::is_meant_to_end(&tokens),
        place: place.map(|place| place.with_span(mistake.span)),
        diagnostic: mistake.diagnostic,
    }))
}

fn only_definitions<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let tree = syntax::parse(tokens);
    let definitions = tree.statements.iter().filter(|&&id| match &tree[id].syntax {
        Syntax::Function { .. } | Syntax::Import { .. } => true,
        Syntax::Let { bindings, .. } => matches!(tree[bindings[0]].origin, Origin::Const(_)),
        _ => tree.call_of(id, "remember").is_some(),
    });
    let with_semicolon = |&id: &NodeId| {
        tree[id].tokens.start..tree[id].tokens.end + usize::from(tree.has_semicolon(id))
    };
    definitions.flat_map(|id| &tokens[with_semicolon(id)]).cloned().collect()
}

fn remembered_names(tree: &Tree<'_>) -> Vec<String> {
    tree.ids()
        .filter_map(|id| Some(tree.name(*tree.call_of(id, "remember")?.first()?)?.to_owned()))
        .collect()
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
