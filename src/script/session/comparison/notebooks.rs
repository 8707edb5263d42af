//! Random notebooks, run with and without the evaluator.
//!
//! `NOTEBOOKS=100000 cargo test --lib comparison::notebooks -- --nocapture` is the long run.

use std::collections::BTreeMap;

use super::both_ways::{BothWays, Ending};
use super::generator::Generator;
use super::templates::HELPERS;
use super::{on_a_large_stack, seeds};
use crate::script::sandbox::source::Cell;

const PATIENCE: u64 = 40;

/// What every notebook begins with. The templates' numbers are made from `a` and `b`.
const START: &str = r#"
import "kit"; import "kit" as kit;
let a = 3; let b = 5; let xs = [1, 2, 3]; let grid2 = [[0, 1], [2, 3]]; let seen = #{}; let text = "ab";
let mean = 0.5; let count = 0; let spot = (1, 2); let saved = []; let f = |n| n + 1; let last = ();
const LIMITS = [2, 4, [6]]; const NAMES = #{ one: 1, 2: "two" };
fn noisy(n) { print(`noisy ${n}`); n }
fn lucky(n) { n + random(0, 3) }
fn item(list, n) { list[n] }
fn longer(list, n) { list.push(n); list }
fn grow(n) { this.push(n); this[n] }
fn careful(n) { let kept = [n]; try { kept.push(12 / n); } catch (e) { kept.push(-1); } kept.sum() }
fn ways(n) { if n == 2 { print("two"); } if n < 2 { 1 } else { ways(n - 1) + ways(n - 2) } }
fn dice(n) { random(0, 100) + n }
fn next_to(p) { moves(p) }
fn depth(n) { if n <= 0 { 10 / (n + 1) } else { 1 + depth(n - 1) } }
fn limit(n) { LIMITS[n] }
fn counter() { let n = 0; || { n += 1; n } }
remember(dice); remember(next_to);
"#;

const KIT: &str = "const STEP = 2; fn stepped(n) { print(n); 12 / (n - STEP) } fn shuffled(list) { list.reverse(); list }";

