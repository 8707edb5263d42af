//! The manual says only what is true. `UPDATE_DOCS=1 cargo test docs` rewrites the reference.

use std::fs;
use std::path::{Path, PathBuf};

use miyama::Lang;

use crate::support::Notebook;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let files = [root().to_owned(), root().join("docs")]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|e| e == "md"))
        .collect()
}

#[test]
fn the_reference_is_what_the_declarations_and_their_examples_give() {
    const MARK: &str = "<!-- The rest is generated: UPDATE_DOCS=1 cargo test docs -->\n";
    for (lang, name) in [(Lang::En, "reference.md"), (Lang::Ja, "reference.ja.md")] {
        let path = root().join("docs").join(name);
        let page = fs::read_to_string(&path).unwrap();
        let fresh =
            format!("{}{MARK}{}", page.split_once(MARK).unwrap().0, miyama::cli::reference(lang));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &fresh).unwrap();
        } else {
            assert!(page == fresh, "{name} is out of date");
        }
    }
}

/// A transcript is a code block that begins with `miyama> `. Further lines of an entry are those
/// that it needs to be complete.
#[test]
fn every_transcript_is_what_a_session_gives() {
    let mut entries = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let mut notebook = Notebook::speaking(if path.to_str().unwrap().ends_with(".ja.md") {
            Lang::Ja
        } else {
            Lang::En
        });
        let transcripts =
            page.split("```").filter_map(|block| block.strip_prefix("text\nmiyama> "));
        for entry in transcripts.flat_map(|transcript| transcript.split("\nmiyama> ")) {
            let mut lines = entry.lines();
            let mut code = lines.next().unwrap().to_owned();
            while notebook.session.is_complete(&code) == miyama::Completeness::Incomplete {
                code = format!("{code}\n{}", lines.next().unwrap());
            }
            let shown = notebook.run(&code).unwrap_or_else(|error| error.to_string());
            assert_eq!(lines.collect::<Vec<_>>().join("\n"), shown, "{}: {code}", path.display());
            entries += 1;
        }
    }
    assert!(entries > 20);
}

#[test]
fn every_link_within_the_project_leads_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}
