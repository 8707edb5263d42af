//! Warnings for a strategy file that seems to be for another game, but does not say so.
//!
//! They only name the line to add. What is seen here never chooses the game.

use std::rc::Rc;

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Stmt};

use super::player::{FUNCTION, Player};
use super::rules::{HEAPS, MAKERS, RULES};
use crate::script::{Cell, Error, ErrorKind, Host, Options, Session};
use crate::view::phrases::{counted, joined};
use crate::view::{Diagnostic, text};

/// What is settled already, whatever the file says.
pub(super) struct Given {
    pub(super) rules: bool,
    pub(super) heaps: bool,
}

/// A line to add, and the place that suggests it.
type Line = (String, rhai::Position);

/// `player` was loaded from `cells`, and is about to play with so many `heaps`.
pub(super) fn warnings(
    player: &Player,
    cells: &[Cell],
    given: &Given,
    heaps: usize,
    host: Rc<dyn Host>,
    options: &Options,
) -> Vec<Error> {
    let session = Session::new(host, options);
    let trees: Vec<AST> = cells.iter().filter_map(|cell| session.parse(cell)).collect();
    let is_own =
        |name: &str| trees.iter().flat_map(AST::iter_functions).any(|own| own.name == name);
    let warning = |diagnostic: Diagnostic, position| {
        let place = session.runtime.sources.borrow().place(position);
        Error::new(ErrorKind::Runtime, &diagnostic, place.as_slice(), options.lang).into_warning()
    };

    let mut warnings = Vec::new();
    if !given.rules
        && player.declared_rules.is_none()
        && let Some((line, position)) = first_in(&trees, |path| other_rules(path, &is_own))
    {
        warnings.push(warning(rules_are_unstated(&line), position));
    }
    if !given.heaps
        && player.declared_heaps.is_none()
        && let Some((line, position)) = first_in(&trees, |path| other_heaps(path, heaps))
    {
        warnings.push(warning(heaps_are_unstated(&line, heaps), position));
    }
    warnings
}

/// `find` is shown each node, as the last of the path that leads to it.
fn first_in(trees: &[AST], find: impl Fn(&[ASTNode<'_>]) -> Option<Line>) -> Option<Line> {
    trees.iter().find_map(|tree| {
        let mut found = None;
        tree.walk(&mut |path| {
            found = find(path);
            found.is_none()
        });
        found
    })
}

fn call_at<'a>(node: &ASTNode<'a>) -> Option<&'a FnCallExpr> {
    match *node {
        ASTNode::Stmt(Stmt::FnCall(call, _))
        | ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => Some(call),
        _ => None,
    }
}

/// The line for a node that makes or imports rules other than Nim's.
fn other_rules(path: &[ASTNode<'_>], is_own: &dyn Fn(&str) -> bool) -> Option<Line> {
    let (node, around) = path.split_last()?;
    let line = |rules: &str| Some((format!("const {RULES} = {rules};"), node.position()));
    if let ASTNode::Expr(Expr::Variable(variable, ..)) = node {
        let (_, name, module, _) = &**variable;
        let is_imported = name == RULES && !module.is_empty();
        return is_imported.then(|| line(&format!("{module}::{name}")))?;
    }
    let call = call_at(node)?;
    let name = call.name.as_str();
    if name == "nim" || !MAKERS.contains(&name) || is_own(name) {
        return None;
    }
    match around {
        [ASTNode::Stmt(Stmt::Var(constant, flags, _))] if flags.contains(ASTFlags::CONSTANT) => {
            line(&constant.0.name)
        }
        [.., ASTNode::Expr(Expr::Dot(..))] => line("…"),
        _ => line(&format!("{name}({})", joined(call.args.iter().map(as_number), ", "))),
    }
}

/// The line for a node that tests `strategy`, unless it plainly does so with as many `heaps`.
fn other_heaps(path: &[ASTNode<'_>], heaps: usize) -> Option<Line> {
    let node = path.last()?;
    let call = call_at(node)?;
    let (strategy, tested) = match (call.name.as_str(), &call.args[..]) {
        ("prove_strategy", [.., strategy, tested])
        | ("check_strategy", [.., strategy, tested, _]) => (strategy, as_number(tested)),
        _ => return None,
    };
    let is_ours = matches!(strategy, Expr::Variable(variable, ..) if variable.1 == FUNCTION);
    (is_ours && tested != heaps.to_string())
        .then(|| (format!("const {HEAPS} = {tested};"), node.position()))
}

fn as_number(argument: &Expr) -> String {
    match argument {
        Expr::IntegerConstant(number, _) => number.to_string(),
        _ => "…".to_owned(),
    }
}

fn rules_are_unstated(line: &str) -> Diagnostic {
    Diagnostic::new(text!(
        "the file has other rules but no `const RULES`, so the game is plain Nim",
        "ほかのルールが書いてありますが、`const RULES` がないので、ふつうのニムとしてあつかいます"
    ))
    .hint(text!(
        "If the strategy is for those rules, add the line `{line}`",
        "そのルール用の作戦なら、`{line}` という行を書きたしてください。"
    ))
}

fn heaps_are_unstated(line: &str, heaps: usize) -> Diagnostic {
    let size = counted(heaps as u64, "heap");
    Diagnostic::new(text!(
        "the file has no `const HEAPS`, so the game has {size}, whatever this test has",
        "`const HEAPS` がないので、このテストとは関係なく、山の数は{heaps}としてあつかいます"
    ))
    .hint(text!(
        "If the strategy is for another number of heaps, add the line `{line}`",
        "山の数がちがう作戦なら、`{line}` という行を書きたしてください。"
    ))
}