/// `@` is another of these.
const STATEMENTS: &[&str] = &[
    "a = $N % 9;",
    "b += $N % 3;",
    "count += 1;",
    "xs.push($N);",
    "print($N);",
    "a = $N;",
    "xs = xs + [$N];",
    "xs = xs + $A + [noisy($N)];",
    "xs = xs + [xs.pop()];",
    "{ let g = #{log: xs, text: \"a\"}; g.log = g.log + [$N] + $A; g.text = g.text + $N; g.more = g.log + [1]; xs = g.more; print(g); }",
    "{ let rows = [xs, [1]]; rows[$N % 2] = rows[0] + [noisy($N)]; last = rows; }",
    "xs = $A;",
    "xs += $N;",
    "for n in $N % 3..=$C { xs.push(n + $N); } for n in 0..$C { grid2.push((n, $N)) }",
    "last = for n in 0..3 { xs.push(if n == $N { break n; } else { noisy(n) }); };",
    "xs[$N % 4] = $N;",
    "xs[$N % 3] -= $N;",
    "xs[random(0, 3)] /= $N;",
    "push(xs, $N);",
    "xs = longer(xs, $N);",
    "last = xs.pop() + xs[$N];",
    "last = xs.shift().nothing();",
    "last = xs.grow($N % 5);",
    "last = grid2[$N % 2].grow($N % 4);",
    "last = item(xs, noisy($N % 5));",
    "last = noisy($N) + item(xs, $N % 5);",
    "last = lucky($N) / ($N % 3);",
    "xs.sort(); xs.dedup();",
    "xs.sort(|s, t| noisy(t) - s);",
    "xs.retain(|n| n != $N);",
    "xs.for_each(|| { this = 6 / this; count += 1; });",
    "xs = xs.map(|n| n + count + $N);",
    "last = xs.filter(|n| xs[n % 4] > $N);",
    "last = xs.map(noisy).reduce(|s, t| s + t, $N);",
    "last = xs.some(|n| { count += 1; n / $N > 1 });",
    "last = xs.map(|n| { xs.push(n); n });",
    "grid2[$N % 2][$N % 3] += $N;",
    "grid2[xs[0] % 2][$N % 2] = $B;",
    "grid2[$N % 2].push($N);",
    "grid2.push(xs); grid2[-1].push($N);",
    "seen[$N % 4] = $N;",
    "seen[$N % 4] += 1;",
    "if a in seen { seen[a] += 1; } else { seen[a] = 1; }",
    "seen[$P] = $A;",
    "seen[text] = seen.get(text) ?? $N;",
    "seen.word = $N; seen.word *= 2;",
    "last = seen[(abs(a) % 2, 1)];",
    "seen += #{ 1: $N, other: [$N] };",
    "last = seen.remove($N % 3);",
    "for key in seen.keys() { print(`${key}: ${seen[key]}`); }",
    "last = seen == #{ 1: $N } || seen.values().len() > $C;",
    "text += $N;",
    "text = text + \"あ\" + $N + 'c' + $P;",
    "text = text + $B + $A + mean + ();",
    "text = $N + text; text.truncate(6);",
    "text = `${$P}${$A}${mean}`;",
    "last = text[$N % 5];",
    "last = text[$N % 4..$N] + text[$C..=$C] + text[$N..=$N % 3] + text[$C..];",
    "text[$N % 4] = 'é'; text[-$C] = text[0]; last = [text, 1]; last[$C % 2][$C] = 'x';",
    "text += mean; text += $B; text = text + mean + $B; last = text[1] >= 'b' || text.contains('.');",
    "for letter in text { if letter == 'a' || letter in \"1(\" { count += text.len(); } }",
    "for letter in text.chars() { count += letter.to_int(); }",
    "last = text.split(\"a\").join(\"-\"); text.replace(\"b\", \"\");",
    "last = [text, \"b\", \"Z\"].sorted(); if text < \"b\" { count += 1; }",
    "if text == \"ab\" || text[0] != 'a' || $B == $B { count += abs($N) + min(a, $N); }",
    "if xs.contains($N) || $N in xs || !(text in seen) || \"b\" in text { count += len(xs); }",
    "seen[(1 << 40, abs(a), 0, 1)] = 1; last = (1 << 40, $C, 0, 1) in seen || [a, b] in seen;",
    "seen[[a, $N]] = mean; seen[[a, b]] *= $N; last = seen[[a, b]] < mean;",
    "grid2.push([$N, a]); last = grid2[-1][0] + spot[$C] + grid2[$C].len();",
    "mean = mean * 0.5 + $N;",
    "mean /= $N; mean -= 0.1;",
    "last = $N / 3.0 * 3 == a || mean >= $N || mean != 0.1 + 0.4;",
    "count += mean.floor().to_int() % 5; last = mean ** 2 % 3;",
    "last = switch mean { 0..2 => 1, _ => 2 };",
    "spot = $P;",
    "spot = random_move(spot);",
    "spot = (spot[0] + $N, spot[$C]);",
    "last = pick(next_to(spot));",
    "last = pick($A) + random($C, $N % 7);",
    "seed($C);",
    "show($P);",
    "show(table([xs, xs]));",
    "debug(text);",
    "last = ways($C + 2);",
    "remember(ways);",
    "last = dice($N % 3) + dice(1) + noisy(item(xs, $C));",
    "last = careful($N % 3);",
    "last = depth($N % 9);",
    "last = limit($N % 4);",
    "for one in LIMITS { one += 1; last = one; }",
    "xs = LIMITS; xs[2].push(1); last = NAMES[$N % 3];",
    "last = LIMITS.extract(1) + NAMES.keys(); xs.push(limit(0)); xs[-1] += 1;",
    "{ const NEAR = [$N]; last = xs.map(|n| n + NEAR[$C]); }",
    "last = stepped($N % 4);",
    "last = kit::stepped($N % 4) + kit::STEP;",
    "last = xs.shuffled().map(stepped);",
    "last = xs.item($N % 5);",
    "f = |n| n + count + $N;",
    "f = |n| { count += n; xs.push(n); xs[n] };",
    "f = noisy;",
    "last = f($N % 5);",
    "last = f(count) + f.call(a);",
    "{ let kept = $N; saved.push(|| { kept += 1; kept + b }); kept += 10; }",
    "saved.push(counter());",
    "for one in saved { print(one.call()); }",
    "last = check_up_to(2, |n| n + count != $N).status;",
    "last = grundy(game(|p| { print(p); if p[0] > abs(b) % 2 { [p[0] - 1] } else { [] } }).position(3)) / ($N % 2);",
    "try { @ throw $N; } catch (e) { print(type_of(e)); }",
    "try { @ } catch { count += 1; }",
    "if $N { count += 1; }",
    "if $N == $C { throw `no ${a}`; }",
    "if $N == $C { return count; }",
    "assert(a != $N, \"alike\");",
    "last = misspelt + 1;",
    "let (s, t) = $P; b = s - t;",
    "let a = $N; let a = a + 1; @",
    "let local = xs; local.push($N); last = local.len() - xs.len();",
    "last = switch $N % 3 { 0 => noisy(a), 1 if $B => xs, _ => { @ count } };",
    "if $B { @ } else { @ }",
    "if $B { @ @ }",
    "for n in 0..$C { a += n; @ }",
    "for (n, at) in $A { b = at; @ if n == $N { break; } @ }",
    "for n in xs { try { if n % 2 == 0 { continue; } if n > $N { break; } } catch {} @ }",
    "for n in $N { @ }",
    "{ let n = 0; while xs[n] != $N { n += 1; @ } }",
    "{ let n = 0; do { n += 1; @ } until n >= $C; }",
    "{ let n = 0; last = loop { n += 1; @ if n > 2 { break xs[n]; } }; }",
];

