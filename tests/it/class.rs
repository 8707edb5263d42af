//! The right mark for the right pupil, however a school delivers the work.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};

use crate::support::{Desk, Run, zip};

const RIGHT: &str = "fn f() { 1 }";
const WRONG: &str = "fn f() { 2 }";
const EXERCISE: &str =
    "// %% [markdown]\n// # Question\n// %%\nfn f() {}\n// %% check=true\nassert_eq(f(), 1);\n";
const NAMES: [&str; 2] = ["1. Warm-up", "2. More"];
const PACKS: [&str; 2] = ["Week 1", "Week 2"];
const STRATEGY: &str = "fn strategy(p) { moves(p)[0] }";

/// Two packs whose exercises have the same names, headings and checks.
fn desk() -> Desk {
    let desk = Desk::new();
    for (pack, name) in PACKS.iter().flat_map(|pack| NAMES.map(|name| (pack, name))) {
        desk.write(&format!("{pack}/exercises/{name}.rhai"), EXERCISE);
    }
    desk
}

fn stamped(nickname: &str, stamp: &Value, code: &str) -> String {
    format!("// miyama: {}\n{code}", json!({"nickname": nickname, "stamp": stamp}))
}

/// The first exercise of the first pack, as the site hands it in.
fn warm_up(nickname: &str, author: &str, version: u64, code: &str) -> String {
    let exercise = "packs/Week 1/exercises/1. Warm-up";
    stamped(nickname, &json!({"exercise": exercise, "author": author, "version": version}), code)
}

fn link(text: &str) -> String {
    let json = json!({"name": "1. Warm-up", "text": text}).to_string();
    let code = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 9));
    format!("https://school.example/nim/#share=1.{code}")
}

/// Each row of the first pack's sheet, as its name and marks.
fn sheet(desk: &Desk, arguments: &[&str]) -> (Vec<String>, Run) {
    let run =
        desk.run(&[&["exercises", "--from", PACKS[0], "--csv", "out.csv"], arguments].concat());
    assert_eq!(run.status, 0, "{run:?}");
    let row = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        format!("{} {}{}", cells[0], cells[2], cells[3])
    };
    (desk.read("out.csv").lines().skip(1).map(row).collect(), run)
}

/// What one pupil hands in at one time.
#[derive(Clone, Debug)]
struct Attempt {
    pack: usize,
    exercise: usize,
    is_right: bool,
}

#[derive(Clone, Debug)]
struct Pupil {
    nickname: &'static str,
    attempts: Vec<Attempt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    FilesSideBySide,
    LinksInOneText,
    BackupsSideBySide,
    FolderEach,
    ZipOfBackupsInFolders,
    Teams,
    Form,
}

impl Pupil {
    /// The path and the text of each attempt's script.
    fn scripts(&self, number: usize) -> Vec<(String, String)> {
        let script = |(version, attempt): (usize, &Attempt)| {
            let path =
                format!("packs/{}/exercises/{}", PACKS[attempt.pack], NAMES[attempt.exercise]);
            let stamp =
                json!({"exercise": path, "author": format!("id{number}"), "version": version});
            let code = if attempt.is_right { RIGHT } else { WRONG };
            (format!("{path}.rhai"), stamped(self.nickname, &stamp, code))
        };
        self.attempts.iter().enumerate().map(script).collect()
    }

    fn marks(&self, nothing: &'static str) -> String {
        let mark = |exercise| {
            let mut attempts = self.attempts.iter().rev();
            let last = attempts.find(|one| (one.pack, one.exercise) == (0, exercise));
            last.map_or(nothing, |last| if last.is_right { "✓" } else { "✗" })
        };
        [mark(0), mark(1)].concat()
    }
}

