//! The page's side of the protocol. `UPDATE_DOCS=1 cargo test typescript` writes it again.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::protocol::{Message, Request};
use crate::lab;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/engine/generated.ts");

/// The declaration of every type that is reached, by name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a file that they could be written to.
        if T::output_path().is_none() {
            return;
        }
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.found.insert(T::ident(&self.config), text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_typescript_is_what_the_rust_types_give() {
    let mut types =
        Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    types.visit::<Request>();
    types.visit::<Message>();
    let text = format!(
        "// Made from the types in src/service/page by `UPDATE_DOCS=1 cargo test typescript`.\n\n\
         export const CONTEST_DEFAULTS = {{ max: {}, starts: {} }} as const;\n\n{}",
        lab::MAX,
        lab::STARTS,
        types.found.into_values().collect::<Vec<_>>().join("\n")
    );
    let fresh: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(FILE, &fresh).unwrap();
    }
    assert!(fs::read_to_string(FILE).unwrap() == fresh, "{FILE} is out of date");
}
