//! What a cell defines, and the names that each definition takes from outside itself.

use std::collections::HashSet;

use super::{Kind, NodeId, Origin, Syntax, Token, closers, code_tokens, parse};

/// A top-level `fn`, `const` or `let`.
pub(crate) struct Definition<'t, 'a> {
    pub(crate) name: &'t Token<'a>,
    /// How many parameters it has, if it is a `fn`.
    pub(crate) arity: Option<usize>,
    /// From its keyword to its end.
    pub(crate) tokens: &'t [Token<'a>],
}

impl Definition<'_, '_> {
    pub(crate) fn is_variable(&self) -> bool {
        self.tokens[0].is("let")
    }
}

pub(crate) fn definitions<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<Definition<'t, 'a>> {
    let tree = parse(tokens);
    let definition = |&id: &NodeId| {
        let (name, arity) = match &tree[id].syntax {
            Syntax::Function { name, parameters, .. } => (*name, Some(*parameters)),
            Syntax::Let { bindings, pattern: None, .. } => (tree[bindings[0]].name, None),
            _ => return None,
        };
        let has_a_prefix = tree.first_token(id).is_any(&["private", "export"]);
        let own = &tokens[tree[id].tokens.clone()][has_a_prefix.into()..];
        Some(Definition { name: &tokens[name], arity, tokens: own })
    };
    tree.statements.iter().filter_map(definition).collect()
}

/// The arguments of the call that `tokens` begin with, each as its tokens.
pub(crate) fn arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<Vec<&'t [Token<'a>]>> {
    let call = tokens.get(..=*closers(tokens).get(1)?)?;
    let tree = parse(call);
    let Syntax::Call { arguments, .. } = &tree[*tree.statements.first()?].syntax else {
        return None;
    };
    Some(arguments.iter().map(|&id| &tokens[tree[id].tokens.clone()]).collect())
}

/// The argument that so many others follow, as it was typed, if `code` begins with a call of this function.
pub(crate) fn typed_argument<'c>(
    code: &'c str,
    function: &str,
    followed_by: usize,
) -> Option<&'c str> {
    let tokens = code_tokens(code);
    let all = arguments(&tokens).filter(|_| tokens[0].is(function))?;
    let argument = all.iter().nth_back(followed_by)?;
    Some(&code[argument.first()?.span.start..argument.last()?.span.end])
}

/// The names in `let (a, b) = p`, where `p` is a parameter of the function whose body has this byte.
pub(crate) fn destructured_parameter(code: &str, in_body: usize) -> Option<Vec<String>> {
    let tokens = code_tokens(code);
    let tree = parse(&tokens);
    let is_a_function =
        |&id: &NodeId| matches!(tree[id].syntax, Syntax::Function { .. } | Syntax::Closure { .. });
    let function = tree.ids().filter(is_a_function).find(|&id| tree.span(id).contains(&in_body))?;
    let home = tree[function].tokens.start;
    tree.ids().find_map(|id| {
        let Syntax::Let { pattern: Some(pattern), value: Some(value), .. } = tree[id].syntax else {
            return None;
        };
        let Syntax::Pattern(names) = &tree[pattern].syntax else { return None };
        let parameter =
            tree.binding(value).filter(|binding| binding.origin == Origin::Parameter)?;
        let names: Vec<String> = names.iter().map(|&name| tree.word(name).to_owned()).collect();
        // An assignment or a method may have changed the parameter by then.
        let may_change =
            |id: NodeId| matches!(tree[id].syntax, Syntax::Assign { .. } | Syntax::Method { .. });
        let mut earlier = parameter.uses.iter().take_while(|&&one| one != value);
        let is_as_given = !earlier.any(|&one| tree.outwards(one).take(3).any(may_change));
        (is_as_given && parameter.home.function == Some(home) && !names.contains(&"_".to_owned()))
            .then_some(names)
    })
}

/// The indexes of the names that are neither variables of this code's own nor the keys of a map.
/// A call always counts, as it goes past a variable that holds no function.
pub(crate) fn free_names(tokens: &[Token<'_>]) -> Vec<usize> {
    let tree = parse(tokens);
    let mut own: HashSet<usize> = tree.bindings().iter().map(|binding| binding.name).collect();
    for id in tree.ids() {
        let is_called =
            || matches!(tree.parent(id), Some(Syntax::Call { callee, .. }) if *callee == id);
        match tree[id].syntax {
            Syntax::Name(Some(_)) if !is_called() => _ = own.insert(tree[id].tokens.start),
            Syntax::Key => _ = own.insert(tree[id].tokens.start),
            Syntax::Function { name, .. } => _ = own.insert(name),
            _ => {}
        }
    }
    (0..tokens.len()).filter(|at| tokens[*at].kind == Kind::Name && !own.contains(at)).collect()
}
