//! What holds for every lesson in `scripts/report` and `scripts/beyond`.

use miyama::Lang;

use crate::report::scripts_in;
use crate::support::{Desk, Notebook, cases, has_japanese};

struct Lesson {
    name: String,
    parts: Vec<Part>,
}

struct Part {
    /// What follows its `// %%`.
    options: String,
    text: String,
}

impl Part {
    fn is_code(&self) -> bool {
        !self.has("[markdown]")
    }

    fn has(&self, option: &str) -> bool {
        self.options.contains(option)
    }

    fn is_in(&self, lang: Lang) -> bool {
        self.has(&format!("lang=\"{}\"", lang.tag()))
    }
}

impl Lesson {
    fn code(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter(|part| part.is_code()).map(|part| &*part.text)
    }

    /// The words of its "try it", and its answer.
    fn try_it(&self, lang: Lang) -> (&str, &str) {
        let heading = if lang == Lang::En { "**Try it.**" } else { "**やってみよう**" };
        let prose = || self.parts.iter().filter(move |part| part.is_in(lang));
        let task = prose().find_map(|part| Some(part.text.split_once(heading)?.1));
        let answer = prose().find(|part| part.has("answer=true")).map(|part| &*part.text);
        task.zip(answer).unwrap_or_else(|| panic!("{} lacks a try it or its answer", self.name))
    }

    fn run(&self, lang: Lang) -> (Notebook, Vec<String>) {
        let mut notebook = Notebook::speaking(lang);
        let shown = self.code().map(|code| notebook.ok(code)).collect();
        (notebook, shown)
    }
}

fn lessons() -> Vec<Lesson> {
    let part = |text: &str| {
        let (options, text) = text.split_once('\n').unwrap();
        let is_prose = options.contains("[markdown]");
        let lines = text.lines().map(|line| if is_prose { line[2..].trim_start() } else { line });
        Part { options: options.to_owned(), text: lines.collect::<Vec<_>>().join("\n") }
    };
    let scripts = [scripts_in("report"), scripts_in("beyond")].concat().into_iter();
    scripts
        .map(|(name, text)| Lesson { name, parts: text.split("// %%").skip(1).map(part).collect() })
        .collect()
}

/// The code in some Markdown, inline or fenced.
fn code_in(markdown: &str) -> Vec<String> {
    let (mut pieces, mut is_fenced) = (Vec::new(), false);
    for event in pulldown_cmark::TextMergeStream::new(pulldown_cmark::Parser::new(markdown)) {
        use pulldown_cmark::{Event, Tag};
        match &event {
            Event::Code(code) => pieces.push(code.to_string()),
            Event::Text(code) if is_fenced => pieces.push(code.to_string()),
            _ => {}
        }
        is_fenced = matches!(event, Event::Start(Tag::CodeBlock(_)));
    }
    pieces
}

#[test]
fn all_prose_is_in_both_languages() {
    for Lesson { name, parts } in lessons() {
        let prose: Vec<&Part> = parts.iter().filter(|part| !part.is_code()).collect();
        for pair in prose.chunks(2) {
            assert!(pair[0].is_in(Lang::En) && has_japanese(&pair[1].text), "{name}");
            assert_eq!(pair[0].options.replace("\"en\"", "\"ja\""), pair[1].options, "{name}");
        }
    }
}

/// A reader changes the rules of the lessons beyond the report, so those assert nothing themselves.
#[test]
fn the_reports_checks_are_folded_away_and_the_other_lessons_have_theirs_here() {
    let projects: Vec<_> = cases(include_str!("../cases/projects.tsv")).collect();
    for lesson in lessons() {
        let name = &lesson.name;
        let is_a_check = |part: &&Part| part.is_code() && part.text.contains("assert");
        let own: Vec<&Part> = lesson.parts.iter().filter(is_a_check).collect();
        assert!(own.iter().all(|part| part.has("hide=true")), "{name}");
        let checks = projects.iter().find(|(project, _)| name.ends_with(project));
        assert_eq!(own.is_empty(), checks.is_some(), "{name}");
        if let Some((_, checks)) = checks {
            lesson.run(Lang::En).0.ok(checks);
        }
    }
}

