//! The engine as the page meets it: JSON in, JSON out.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};

use super::engine::Engine;
use super::host::Page;
use crate::view::Lang;

#[derive(Default)]
struct FakePage {
    messages: RefCell<Vec<Value>>,
    is_stopping: Cell<bool>,
    entered: Cell<Option<usize>>,
}

impl Page for FakePage {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn interrupted(&self) -> bool {
        self.is_stopping.get()
    }

    fn entropy(&self) -> u32 {
        7
    }

    fn has_stack_to_spare(&self) -> bool {
        true
    }

    fn stack_size(&self) -> usize {
        1 << 20
    }

    fn entering(&self, entry: usize) {
        self.entered.set(Some(entry));
    }

    fn receive(&self, json: &str) {
        self.messages.borrow_mut().push(serde_json::from_str(json).unwrap());
    }
}

struct Site {
    page: Rc<FakePage>,
    engine: Engine,
    lang: Lang,
    /// Those of the latest request.
    outputs: Vec<Value>,
}

impl Site {
    fn new() -> Self {
        let page = Rc::new(FakePage::default());
        let engine = Engine::new(&(page.clone() as Rc<dyn Page>));
        Self { page, engine, lang: Lang::En, outputs: Vec::new() }
    }

    /// The reply, which must have the request's name, or the text of the failure.
    fn send(&mut self, name: &str, arguments: Value, bytes: &[u8]) -> Result<Value, String> {
        self.engine.handle(self.lang, json!({ name: arguments }).to_string().as_bytes(), bytes);
        let mut messages = self.page.messages.take();
        let last = messages.pop().unwrap();
        self.outputs = messages.iter().filter_map(|news| news.get("output")).cloned().collect();
        match last.get("reply") {
            Some(reply) => Ok(reply.get(name).expect("a reply of the same name").clone()),
            None => Err(last["failure"]["text"].as_str().unwrap().to_owned()),
        }
    }

    fn ask(&mut self, name: &str, arguments: Value) -> Value {
        self.send(name, arguments, &[]).unwrap()
    }

    fn run(&mut self, code: &str) -> Value {
        self.ask("run", json!({"code": code, "files": {}}))
    }

    fn shown(&self) -> String {
        self.outputs.iter().map(|output| output["text"].as_str().unwrap()).collect()
    }
}

fn code(text: &str) -> Value {
    json!([{"kind": "code", "text": text}])
}

