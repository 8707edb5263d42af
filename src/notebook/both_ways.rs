//! Every lesson and every example in the manual gives the same with and without the evaluator.

use std::fs;
use std::path::Path;

use super::{Part, lessons};
use crate::script::builtins;
use crate::script::sandbox::host::{Host, Options, Output};
use crate::script::sandbox::source::Cell;
use crate::script::session::comparison::both_ways::{BothWays, Ending};
use crate::script::session::comparison::on_a_large_stack;
use crate::script::session::{Completeness, Session};

fn lesson_cells(importer: Option<&str>, path: &str) -> Option<Vec<Cell>> {
    let folder = importer.and_then(|importer| importer.split('/').next()).unwrap_or_default();
    let path = path.strip_prefix("../").map_or_else(|| format!("{folder}/{path}"), String::from);
    Some(lessons::all().into_iter().find(|lesson| lesson.path() == path)?.notebook().into_cells())
}

/// How many of the cells gave a value.
fn run_all(cells: impl IntoIterator<Item = Cell>, context: &str) -> usize {
    let mut both = BothWays::new(lesson_cells, u64::MAX);
    cells.into_iter().filter(|cell| both.run(cell, context) == Ending::Value).count()
}

#[test]
fn every_lesson() {
    on_a_large_stack(|| {
        for lesson in lessons::all() {
            let notebook = lesson.notebook();
            let cells = notebook.parts.iter().filter_map(Part::runnable).cloned();
            assert!(run_all(cells, &lesson.path()) > 0, "{}", lesson.path());
        }
    });
}

#[test]
fn every_example() {
    struct Deaf;
    impl Host for Deaf {
        fn output(&self, _: Output) {}
    }
    on_a_large_stack(|| {
        let mut count = 0;
        for builtin in builtins::all() {
            count += run_all([Cell::new(builtin.example)], builtin.name);
        }
        let judge = Session::new(std::rc::Rc::new(Deaf), &Options::default());
        let entry = |entry: &str| {
            let ends = entry.match_indices('\n').map(|(end, _)| &entry[..end]);
            let mut whole = ends.filter(|code| judge.is_complete(code) != Completeness::Incomplete);
            whole.next().map(Cell::new)
        };
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let files =
            [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
        let paths = files.into_iter().flatten().map(|file| file.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
            let page = fs::read_to_string(&path).unwrap();
            let cells = page.split("```").flat_map(|block| match block.strip_prefix("rhai\n") {
                Some(code) => vec![Cell::new(code)],
                None => block.split("miyama> ").skip(1).filter_map(entry).collect(),
            });
            count += run_all(cells, &path.to_string_lossy());
        }
        assert!(count > 150, "{count}");
    });
}