#[test]
fn the_lesson_that_invites_changes_is_right_as_it_comes_and_runs_with_other_rules() {
    let lesson =
        lessons().into_iter().find(|lesson| lesson.name.ends_with("invent_a_game")).unwrap();
    let (_, shown) = lesson.run(Lang::En);
    for answer in ["Is 13 a winning form? No.", "hand over (549755813887)."] {
        assert!(shown.iter().any(|text| text.contains(answer)), "{answer}");
    }
    let mut notebook = Notebook::new();
    for code in lesson.code() {
        notebook.ok(&code.replace("n / 2", "n / 3").replace("p.total - 2", "p.total - 3"));
    }
    assert_eq!(notebook.ok("print(shift.status)"), "refuted");
}

#[test]
fn the_prose_before_a_verdict_names_its_letters() {
    for lesson in lessons() {
        let (_, shown) = lesson.run(Lang::En);
        let places = (0..lesson.parts.len()).filter(|&place| lesson.parts[place].is_code());
        for (place, shown) in places.zip(shown) {
            let named = ["Proved for all ", "Checked for "]
                .iter()
                .find_map(|start| shown.split_once(start));
            let Some((_, rest)) = named else { continue };
            let words = rest.split([' ', ',', '.']).filter(|word| !word.is_empty());
            for letter in words.take_while(|word| word.len() == 1) {
                for lang in [Lang::En, Lang::Ja] {
                    let is_read = |part: &&Part| part.is_in(lang) && !part.has("about_code=true");
                    let prose = lesson.parts[..place].iter().filter(is_read);
                    let mut words =
                        prose.flat_map(|part| part.text.split(|c: char| !c.is_ascii_alphabetic()));
                    assert!(
                        words.any(|word| word == letter),
                        "{}: {letter} in {lang:?}",
                        lesson.name
                    );
                }
            }
        }
    }
}

#[test]
fn every_cell_gives_the_same_when_it_is_run_again_in_any_order() {
    for lesson in lessons() {
        let (mut notebook, shown) = lesson.run(Lang::En);
        let cells: Vec<(&str, &String)> = lesson.code().zip(&shown).collect();
        for (code, first) in cells.into_iter().rev() {
            assert_eq!(notebook.ok(code), *first, "{}: {code}", lesson.name);
        }
    }
}

#[test]
fn each_try_it_has_an_empty_cell_and_an_answer_and_its_code_runs_as_it_is_written() {
    for lesson in lessons() {
        let (name, parts) = (&lesson.name, &lesson.parts);
        let at = parts.iter().position(|part| part.text.contains("**やってみよう**")).expect(name);
        let (room, answer) = (&parts[at + 1], &parts[at + 2]);
        assert!(room.is_code() && room.text.is_empty() && answer.has("answer=true"), "{name}");

        let [english, japanese] = [Lang::En, Lang::Ja].map(|lang| {
            let (task, answer) = lesson.try_it(lang);
            [code_in(task), code_in(answer)].concat()
        });
        assert_eq!(english, japanese, "{name}");
        let (mut notebook, _) = lesson.run(Lang::En);
        for code in english {
            notebook.ok(&code);
        }
    }
}

#[test]
fn the_answers_say_what_the_code_gives() {
    let lessons = lessons();
    // The lesson, the start of some code in its try it or its answer, and what both must have.
    for (name, start, fact) in [
        ("first_tries", "moves", "15"),
        ("n_1_cases", "reply_table", "(1,1)"),
        ("two_heaps", "move_into", "(4,4)"),
        ("1_1_n_cases", "counting_tree", "(2,3,3)"),
        ("1_2_n_cases", "reply_table", "(1,2,2)"),
        ("1_4_5", "reply_table((1,6,6)", "(0,6,6)"),
        ("1_6_7", "is_move((1,5,7), (1,4,5))", "false"),
        ("1_6_7", "is_move((1,5,7), (1,5,4))", "true"),
        ("1_8_9_induction", "reply(", "(1,36,37)"),
        ("1_8_9_induction", "induction", "(0,2,2)"),
        ("childrens_method", "win_chance(children_move, (3", "0.971"),
        ("childrens_method", "win_chance(children_move, (6", "0.99999"),
        ("binary_method", "winning_moves", "(3,4,7)"),
        ("three_games", "review", "(2,5,7)"),
        ("open_question", "let fives", "(5,8n+3,8n+6)"),
        ("last_stone_loses", "prove_strategy", "(0,0,2)"),
        ("the_21_game", "losing_positions", "26"),
        ("wythoff", "best_move(G.position(10", "(9,15)"),
        ("wythoff", "best_move(G.position(14", "(8,13)"),
        ("wythoff", "solve", "(2,2)"),
        ("a_chocolate_bar", "best_move", "(100,99)"),
        ("coins_on_a_strip", "best_move", "(2,5,8)"),
        ("grundy_and_kayles", "best_move", "(3,999995,5)"),
        ("grundy_and_kayles", "period", "34"),
        ("taking_primes", "losing_positions", "19"),
    ] {
        let lesson = lessons.iter().find(|lesson| lesson.name.ends_with(name)).expect(name);
        let (task, answer) = lesson.try_it(Lang::Ja);
        assert!(answer.contains(fact) && lesson.try_it(Lang::En).1.contains(fact), "{name}");
        let mut code = [code_in(task), code_in(answer)].concat().into_iter();
        let shown = lesson.run(Lang::Ja).0.ok(&code.find(|code| code.starts_with(start)).unwrap());
        assert!(shown.contains(fact), "{name}: {shown}");
    }
}

