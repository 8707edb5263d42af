//! The manual says only what is true. `UPDATE_DOCS=1 cargo test docs` brings it up to date.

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

fn expect_page(path: &Path, fresh: &str) {
    if fs::read_to_string(path).unwrap() != fresh {
        assert!(std::env::var_os("UPDATE_DOCS").is_some(), "{} is out of date", path.display());
        fs::write(path, fresh).unwrap();
    }
}

#[test]
fn the_reference_is_what_the_declarations_and_their_examples_give() {
    const MARK: &str = "<!-- The rest is generated: UPDATE_DOCS=1 cargo test docs -->\n";
    for (lang, name) in [(Lang::En, "reference.md"), (Lang::Ja, "reference.ja.md")] {
        let path = root().join("docs").join(name);
        let page = fs::read_to_string(&path).unwrap();
        let fresh =
            format!("{}{MARK}{}", page.split_once(MARK).unwrap().0, miyama::cli::reference(lang));
        expect_page(&path, &fresh);
    }
}

/// A transcript is a code block that begins with `miyama> `. An entry goes on for as many lines as
/// it needs to be complete, and the rest is its output.
#[test]
fn every_transcript_is_what_a_session_gives() {
    const START: &str = "text\nmiyama> ";
    let mut entries = 0;
    for path in pages().into_iter().filter(|path| !path.to_str().unwrap().contains("reference")) {
        let lang = if path.to_str().unwrap().ends_with(".ja.md") { Lang::Ja } else { Lang::En };
        let mut notebook = Notebook::speaking(lang);
        let mut rerun = |entry: &str| {
            let mut lines = entry.lines();
            let mut code = lines.next().unwrap().to_owned();
            while notebook.session.is_complete(&code) == miyama::Completeness::Incomplete {
                code = format!("{code}\n{}", lines.next().unwrap());
            }
            let shown = notebook.run(&code).unwrap_or_else(|error| error.to_string());
            entries += 1;
            format!("{code}\n{shown}").trim_end().to_owned()
        };
        let block = |block: &str| match block.strip_prefix(START) {
            Some(transcript) => {
                let entries: Vec<String> = transcript.split("\nmiyama> ").map(&mut rerun).collect();
                format!("{START}{}\n", entries.join("\nmiyama> "))
            }
            None => block.to_owned(),
        };
        let page = fs::read_to_string(&path).unwrap();
        expect_page(&path, &page.split("```").map(block).collect::<Vec<_>>().join("```"));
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