/// Writes the class as the school would deliver it, newest first, and gives the path to mark.
fn deliver(desk: &Desk, class: &[Pupil], layout: Layout) -> String {
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    let mut lines = "Timestamp,Your name,Nickname,Link\n".to_owned();
    for (number, pupil) in class.iter().enumerate() {
        let (name, nickname) = (format!("Pupil {number}"), pupil.nickname);
        for (version, (path, text)) in pupil.scripts(number).into_iter().enumerate().rev() {
            let file =
                format!("{} ({}).rhai", NAMES[pupil.attempts[version].exercise], files.len());
            let manifest =
                json!({"nickname": nickname, "author": format!("id{number}")}).to_string();
            let backup = zip(&[("miyama.json", manifest.as_bytes()), (&path, text.as_bytes())]);
            let zip_name = format!("miyama-{nickname} ({}).zip", files.len());
            lines += &format!("9:{version},{name},{nickname},{}\n", link(&text));
            files.push(match layout {
                Layout::BackupsSideBySide => (zip_name, backup),
                Layout::ZipOfBackupsInFolders => (format!("1A/{name}/{zip_name}"), backup),
                Layout::FolderEach => (format!("{name}/{file}"), text.into()),
                Layout::Teams => {
                    let version = version + 1;
                    (format!("Submitted files/{name}/Nim/Version {version}/{file}"), text.into())
                }
                _ => (file, text.into()),
            });
        }
    }
    let (path, bytes) = match layout {
        Layout::Form => ("form.csv", lines.into_bytes()),
        Layout::LinksInOneText => ("links.txt", lines.replace(',', " ").into_bytes()),
        _ => (
            "class.zip",
            zip(&files.iter().map(|(path, bytes)| (&**path, &bytes[..])).collect::<Vec<_>>()),
        ),
    };
    desk.write(path, bytes);
    path.to_owned()
}

