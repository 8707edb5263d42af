//! Imports run one way: down the layers, and in no circle among the folders of one layer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;

/// Lowest first. Folders that share a place may not import each other.
const LAYERS: &[&[&str]] = &[
    &["allocator"],
    &["game::model"],
    &["game::kinds"],
    &["game::search"],
    &["game"],
    &["proof"],
    &["pure"],
    &["view"],
    &["script::syntax"],
    &["script::sandbox"],
    &["script::explain"],
    &["script::lower"],
    &["script::prover"],
    &["script::builtins"],
    &["script::session"],
    // What `script/mod.rs` passes on.
    &["script"],
    &["lab"],
    &["notebook"],
    &["service"],
    &["cli", "wasm"],
    // What `lib.rs` passes on.
    &[""],
];

type Module = Vec<String>;

/// A path that the module `from` names, made absolute.
struct Import {
    from: Module,
    to: Module,
}

struct Reader<'a> {
    module: Module,
    /// The modules that the file declares, which it may name with no `self::` in front.
    children: BTreeSet<String>,
    imports: &'a mut Vec<Import>,
}

impl Reader<'_> {
    fn add(&mut self, path: &[String]) {
        let mut to = self.module.clone();
        let first = path[0].as_str();
        let is_ours = ["crate", "super", "self"].contains(&first) || self.children.contains(first);
        if !is_ours || path.len() == 1 {
            return;
        }
        for name in path {
            match name.as_str() {
                "crate" => to.clear(),
                "super" => _ = to.pop(),
                "self" => {}
                _ => to.push(name.clone()),
            }
        }
        self.imports.push(Import { from: self.module.clone(), to });
    }

    fn add_tree(&mut self, before: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add(&with(&name.ident)),
            syn::UseTree::Rename(rename) => self.add(&with(&rename.ident)),
            syn::UseTree::Glob(_) => self.add(&[before, &["self".to_owned()]].concat()),
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_tree(before, tree);
                }
            }
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.children.insert(item.ident.to_string());
        // A unit test may use whatever checks it best.
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            syn::visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

#[derive(Default)]
struct Tree {
    folders: BTreeSet<Module>,
    imports: Vec<Import>,
}

impl Tree {
    fn read(&mut self, folder: &Path, module: &[String]) {
        self.folders.insert(module.to_vec());
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let inner = [module, &[name.to_owned()]].concat();
            if path.is_dir() {
                self.read(&path, &inner);
            } else if path.extension().is_some_and(|end| end == "rs") && name != "tests" {
                let is_index = ["mod", "lib", "main"].contains(&name);
                let module = if is_index { module.to_vec() } else { inner };
                self.add(module, &std::fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add(&mut self, module: Module, code: &str) {
        let mut reader = Reader { module, children: BTreeSet::new(), imports: &mut self.imports };
        reader.visit_file(&syn::parse_file(code).unwrap());
    }

    fn upward_imports(&self) -> Vec<String> {
        let mut found = Vec::new();
        for Import { from, to } in &self.imports {
            let ((own_rank, own), (rank, other)) = (layer(from), layer(to));
            let is_listed = !own.is_empty() || from.is_empty();
            assert!(is_listed, "give {} a place in LAYERS", from.join("::"));
            if own != other && rank >= own_rank {
                found.push(format!("{} imports {}", from.join("::"), to.join("::")));
            }
        }
        found
    }

    /// The folders that lead back to themselves through folders beside them.
    fn circles(&self) -> Vec<String> {
        let mut uses: BTreeMap<&[String], BTreeSet<&[String]>> = BTreeMap::new();
        for Import { from, to } in &self.imports {
            let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (from.get(..=shared), to.get(..=shared))
                && [from, to].iter().all(|m| self.folders.contains(*m))
            {
                uses.entry(from).or_default().insert(to);
            }
        }
        let leads_back = |start: &[String]| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
            while let Some(folder) = waiting.pop() {
                waiting.extend(uses.get(folder).into_iter().flatten().filter(|m| seen.insert(**m)));
            }
            seen.contains(start)
        };
        uses.keys().filter(|folder| leads_back(folder)).map(|folder| folder.join("::")).collect()
    }
}

/// The innermost layer that `module` is in, and its height.
fn layer(module: &[String]) -> (usize, &'static str) {
    let named = |depth| {
        let name = module[..depth].join("::");
        let find = |(rank, names): (usize, &&[&'static str])| {
            names.iter().find(|other| **other == name).map(|name| (rank, *name))
        };
        LAYERS.iter().enumerate().find_map(find)
    };
    (0..=module.len()).rev().find_map(named).unwrap()
}

fn source() -> Tree {
    let mut tree = Tree::default();
    tree.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    tree
}

#[test]
fn no_import_runs_upward() {
    assert_eq!(source().upward_imports(), [""; 0]);
}

#[test]
fn no_folders_import_each_other() {
    assert_eq!(source().circles(), [""; 0]);
}

/// Other code asks the rules what they can do, so that it is right for a new kind as it stands.
#[test]
fn a_kind_of_rules_is_named_outside_the_game_only_where_it_is_made_or_described() {
    let allowed = ["view::rules", "script::builtins::rules", "script::builtins::own_rules"];
    let naming: BTreeSet<String> = source()
        .imports
        .iter()
        .filter(|import| import.to.starts_with(&["game".to_owned(), "Kind".to_owned()]))
        .filter(|import| !import.from.starts_with(&["game".to_owned()]))
        .map(|import| import.from.join("::"))
        .collect();
    let outside: Vec<_> = naming.iter().filter(|from| !allowed.contains(&from.as_str())).collect();
    assert!(naming.contains("view::rules") && outside.is_empty(), "{outside:?}");
}

#[test]
fn an_upward_import_and_a_circle_are_found() {
    let module = |path: &str| path.split("::").map(String::from).collect::<Module>();
    let mut tree = Tree::default();
    tree.folders.extend(["view::a", "view::b", "view::c"].map(module));
    tree.add(module("game::x"), "use crate::{view::Text}; fn f() { super::super::lab::g() }");
    tree.add(module("view::a::x"), "use crate::view::b::B;");
    tree.add(module("view::b"), "use super::{a, c};");
    assert_eq!(tree.upward_imports(), ["game::x imports view::Text", "game::x imports lab::g"]);
    assert_eq!(tree.circles(), ["view::a", "view::b"]);
}
