//! The names that code gives, uses and changes, which tell what a statement rests on.

use std::collections::BTreeSet;

use super::{Names, NoEnvironment, NodeId, Syntax, code_tokens, parse, tidy};

#[derive(Default)]
pub(crate) struct NameUsage {
    /// The variables, constants, functions and modules that it leaves for later cells.
    pub(crate) declares: BTreeSet<String>,
    /// What it takes from earlier cells, or from the built-ins.
    pub(crate) reads: BTreeSet<String>,
    /// The variables that it assigns to or changes in place, its own too.
    pub(crate) changes: BTreeSet<String>,
}

pub(crate) fn usage(code: &str) -> NameUsage {
    let code = tidy(code);
    let tokens = code_tokens(&code);
    let tree = parse(&tokens);
    let names = Names::new(&tree, &NoEnvironment);
    let mut usage = NameUsage::default();
    for id in tree.ids() {
        usage.add(id, &names);
    }
    usage
}

impl NameUsage {
    fn add(&mut self, id: NodeId, names: &Names<'_>) {
        let tree = names.tree;
        let changed = names.changed_by(id).and_then(|target| tree.variable_of(target));
        let is_lasting = |name: &NodeId| tree.binding(*name).is_none_or(|one| one.is_top_level);
        self.changes
            .extend(changed.filter(is_lasting).and_then(|name| tree.name(name)).map(String::from));

        let is_top_level = tree[id].parent.is_none();
        let read = match &tree[id].syntax {
            Syntax::Name(None) | Syntax::Path => tree[id].tokens.start,
            // A call goes past a variable that holds no function.
            Syntax::Call { callee, .. } => tree[*callee].tokens.start,
            Syntax::Method { name, .. } => *name,
            Syntax::Let { bindings, .. } if is_top_level => {
                return self
                    .declares
                    .extend(bindings.iter().map(|&one| tree.word(tree[one].name).into()));
            }
            Syntax::Import { alias: Some(name), .. } | Syntax::Function { name, .. }
                if is_top_level =>
            {
                return self.declares.extend([tree.word(*name).into()]);
            }
            _ => return,
        };
        // A function that calls itself takes nothing from an earlier one of its name.
        let name = tree.word(read);
        if !self.declares.contains(name)
            && tree[id].home.named.map(|own| tree.word(own)) != Some(name)
        {
            self.reads.insert(name.to_owned());
        }
    }
}