#[test]
fn each_pupil_has_exactly_one_right_row_in_every_layout() {
    use Layout::*;
    let attempt = (0..2_usize, 0..2_usize, any::<bool>())
        .prop_map(|(pack, exercise, is_right)| Attempt { pack, exercise, is_right });
    let pupil =
        (prop::sample::select(&["fox", "きつね", ""][..]), prop::collection::vec(attempt, 1..5))
            .prop_map(|(nickname, attempts)| Pupil { nickname, attempts });
    let has_work =
        |class: &Vec<Pupil>| class.iter().any(|pupil| pupil.marks("").chars().count() > 0);
    let classes = prop::collection::vec(pupil, 2..7).prop_filter("there is work to mark", has_work);
    let config = Config { cases: 12, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let desk = desk();
    let result = runner.run(&classes, |class| {
        for layout in [
            FilesSideBySide,
            LinksInOneText,
            BackupsSideBySide,
            FolderEach,
            ZipOfBackupsInFolders,
            Teams,
            Form,
        ] {
            let (mut rows, _) = sheet(&desk, &[&deliver(&desk, &class, layout)]);
            let is_named = [FolderEach, ZipOfBackupsInFolders, Teams, Form].contains(&layout);
            let nothing = if [BackupsSideBySide, ZipOfBackupsInFolders].contains(&layout) {
                "-"
            } else {
                "?"
            };
            // Without the school's names, a row is known by its nickname, which may have a number.
            let known_as =
                |name: &str| ["fox", "きつね"].into_iter().find(|one| name.starts_with(one));
            let row = |(number, pupil): (usize, &Pupil)| {
                let name = if is_named { &format!("Pupil {number}") } else { pupil.nickname };
                format!("{name} {}", pupil.marks(nothing))
            };
            let mut expected: Vec<String> = class.iter().enumerate().map(row).collect();
            for row in rows.iter_mut().filter(|_| !is_named) {
                let (name, marks) = row.rsplit_once(' ').unwrap();
                *row = format!("{} {marks}", known_as(name).unwrap_or_default());
            }
            rows.sort();
            expected.sort();
            prop_assert_eq!(rows, expected, "{:?}", layout);
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_schools_folder_outranks_the_author_of_a_copied_file() {
    let desk = desk();
    let fox = warm_up("fox", "a", 1, RIGHT);
    desk.write("class/Aoi/x.rhai", &fox).write("class/Ben/x.rhai", &fox);
    for given in [&["class"][..], &["class/Aoi", "class/Ben"]] {
        let (rows, run) = sheet(&desk, given);
        assert_eq!(rows, ["Aoi ✓?", "Ben ✓?"]);
        assert!(run.err.contains("Aoi, Ben are kept apart") && run.err.contains("same browser"));
    }
}

#[test]
fn two_classes_of_files_side_by_side_are_not_two_pupils() {
    let desk = desk();
    for (path, author, code) in
        [("1A/x", "a", RIGHT), ("1A/y", "b", WRONG), ("1B/x", "c", WRONG), ("1B/y", "d", RIGHT)]
    {
        desk.write(&format!("year/{path}.rhai"), warm_up(author, author, 1, code));
    }
    assert_eq!(sheet(&desk, &["year"]).0, ["a ✓?", "b ✗?", "c ✗?", "d ✓?"]);
}

#[test]
fn two_pupils_on_one_device_are_kept_apart_until_the_teacher_joins_them() {
    let desk = desk();
    desk.write("c/0.rhai", warm_up("", "a", 0, "fn f() { 3 }"));
    desk.write("c/1.rhai", warm_up("fox", "a", 1, WRONG))
        .write("c/2.rhai", warm_up("owl", "a", 2, RIGHT));
    desk.write("c/3.rhai", warm_up("cat", "b", 1, RIGHT));
    let (rows, run) = sheet(&desk, &["c"]);
    assert_eq!(rows, ["cat ✓?", "fox ✗?", "owl ✓?"]);
    assert!(run.err.contains(r#"--join "owl" "fox""#), "{}", run.err);
    let corrected = ["c", "--rename", "fox", "Aoi", "--join", "owl", "fox"];
    assert_eq!(sheet(&desk, &corrected).0, ["Aoi ✓?", "cat ✓?"]);
    assert_eq!(sheet(&desk, &["c", "--remove", "fox"]).0, ["cat ✓?", "owl ✓?"]);
    desk.run(&["exercises", "c", "--from", PACKS[0], "--remove", "bat"])
        .fails(2, "no row called bat");
}

#[test]
fn work_from_an_editor_goes_by_its_folder_and_its_name() {
    let desk = desk();
    for (path, code) in [
        ("10 Aoi/nim/exercises/1. Warm-up.rhai.txt", RIGHT),
        ("2 Ben/exercises/1. Warm-up.rhai", WRONG),
        ("2 Ben/exercises/1. Warm-up (1).rhai", RIGHT),
        ("Cho - 1. Warm-up.rhai", RIGHT),
        ("Cho - 2. More.rhai", WRONG),
        ("Dai/essay.docx", ""),
        ("Emi/.DS_Store", ""),
        ("Fumi/answer.rhai", EXERCISE),
    ] {
        desk.write(&format!("c/{path}"), code);
    }
    desk.write("c/miyama-owl.zip", zip(&[("miyama.json", br#"{"nickname": "owl"}"#)]));
    let (rows, run) = sheet(&desk, &["c"]);
    assert_eq!(rows, ["2 Ben ✓?", "10 Aoi ✓?", "Cho ✓✗", "Dai ??", "Emi ??", "Fumi ??", "owl --"]);
    for reason in ["A newer copy", "says which exercise it answers", "It is empty"] {
        assert!(run.err.contains(reason), "{reason}: {}", run.err);
    }
}

#[test]
fn a_second_download_has_the_same_pupils_unless_they_are_only_numbers() {
    let desk = desk();
    for (given, code) in [("class.zip", WRONG), ("class (1).zip", RIGHT)] {
        let (first, second) =
            (format!("Aoi/{}.rhai", NAMES[usize::from(code == RIGHT)]), "7/2. More.rhai");
        desk.write(given, zip(&[(&first, code.as_bytes()), (second, code.as_bytes())]));
    }
    assert_eq!(sheet(&desk, &["class.zip", "class (1).zip"]).0, ["7 ?✓", "7 (2) ?✗", "Aoi ✗✓"]);
}

#[test]
fn what_may_be_a_friends_work_is_listed() {
    let desk = desk();
    let fox = warm_up("fox", "a", 1, RIGHT);
    desk.write("c/Aoi - x.rhai", &fox).write("c/Ben - x.rhai", &fox);
    let manifest = br#"{"nickname": "owl", "author": "b"}"#;
    desk.write(
        "c/owl.zip",
        zip(&[("miyama.json", manifest), ("notebooks/x.rhai", fox.as_bytes())]),
    );
    let (rows, run) = sheet(&desk, &["c"]);
    assert_eq!(rows, ["fox ✓?", "owl --"]);
    assert!(run.err.contains("Aoi - x.rhai is left out") && run.err.contains("may be a friend's"));
}

#[test]
fn a_nickname_alone_joins_nothing() {
    let desk = desk();
    let old = |code| format!("// miyama: {{\"nickname\": \"fox\"}}\n{code}");
    desk.write("c/1. Warm-up.rhai", old(RIGHT)).write("c/2. More.rhai", old(WRONG));
    let (rows, run) = sheet(&desk, &["c", &link(&old(RIGHT))]);
    assert_eq!(rows, ["fox ✓?", "fox (2) ?✗"]);
    assert!(run.err.contains("the same name") && run.err.contains("which exercise"), "{}", run.err);
}

#[test]
fn a_file_from_init_knows_its_pack() {
    let desk = desk();
    for (pupil, pack) in [("Aoi", PACKS[0]), ("Ben", PACKS[1])] {
        desk.run(&["init", &format!("c/{pupil}"), "--from", pack]).ok();
        let path = format!("c/{pupil}/exercises/1. Warm-up.rhai");
        desk.write(&path, desk.read(&path).replace("fn f() {}", RIGHT));
    }
    let (rows, run) = sheet(&desk, &["c"]);
    assert_eq!(rows, ["Aoi ✓-", "Ben ??"]);
    assert!(run.err.contains("“1. Warm-up” of the pack “Week 2”"), "{}", run.err);

    desk.write("Week 1/exercises/2. More.rhai", EXERCISE.replace("Question", "Corrected"));
    let progress = desk.run(&["exercises", "c/Aoi", "--from", PACKS[0]]).ok();
    assert!(
        progress.contains("The question now reads:\n") && progress.contains("1 of 2"),
        "{progress}"
    );
}

#[test]
fn a_form_knows_a_pupil_by_their_address_and_has_a_row_for_one_with_no_link() {
    let desk = desk();
    let [right, wrong] =
        [("a", RIGHT), ("b", WRONG)].map(|(id, code)| link(&warm_up("fox", id, 1, code)));
    let form = format!(
        "タイムスタンプ,メールアドレス,氏名,ニックネーム,リンク\r\n1,a@x,山田,fox,{wrong}\r\n2,b@x,山田,fox,\"{wrong}\"\r\n\
         3,a@x,山田 葵,fox,{right}\r\n4,c@x,森,owl,できませんでした\r\n"
    );
    desk.write("form.csv", encoding_rs::SHIFT_JIS.encode(&form).0);
    assert_eq!(sheet(&desk, &["form.csv"]).0, ["山田 ✓?", "山田 (2) ✗?", "森 ??"]);
}

#[test]
fn no_table_replaces_what_was_handed_in() {
    let desk = desk();
    let links = link(&warm_up("fox", "a", 1, STRATEGY));
    desk.write("c/links.csv", &links).write("empty.csv", "");
    for command in [&["exercises"][..], &["tournament", "father"]] {
        for (given, csv) in
            [("c/links.csv", "c/links.csv"), ("c", "c/./links.csv"), ("empty.csv", "empty.csv")]
        {
            desk.run(&[command, &[given, "--csv", csv]].concat()).fails(2, "would replace");
        }
    }
    assert_eq!(desk.read("c/links.csv"), links);
}

#[test]
fn a_position_in_a_table_is_no_negative_number() {
    let csv =
        Desk::new().run(&["eval", r#"print(to_csv(table([["(7)", (1,200), (1,2), -7]])))"#]).ok();
    assert!(csv.contains(r#"'(7),"'(1,200)","(1,2)",-7"#), "{csv}");
}

/// Each entry's name, with a `!` if it forfeits, in order of name.
fn entered(desk: &Desk, paths: &[&str]) -> (Vec<String>, Run) {
    let options =
        ["tournament", "random", "father", "--starts", "1", "--max", "2", "--csv", "out.csv"];
    let run = desk.run(&[&options, paths].concat());
    assert_eq!(run.status, 0, "{run:?}");
    let entry = |row: &str| {
        let cells: Vec<&str> = row.split(',').collect();
        format!("{}{}", cells[1], if cells[4] == "0" { "" } else { "!" })
    };
    let mut names: Vec<String> = desk.read("out.csv").lines().skip(1).map(entry).collect();
    names.retain(|name| name != "random" && name != "father");
    names.sort();
    (names, run)
}

fn entry(nickname: &str, author: &str, version: u64, code: &str) -> String {
    stamped(nickname, &json!({"author": author, "version": version, "entry": true}), code)
}

#[test]
fn each_pupil_plays_once_with_their_newest_entry() {
    let desk = Desk::new();
    let broken = "fn strategy(p) { p }";
    desk.write("c/fox.rhai", entry("fox", "a", 2, STRATEGY));
    desk.write("c/fox (1).rhai", entry("fox", "b", 1, STRATEGY));
    desk.write("c/fox (2).rhai", entry("fox", "a", 1, broken));
    assert_eq!(entered(&desk, &["c"]).0, ["fox", "fox (2)"]);
    for (path, code) in [
        ("Aoi/Nim/Version 2", broken),
        ("Aoi/Nim/Version 10", STRATEGY),
        ("Ben/Nim/Version 1", STRATEGY),
    ] {
        desk.write(&format!("t/Submitted files/{path}/mine.rhai"), code);
    }
    desk.write("t/Working files/Aoi/Nim/mine.rhai", broken);
    assert_eq!(entered(&desk, &["t"]).0, ["Aoi", "Ben"]);
    assert_eq!(
        entered(&desk, &["t/Submitted files/Aoi", "t/Submitted files/Ben"]).0,
        ["Aoi", "Ben"]
    );
}

#[test]
fn a_work_zip_enters_the_strategy_that_the_pupil_chose() {
    let backup = |nickname: &str, own: &str| {
        zip(&[
            ("miyama.json", json!({ "nickname": nickname }).to_string().as_bytes()),
            ("exercises/06_two_heap_strategy.rhai", b"fn strategy(p) { (0, 0) }"),
            ("notebooks/idea.rhai", own.as_bytes()),
            ("strategies/template.rhai", b"fn strategy(p) { p }"),
        ])
    };
    let desk = Desk::new();
    desk.write("c/a.zip", backup("fox", &entry("fox", "a", 1, STRATEGY)));
    desk.write("c/b.zip", backup("owl", STRATEGY)).write("c/c.zip", backup("cat", "1 + 1"));
    let (names, run) = entered(&desk, &["c"]);
    assert_eq!(names, ["cat!", "fox"]);
    assert!(run.err.contains("whether the entry is this or c/b.zip/"), "{}", run.err);
}

#[test]
fn an_entry_with_no_nickname_is_named_by_what_sets_its_file_apart() {
    for (paths, expected) in [
        (&["fox.rhai"][..], &["fox"][..]),
        (&["entries/fox.rhai", "entries/owl.rhai.txt"], &["fox", "owl"]),
        (&["fox.rhai", "aoi/template.rhai"], &["aoi", "fox"]),
        (
            &["1A/aoi/template.rhai", "1A/ben/template.rhai", "1B/aoi/template.rhai"],
            &["1A/aoi", "1A/ben", "1B"],
        ),
    ] {
        let desk = Desk::new();
        paths.iter().for_each(|path| _ = desk.write(&format!("c/{path}"), STRATEGY));
        assert_eq!(entered(&desk, &["c"]).0, expected);
    }
}

#[test]
fn links_are_found_in_mail_and_in_a_schools_pages() {
    let [fox, owl, cat] = ["fox", "owl", "cat"].map(|name| link(&entry(name, name, 1, STRATEGY)));
    let (start, end) = fox.split_at(60);
    let mail = format!("Here:{start}\r\n{end}\nThanks\n({})。{cat}{cat}", owl.replace('#', "%23"));
    let desk = Desk::new();
    assert_eq!(entered(desk.write("mail.txt", mail), &["mail.txt"]).0, ["cat", "fox", "owl"]);
    desk.write("c/aoi/text.html", format!("<a href=\"{fox}\">{fox}</a>"))
        .write("c/ben/link.txt", owl);
    assert_eq!(entered(&desk, &["c"]).0, ["fox", "owl"]);
    // A link from the first release has nothing but its own name.
    assert_eq!(entered(&desk, &[&link(STRATEGY)]).0, ["1. Warm-up"]);
}

#[test]
fn a_link_that_holds_no_work_has_its_reason() {
    let whole = link(STRATEGY);
    for (text, reason) in [
        ("https://a.example/?lang=en&open=strategies/template", "holds no work"),
        ("https://a.example/?notebook=12ab", "holds no work"),
        (&whole[..whole.len() - 9], "cut off"),
        ("https://a.example/#share=2.AAAA", "newer"),
        ("#share=", "cut off"),
        ("Good morning", "no share link"),
    ] {
        let (names, run) = entered(Desk::new().write("c/note.txt", text), &["c"]);
        assert!(names.is_empty() && run.err.contains(reason), "{text}: {}", run.err);
    }
}