#[test]
fn a_cell_sends_what_it_prints_and_then_its_value() {
    let mut site = Site::new();
    assert_eq!(site.run(r#"print(1); print(2); table(["a"], [[3]])"#)["ok"], true);
    assert_eq!(site.outputs[0], json!({"kind": "print", "text": "1\n"}));
    let last = site.outputs.last().unwrap();
    assert_eq!([&last["kind"], &last["csv"]], ["value", "a\n3\n"]);
}

#[test]
fn an_error_is_marked_in_utf_16_and_says_what_took_effect() {
    let mut site = Site::new();
    let ran = site.run(r#"let a = "🪨"; oops; let b = 2;"#);
    assert_eq!((&ran["ok"], &ran["redo"]), (&json!(false), &json!(r#"let a = "🪨";"#)));
    let mark = &site.outputs[0]["marks"][0];
    assert_eq!([&mark["from"], &mark["to"]], [14, 18]);
}

#[test]
fn stop_ends_a_loop_and_a_seed_repeats_a_session() {
    let mut site = Site::new();
    let mut draw = || {
        site.ask("seed", json!({"seed": 5}));
        site.run("random(0, 1 << 60)");
        site.shown()
    };
    assert_eq!(draw(), draw());
    site.page.is_stopping.set(true);
    site.run("loop {}");
    assert_eq!(site.outputs[0]["cause"], "Interrupted");
}

#[test]
fn commands_are_read_as_in_the_repl_less_those_that_need_a_terminal() {
    let mut site = Site::new();
    site.run("let heap = 3;");
    site.run("：ＶＡＲＳ");
    assert!(site.shown().contains("heap"));
    site.run(":h");
    assert!(site.shown().contains(":play [POSITION]") && !site.shown().contains(":save"));
    assert_eq!(site.run(":play 1 2 --second")["challenge"]["position"], "1 2");
    for (command, cause) in [
        (":save a.rhai", "there are :help, :play, :vars, :reset"),
        (":paly", "`:play`"),
        (":reset\n1 + 1", "takes nothing after it"),
    ] {
        assert_eq!(site.run(command)["ok"], false);
        let failure = site.outputs[0]["text"].as_str().unwrap();
        assert!(failure.contains(cause), "{failure}");
    }
    assert_eq!(site.run(":reset")["redo"], ":reset");
    assert_eq!(site.run("heap")["ok"], false);
}

#[test]
fn the_editor_is_advised_in_its_own_units_and_language() {
    let mut site = Site::new();
    assert_eq!(
        site.ask("tokens", json!({"code": "\"🪨\" + moves"})),
        json!([[0, 4, "text"], [7, 12, "builtin"]])
    );
    assert_eq!(
        site.ask("complete", json!({"code": "\"🪨\"; children_m", "cursor": 16})),
        json!({"from": 6, "names": ["children_move"]})
    );
    assert_eq!(site.ask("help", json!({"name": "nothing_at_all"})), Value::Null);
    assert!(site.ask("signature", json!({"code": "draw("})).as_str().unwrap().contains("draw(p)"));
    site.lang = Lang::Ja;
    let help = site.ask("help_at", json!({"code": "draw", "cursor": 2}));
    assert!(help.as_str().unwrap().contains("石の絵"));
}

#[test]
fn an_exercise_is_marked_and_a_strategy_checked() {
    let mut site = Site::new();
    let path = "exercises/01_first_position";
    assert!(site.ask("lessons", json!({})).as_array().unwrap().iter().any(|l| l["path"] == path));
    let untouched = site.ask("lesson", json!({"path": path}))["cells"].clone();
    let exercise = json!({"path": path, "cells": untouched});
    let mut judge = |cells| {
        let request = json!({"exercise": exercise, "cells": cells, "files": {}, "timed": false});
        site.send("judge", request, &[])
    };
    assert!(judge(untouched).is_err());
    assert_eq!(judge(code("fn triple(n) { (n, n, n) }")), Ok(Value::Null));

    let cells = code("fn strategy(p) { p }");
    site.ask("check", json!({"name": "mine", "cells": cells, "files": {}}));
    assert!(site.outputs.iter().any(|output| output["kind"] == "error"));
}

#[test]
fn a_game_is_the_same_whether_it_goes_on_or_is_played_again() {
    let setup = json!({"challenge": {"position": "1,1"}, "seed": 1, "opponent": null, "files": {}});
    let mut site = Site::new();
    assert_eq!(site.ask("duel", json!({"setup": setup, "lines": []}))["over"], false);
    let request = json!({"setup": setup, "lines": ["(0,1)"]});
    let state = site.ask("duel", request.clone());
    assert_eq!(state["positions"], json!([["1", "1"], ["0", "1"], ["0", "0"]]));
    assert_eq!(Site::new().ask("duel", request), state);
}

#[test]
fn a_notebooks_game_is_played_from_its_code_and_offers_its_moves() {
    let code =
        [r#"let g = game(moves, #{valid: |p| p[0] < p[1], starts: [(1,3)], look: "strip"});"#];
    let setup = json!({"challenge": {"rules": "g"}, "seed": 1, "code": code, "files": {}});
    let mut site = Site::new();
    site.run("let g = misere();");
    let state = site.ask("duel", json!({"setup": setup, "lines": []}));
    assert_eq!(state["look"], "strip");
    assert_eq!(state["moves"], json!([["0", "3"], ["1", "2"]]));
}

#[test]
fn a_hint_names_the_button_only_when_there_is_a_move_to_take_back() {
    let setup = json!({"challenge": {"position": "3,3"}, "seed": 1, "files": {}});
    let hint = |lines: &[&str]| {
        let state = Site::new().ask("duel", json!({"setup": setup, "lines": lines}));
        state["said"][0]["text"].as_str().unwrap().to_owned()
    };
    assert!(hint(&["hint"]).ends_with("hope for a slip."));
    assert!(hint(&["A 1", "hint"]).ends_with("or press Undo."));
}

#[test]
fn a_contest_is_played_a_match_at_a_time() {
    let mut site = Site::new();
    assert!(site.send("match", json!({"pair": [0, 1]}), &[]).unwrap_err().contains("no contest"));
    let meek = json!({"cells": [["fn strategy(p) { moves(p)[0] }", 1]]});
    let names = site.ask("names", json!({"names": ["fox", "fox"]}));
    let entries = json!([[names[0], meek], [names[1], {"ready_made": "father"}]]);
    let pairs =
        site.ask("contest", json!({"entries": entries, "seed": "1", "max": 9, "starts": 2}));
    let result = site.ask("match", json!({"pair": pairs[0]}));
    assert!(site.page.entered.get().is_some());
    assert_eq!(site.ask("standings", json!({"results": [result]}))["places"][0]["name"], "fox (2)");
    assert_eq!(site.ask("replay", json!({"pair": pairs[0]})).as_array().unwrap().len(), 4);
}

#[test]
fn replays_agree_with_the_table() {
    let entry = |body: &str| json!({"cells": [[format!("fn strategy(p) {{ {body} }}"), 1]]});
    let entries = json!([
        ["illegal", entry("p")],
        ["misspelt", entry("mooves(p)")],
        ["late", entry("if p.total < 3 { p } else { moves(p)[0] }")],
        ["endless", entry("let a = []; a.pad(9999999, 0)")],
        ["father", {"ready_made": "father"}],
    ]);
    let mut site = Site::new();
    let pairs = site.ask("contest", json!({"entries": entries, "seed": "1", "starts": 2}));
    for pair in pairs.as_array().unwrap() {
        let scores = site.ask("match", json!({"pair": pair}))["scores"].clone();
        let games = site.ask("replay", json!({"pair": pair}));
        let games = games.as_array().unwrap();
        for side in 0..2 {
            let has_forfeited = |game: &&Value| {
                !game["forfeits"][usize::from(game["entries"][1] == pair[side])].is_null()
            };
            let wins = games.iter().filter(|game| game["winner"] == pair[side]).count();
            assert_eq!(scores[side]["wins"], wins, "{pair}");
            assert_eq!(scores[side]["forfeits"], games.iter().filter(has_forfeited).count());
        }
    }
    let both_fail = &site.ask("replay", json!({"pair": [0, 1]}))[0];
    assert_eq!(both_fail["winner"], Value::Null);
    assert!(both_fail["forfeits"][1]["ja"].as_str().unwrap().contains("1行め"));
    let review = &site.ask("replay", json!({"pair": [2, 4]}))[0]["review"]["en"];
    assert!(review.as_str().unwrap().contains("father") && !review.to_string().contains("second"));
}

#[test]
fn an_entrys_flaw_is_found_without_running_it() {
    let flaw = |code: &str| {
        Site::new().ask("flaw", json!({"name": "fox", "source": {"cells": [[code, 4]]}}))
    };
    assert_eq!(flaw("const X = { loop {} }; fn strategy(p) { p }"), Value::Null);
    assert_eq!(flaw("fn strategy(p) { p.take(0, 1 }")["marks"][0]["number"], 4);
    assert_eq!(flaw("fn stratgy(p) { p }")["message"], "there is no `fn strategy(p)` in fox");
}

#[test]
fn a_request_that_is_not_understood_fails_and_the_next_is_served() {
    let mut site = Site::new();
    assert!(site.send("run", json!({}), &[]).unwrap_err().contains("missing field"));
    assert!(site.send("read", json!({"name": "a.ipynb"}), b"{").unwrap_err().contains("damaged"));
    assert_eq!(site.run("1")["ok"], true);
}

#[test]
fn a_cell_says_which_names_it_gives_and_uses() {
    let mut site = Site::new();
    for (code, declares, reads) in [
        ("let a = a + b; a * 2", "a", "a b"),
        ("fn f(n) { let m = n; f(g(m)) } const K = 1;", "K f", "g"),
        ("let (x, y) = p; prove(|n, k| n | k > x)", "x y", "p prove"),
        ("for (q, i) in all { total += q[i].size; }", "", "all total"),
        ("import \"tools\" as t; `${t::f(山)}`", "t", "山"),
    ] {
        let words = |text: &str| json!(text.split_whitespace().collect::<Vec<_>>());
        let expected = json!({"declares": words(declares), "reads": words(reads)});
        assert_eq!(site.ask("usage", json!({"code": code})), expected, "{code}");
    }
}

#[test]
fn an_import_is_found_and_renamed_but_not_in_a_comment() {
    let mut site = Site::new();
    let code = "import \"1/2\" as a; // import \"1/2\"";
    assert_eq!(site.ask("imports", json!({"code": code})), json!(["1/2"]));
    let renamed = site.ask("rename_imports", json!({"code": code, "new_names": {"1/2": "half"}}));
    assert_eq!(renamed, "import \"half\" as a; // import \"1/2\"");
}

#[test]
fn a_cell_says_whether_it_may_have_changed_the_session() {
    let mut site = Site::new();
    for (code, had_effect) in [
        ("let n = 1;", true),
        ("n = 2; oops", true),
        ("n = ", false),
        (":vars", false),
        (":reset", true),
    ] {
        assert_eq!(site.run(code)["had_effect"], had_effect, "{code}");
    }
    assert_eq!(site.run("oops")["stopped"], false);
    site.page.is_stopping.set(true);
    assert_eq!(site.run("loop {}")["stopped"], true);
}

#[test]
fn results_keep_their_warning_in_every_file() {
    let mut site = Site::new();
    site.run("draw((1,2))");
    let outputs = site.outputs.clone();
    for (state, warning, read_back) in [
        ("current", None, "from_file"),
        ("from_file", Some("Not yet run here"), "from_file"),
        ("out_of_date", Some("Out of date"), "out_of_date"),
    ] {
        let cell =
            json!({"kind": "code", "text": "x", "results": {"outputs": outputs, "state": state}});
        let [html, ipynb] = ["html", "ipynb"].map(|format| {
            let request = json!({"format": format, "name": "a", "book": {"cells": [cell]}, "with_code": false});
            site.ask("write", request)["text"].as_str().unwrap().to_owned()
        });
        for file in [&html, &ipynb] {
            assert_eq!(
                ["Not yet run here", "Out of date"].into_iter().find(|w| file.contains(w)),
                warning
            );
        }
        let book = site.send("read", json!({"name": "a.ipynb"}), ipynb.as_bytes()).unwrap();
        let results = &book["cells"][0]["results"];
        assert_eq!(
            (&results["state"], &results["outputs"][0]["svg"]),
            (&json!(read_back), &outputs[0]["svg"])
        );
    }
}

#[test]
fn a_script_carries_its_title_settings_and_photos() {
    let photo = json!({"a [1].png": {"image/png": "AAAA"}});
    let cells = json!([
        {"kind": "markdown", "text": "![](<attachment:a [1].png>)", "attachments": photo},
        {"kind": "code", "text": "oops", "hide": true, "error": true},
    ]);
    let book = json!({"cells": cells, "title": "1/2\u{2028}?", "backup": {"id": "a"}});
    let mut site = Site::new();
    let made =
        site.ask("write", json!({"format": "rhai", "name": "", "book": book, "with_code": true}));
    let script = made["text"].as_str().unwrap().replace('\n', "\r\n");
    assert_eq!(site.send("read", json!({"name": "a.rhai"}), script.as_bytes()), Ok(book));
    let note = site.ask("note", json!({"cell": cells[0]}));
    assert!(note["text"].as_str().unwrap().contains("<img src=\"data:image/png;base64,AAAA\""));
}