/// The keywords and the operators in some code, outside its text and its comments.
fn syntax_in(code: &str) -> Vec<&'static str> {
    // Each comes before any that is a part of it.
    const SIGNS: [&str; 30] = [
        "..=", "..", "!in", "!=", "==", "<=", ">=", "+=", "-=", "=>", "&&", "||", "**", "#{", "!",
        "|", "<", ">", "%", "^", "&", "*", "/", "+", "-", "[", "=", ";", "`", "\"",
    ];
    const KEYWORDS: [&str; 13] = [
        "let", "const", "fn", "if", "else", "for", "while", "loop", "return", "break", "continue",
        "throw", "switch",
    ];
    let outside: Vec<&str> = code.split(['"', '`']).step_by(2).collect();
    let outside = outside.join(" ");
    let mut rest: String = outside.lines().filter_map(|line| line.split("//").next()).collect();
    let words: Vec<&str> = rest.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut found: Vec<&str> = KEYWORDS.into_iter().filter(|word| words.contains(word)).collect();
    rest.extend(code.chars().filter(|c| "\"`".contains(*c)));
    for sign in SIGNS {
        if rest.contains(sign) {
            rest = rest.replace(sign, " ");
            found.push(sign);
        }
    }
    found
}

#[test]
fn each_piece_of_syntax_is_explained_before_it_first_appears() {
    for lang in [Lang::En, Lang::Ja] {
        let mut explained = Vec::new();
        for Lesson { name, parts } in lessons() {
            for part in parts {
                if part.has("about_code=true") && part.is_in(lang) {
                    explained.extend(code_in(&part.text).iter().flat_map(|code| syntax_in(code)));
                } else if part.is_code() && !part.has("hide=true") {
                    let mut new = syntax_in(&part.text);
                    new.retain(|piece| !explained.contains(piece));
                    assert!(new.is_empty(), "{name} does not explain {new:?} in {}", part.text);
                }
            }
        }
    }
}

#[test]
fn without_its_code_the_report_is_prose_and_results_alone() {
    let report = Desk::new().run(&["report", "--no-code", "--lang", "ja"]).ok();
    assert!(report.contains("↑(1,2,3)→↓(0,2,3)→↑(0,2,2)") && report.contains("(1,4,3), (1,4,2)"));
    for word in ["assert", "let ", "|n|", "fn ", "proved"] {
        assert!(!report.contains(word), "{word}");
    }
    for (name, text) in scripts_in("beyond") {
        let shown = Desk::new().write("s.rhai", text).run(&["report", "--no-code", "s.rhai"]).ok();
        assert!(!shown.contains("|a, "), "{name}");
    }
}

#[test]
fn counting_ahead_of_the_proofs_says_which_forms_come_first() {
    let step = lessons().into_iter().find(|lesson| lesson.name.ends_with("open_question"));
    let (mut notebook, _) = step.unwrap().run(Lang::En);
    assert!(notebook.error("count_forms(6, known)").message().contains("smallest heap of 5"));
}

#[test]
fn the_twins_rule_plays_on_from_wherever_it_lands() {
    let lesson = lessons().into_iter().find(|lesson| lesson.name.contains("1_8_9")).unwrap();
    let (mut notebook, _) = lesson.run(Lang::En);
    let everywhere = "[|n| (1, 2*n, 2*n + 1), |n| (1, 2*n + 1, 2*n), |n| (0, n, n)]";
    assert_eq!(notebook.ok(&format!("print(induction({everywhere}, [], reply).status)")), "proved");
}