/// The first few of those hold no `@`.
const SIMPLE: usize = 5;

const CELLS: &[&str] = &[
    "for turn in 0..3 { @ @ }",
    "for turn in 0..4 { @ @ @ } @",
    "@ for turn in 0..2 { @ } for turn in 0..2 { @ } last",
    "let turns = 0; while turns < 3 { turns += 1; @ @ } [a, b]",
    "let made = { for turn in 0..2 { @ } f }; @",
    "const MADE = [noisy($N), xs.map(|n| n + a)]; @ MADE",
    "fn work(a, b, xs, grid2, seen, text, mean, count, spot, saved, f, last) {\nfor turn in 0..3 { @\n@ } [a, xs, seen, text, last] }\nwork(a, b, xs, grid2, seen, text, mean, count, spot, saved, f, last)",
    "let work = || {\nfor turn in 0..2 { @\n@ } };\nwork(); work();",
    "@ @ @",
];

fn filled(template: &str, depth: u32, generator: &mut Generator) -> String {
    let code = generator.code(&[template], &["a", "b"]);
    let mut pieces = code.split('@');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let inner = generator.pick(if depth == 0 { &STATEMENTS[..SIMPLE] } else { STATEMENTS });
        text = format!("{text}\n{}{piece}", filled(inner, depth.saturating_sub(1), generator));
    }
    text
}

pub(super) fn started() -> BothWays {
    let mut both =
        BothWays::new(|_, _| Some(vec![Cell::new(KIT).in_file("kit.rhai", 1)]), PATIENCE);
    for code in [HELPERS, START] {
        assert_eq!(both.run(&Cell::new(code), "at the start"), Ending::Value);
    }
    both
}

#[test]
fn nobody_can_tell_which_way_a_notebook_ran() {
    on_a_large_stack(|| {
        let (mut tally, mut operations) = (BTreeMap::<_, u64>::new(), [0; 2]);
        for seed in seeds("NOTEBOOKS", 600) {
            let (mut generator, mut both) = (Generator::new(seed), started());
            let mut context = format!("seed {seed}");
            for _ in 0..4 {
                let code = filled(generator.pick(CELLS), 2, &mut generator);
                let ending = both.run(&Cell::new(&code), &context);
                *tally.entry(ending).or_default() += 1;
                if ending == Ending::Slow {
                    break;
                }
                context = format!("{context}\n{code}\n// %%");
            }
            let now = both.operations();
            operations = [0, 1].map(|way| operations[way] + now[way].min(10_000));
        }
        println!("{tally:?}\nRhai did {operations:?} operations without and with the evaluator.");
        let cells: u64 = tally.values().sum();
        assert!(
            tally[&Ending::Value] > cells / 4 && tally[&Ending::Error] > cells / 4,
            "{tally:?}"
        );
        assert!(operations[1] < operations[0] / 2, "the evaluator leaves too much to rhai");
    });
}
