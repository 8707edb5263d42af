use crate::support::Desk;

const SCRIPT: &str = "// %% [markdown] lang=\"en\"\n// Heaps\n// %% [markdown] lang=\"ja\"\n// 山\n// %% [markdown]\n// Both\n// %%\nlet 山 = (1, 2); // 表\nprint(`三山\n表 ${山}`)\n// %%\n山.total\n";

#[test]
fn a_script_shows_its_prose_in_one_language_and_each_cells_value() {
    let desk = Desk::new();
    desk.write("a.rhai", SCRIPT);
    assert_eq!(desk.run(&["run", "a.rhai"]).ok(), "Heaps\n\nBoth\n\n三山\n表 (1,2)\n3\n");
    assert!(desk.pipe(&["run", "-", "--lang", "ja"], SCRIPT).ok().starts_with("山\n\nBoth\n"));
}

#[test]
fn however_a_file_was_saved_it_gives_the_same_result() {
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let (with_bom, crlf) = (format!("\u{feff}{SCRIPT}"), SCRIPT.replace('\n', "\r\n"));
    let variants = [
        with_bom.clone().into_bytes(),
        crlf.clone().into_bytes(),
        SCRIPT.replace('\n', "\r").into_bytes(),
        SCRIPT.replace(' ', "\u{a0}").into_bytes(),
        SCRIPT.replace('t', "t\u{200b}").into_bytes(),
        utf_16(&with_bom, u16::to_le_bytes),
        utf_16(&with_bom, u16::to_be_bytes),
        utf_16(&crlf, u16::to_le_bytes),
        encoding_rs::SHIFT_JIS.encode(&crlf).0.into_owned(),
    ];
    let desk = Desk::new();
    let expected =
        (desk.write("a.rhai", SCRIPT).run(&["a.rhai"]).ok(), desk.pipe(&[], SCRIPT).ok());
    for bytes in variants {
        assert_eq!(
            (desk.write("a.rhai", &bytes).run(&["a.rhai"]).ok(), desk.pipe(&[], bytes).ok()),
            expected
        );
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.write("a.rhai", b"PK\x03\x04\0\0\xff\xff").run(&["a.rhai"]).fails(2, "not text in UTF-8");
    desk.run(&["run", "."]).fails(2, "cannot read .");
}

#[test]
fn each_file_gets_a_fresh_session_and_errors_name_its_line() {
    let desk = Desk::new();
    desk.write("a.rhai", "let x = 1;")
        .write("b.rhai", "// %%\n1\n// %%\n\nx\n// %%\n2")
        .write("c.rhai", "3");
    assert_eq!(
        desk.run(&["run", "a.rhai", "b.rhai", "c.rhai"]).fails(1, "b.rhai:5:1").out,
        "1\n3\n"
    );
}

#[test]
fn code_that_has_lost_its_marker_still_runs() {
    assert_eq!(
        Desk::new().pipe(&["run", "-"], "// %% [markdown]\n// Text\n1 + 1\n").ok(),
        "Text\n\n2\n"
    );
}

#[test]
fn imports_are_found_from_the_scripts_folder_and_last() {
    let desk = Desk::new();
    desk.write("work/lib/base.rhai", "const STEP = 2;\nfn step() { STEP }")
        .write("work/lib/tools.rhai", "// %%\nimport \"base\" as base;\nlet start = (1,2)\n// %%\nfn up(n) { n + base::step() }\nfn maker() { |n| up(n) }")
        .write("work/main.rhai", "import \"lib/tools\" as t;\n// %%\nlet f = t::maker();\n// %%\n[t::up(1), t::start, f(2), up(3), check_up_to(3, |n| f(n) > n).status]");
    assert_eq!(desk.run(&["work/main.rhai"]).ok(), "[3, (1,2), 4, 5, \"checked\"]\n");
}

#[test]
fn a_bad_import_says_why_and_where() {
    let desk = Desk::new();
    desk.write("secret.rhai", "1")
        .write("work/self.rhai", "import \"./self\";")
        .write("work/typo.rhai", "\nlet = 1;")
        .write("work/sum.rhai", "\n\nfn f() { 1 / 0 }");
    let import = |code: &str| desk.write("work/main.rhai", code).run(&["work/main.rhai"]);
    import("import \"self\";").fails(1, "imports itself");
    import("import \"gone\";").fails(1, "no such file");
    import("import \"../secret\";").fails(1, "its own folder");
    import(&format!("import `{}/secret`;", desk.0.path().display())).fails(1, "its own folder");
    import("import \"typo\";").fails(1, "typo.rhai:2:5");
    import("import \"sum\" as s; s::f()").fails(1, "sum.rhai:3:12");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.rhai", desk.0.path().join("work/link.rhai")).unwrap();
        import("import \"link\";").fails(1, "leads out");
    }
}
