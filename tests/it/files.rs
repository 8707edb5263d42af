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
fn a_proof_agrees_with_rhai_about_a_callback_from_one_module_to_another() {
    let desk = Desk::new();
    desk.write("a.rhai", "fn apply(f) { f.call() }")
        .write("b.rhai", "import \"a\" as a; const K = 2; fn two() { a::apply(|| global::K) }");
    let code = "import \"b\" as b;
        let f = |n| { for i in 0..n { if b::two() != 2 { return false; } } true };
        let holds = false; try { holds = f(1); } catch {}
        let is_proved = false; try { is_proved = prove(f).status == \"proved\"; } catch {}
        holds == is_proved";
    assert_eq!(desk.run(&["eval", code]).ok().trim(), "true");
}

#[test]
fn what_a_module_defines_stays_that_modules() {
    let desk = Desk::new();
    desk.write("base.rhai", "fn step() { 5 }").write("other.rhai", "fn step() { 6 }").write(
        "pupil.rhai",
        "import \"base\" as b; const K = 1; export const L = 2;
         fn strategy(p) { p } fn helper() { K } fn outer() { helper() }
         private fn secret(n) { n + K + b::step() } fn double() { this *= 2; }
         fn apply(f) { f.call() } fn max(a, b, c) { max(a, max(b, c)) } fn twice(n) { n.double(); n }
         fn ask(o, n) { o.secret(n) }
         fn by_text() { Fn(\"hel\" + \"per\").call() + global::K }
         let s = strategy; let hidden = secret; let named = Fn(\"helper\");
         let table = #{helper: helper, K: `${K}`};
         let made = []; for k in 0..2 { made.push(|| k + helper()); }",
    );
    let importer = "import \"pupil\" as m; import \"other\" as b; const K = 100;
        fn strategy(p) { xor_move(p) } fn helper() { K } fn secret(n) { 0 } helper(); helper();";
    for (code, expected) in [
        ("prove_strategy(m::s, 3).status", "refuted"),
        (
            "let f = |n| m::ask(#{secret: |x| 0}, n) == 0; f(1) == (prove(f).status == \"proved\")",
            "true",
        ),
        ("check_strategy(m::s, 3, 3).status", "refuted"),
        ("prove_strategy(strategy, 3).status", "proved"),
        ("[m::outer(), m::outer(), helper(), outer()]", "[1, 1, 100, 1]"),
        ("[m::apply(helper), m::apply(|| helper() + K), m::apply(m::named)]", "[100, 200, 1]"),
        ("[[1].map(m::hidden), m::hidden.call(2)]", "[[7], 8]"),
        ("[m::K, m::L, m::b::step(), b::step()]", "[1, 2, 5, 6]"),
        ("[m::max(1, 3, 2), m::twice(4)]", "[3, 8]"),
        ("[m::table.helper.call(), m::table.K]", "[1, \"1\"]"),
        ("m::made.map(|f| f.call())", "[1, 2]"),
        ("[m::s, m::s.name]", "[Fn(strategy), \"strategy\"]"),
    ] {
        let run = desk.write("main.rhai", format!("{importer}\n{code}")).run(&["main.rhai"]);
        assert_eq!(run.ok().trim_end(), expected, "{code}");
    }
    let run = |code| {
        desk.write("main.rhai", format!("import \"pupil\" as m; {code}")).run(&["main.rhai"])
    };
    assert_eq!(run("m::by_text()").ok(), "2\n");
    run("m::secret(1)").fails(1, "secret");
    run("let s = m::s; s(1, 2)").fails(1, "strategy(p)");
}

#[test]
fn a_call_after_a_dot_in_a_module_means_what_it_does_in_a_cell() {
    let desk = Desk::new();
    desk.write(
        "pupil.rhai",
        "fn score(n) { n + 1 } fn ask(o, n) { o.score(n) } fn ask_two(o, n) { o.score(n, n) }
         fn count(o) { o.score(1); o.calls }
         fn double() { this *= 2; } fn twice(n) { n.double(); #{double: n}.double }
         fn reverse(a) { a.reverse(); a } fn max(a, b, c) { a.max(b).max(c) }
         fn down() { if this > 0 { this -= 1; this.down(); } } fn deep(n) { n.down(); n }
         fn digit(s, t) { s * 10 + t } let digits = digit;
         fn read(a) { [a.reduce(digit, 0), a.reduce(|s, t| s * 10 + t, 0)] }
         fn knows() { is_def_fn(\"score\", 1) }
         let early = 5.score(1);",
    );
    let importer =
        "import \"pupil\" as m; fn score(n) { 0 } fn double() { this = 0; } let k = 100;";
    for (code, expected) in [
        ("m::ask(#{score: |n| n + k}, 1)", "101"),
        ("[m::ask(#{score: 7}, 1), m::ask(#{}, 1), m::ask(3, 1), m::early]", "[2, 2, 2, 2]"),
        ("m::ask_two(#{score: |a, b| a + b}, 4)", "8"),
        ("m::count(#{calls: 0, score: |n| { this.calls += n; }})", "1"),
        ("[m::twice(4), m::reverse([1, 2]), m::max(1, 3, 2), m::deep(4000)]", "[8, [2, 1], 3, 0]"),
        ("[m::read([1, 2, 3]), [1, 2, 3].reduce(m::digits, 0)]", "[[123, 123], 123]"),
        ("m::knows()", "true"),
        ("prove(|n| m::ask(#{score: |x| 2 * x + 1}, n) == n + 1).counterexample", "[1]"),
        ("prove(|n| m::ask(#{}, n) == m::max(n, n + 1, 0)).status", "proved"),
        ("prove(|n| m::read([n, 1]) == [10 * n + 1, 10 * n + 1]).status", "proved"),
    ] {
        let run = desk.write("main.rhai", format!("{importer}\n{code}")).run(&["main.rhai"]);
        assert_eq!(run.ok().trim_end(), expected, "{code}");
    }
}

#[test]
fn a_proof_picks_no_other_overload_of_a_modules_function_than_rhai_does() {
    let desk = Desk::new();
    desk.write("m.rhai", "fn last(a) { 0 } fn last(a, b) { b } let g = last;")
        .write("typed.rhai", "fn f() { 0 } fn int.f() { this }");
    for claim in ["[n].map(m::g.curry(1))[0] == 0", "n.f() == 0"] {
        let code =
            format!("import \"m\" as m; import \"typed\"; prove(|n| {claim}).counterexample");
        assert_eq!(desk.run(&["eval", &code]).ok(), "[1]\n", "{claim}");
    }
}

#[test]
fn rules_keep_a_modules_variables_as_they_were() {
    let desk = Desk::new();
    desk.write("m.rhai", "let most = 1; let get = || most; let set = |n| { most = n; };");
    // A `try` leaves the rules to rhai.
    for (most, start) in
        [("m::get.call()", ""), ("m::most", ""), ("m::get.call()", "try {} catch {}")]
    {
        let code = format!(
            "import \"m\" as m;
             let g = heap_game(|n| {{ {start} (max(0, n - {most})..n).map(|k| k) }});
             m::set.call(2);
             [grundy_values(g, 3), prove(0..9, |n| grundy(g.position(n)) == n % 2).status, m::get.call()]"
        );
        assert_eq!(
            desk.run(&["eval", &code]).ok(),
            "[[0, 1, 0, 1], \"proved\", 2]\n",
            "{start}{most}"
        );
    }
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
