//! Stones, trees, grids and charts.

use rhai::{Array, Dynamic, EvalAltResult, Map};

use super::Usage::Function;
use super::call::Call;
use super::{ANY_NUMBER, Both, Builtin, Section, claims};
use crate::pure::Value;
use crate::script::lower::Shortcut;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, format, types};
use crate::script::syntax::key_label;
use crate::view::phrases::excerpt;
use crate::view::picture::grid::{Grid, MAX_SIDE, Square};
use crate::view::picture::plot::{MAX_SERIES, Plot, Series};
use crate::view::picture::tree::{Forest, Node};
use crate::view::picture::{Drawing, Labels};
use crate::view::text;

const MAX_POINTS: usize = 1_000_000;
/// A line that goes back and forth cannot be thinned out.
const MAX_ZIGZAG: usize = 10_000;

pub(super) const SECTION: Section = Section {
    en: "Pictures",
    ja: "図",
    builtins: &[
        Builtin {
            name: "draw",
            summary: Both { en: "a picture of the stones", ja: "石の絵" },
            words: Both {
                en: "picture, stones, paint", ja: "絵、かく、描く、石、いし"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["draw(p)"],
            arity: ANY_NUMBER,
            en: "A picture of a position: its stones, or the `look` of its `game`.",
            ja: "形を、石の絵にします。`game` に `look` があれば、その見た目でかきます。",
            example: "draw((3,5,7))",
            run: |call| Ok(types::figure(Drawing::new(call.only_position()?, call.guard()))),
        },
        Builtin {
            name: "tree",
            summary: Both { en: "the game tree", ja: "打ち方の樹形図" },
            words: Both { en: "tree diagram, branches", ja: "樹形図、じゅけいず、木" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["tree(p, depth)", "tree(p, depth, #{mark: true})"],
            arity: 2..=3,
            en: "The game tree: every way that the next few moves can go. A branch that does not \
                 fit says how many moves it has. With `mark`, each winning form gets a ★; a \
                 tournament entry may not ask for that.",
            ja: "p から depth 手先までの打ち方を、樹形図にします。かききれない枝には、何通りあるかを書きます。\
                 `mark` をつけると、必勝型に ★ がつきます（大会に出す作戦の中では使えません）。",
            example: "tree((1,2), 2)",
            run: tree,
        },
        Builtin {
            name: "grid",
            summary: Both { en: "a picture in squares", ja: "マス目の図" },
            words: Both {
                en: "squares, pattern, chart", ja: "マス目、ます目、方眼、もよう"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &[
                "grid(max, |a, b| value)",
                "grid(across, down, |a, b| value)",
                "grid(max, |a, b| value, #{title: …, x: …, y: …})",
            ],
            arity: 2..=4,
            en: "A square for each a (across) and b (down) from 0 to max, or in a range, or each \
                 in a range of its own. True is filled in, and a number or a short text is written \
                 and coloured. From 65 to 256 a side, it is an image with a key to its colours.",
            ja: "a（横）と b（たて）を 0 から max まで（またははんいの中で）動かして、値をマス目にします。\
                 true のマスはぬりつぶし、数や短い文字列は、色をつけて書きこみます。\
                 はんいは、横とたてで別々にも書けます。1辺が65～256マスのときは、色だけの図になります。",
            example: "grid(5, |a, b| is_losing_for_mover((1, a, b)))",
            run: grid,
        },
        Builtin {
            name: "plot",
            summary: Both { en: "a graph", ja: "グラフ" },
            words: Both {
                en: "graph, bar chart, line chart",
                ja: "グラフ、ぐらふ、棒グラフ、折れ線",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &[
                "plot(values)",
                "plot(#{name: values, other: values})",
                "plot(values, #{lines: true, title: …, x: …, y: …})",
            ],
            arity: 1..=2,
            en: "A chart of an array of numbers, which are placed at 0, 1, 2, …, or of [x, y] pairs. \
                 A map gives up to 8 named series. With `lines`, each point is joined to the next.",
            ja: "数の配列（横じくは 0、1、2、…）か、[x, y] の組の配列を、グラフにします。\
                 マップを渡すと、名前をつけたグラフを8つまで重ねられます。`lines` をつけると、点を順に線で結びます。",
            example: r#"plot([1, 2, 3, 4, 5, 6, 7].map(|n| [n, count_losing(3, n)]), #{x: "max"})"#,
            run: plot,
        },
    ],
};

/// The options in the argument at `index`, if it is there.
fn options(call: &Call<'_, '_>, index: usize) -> Outcome<Map> {
    if index < call.len() { call.get(index, "map") } else { Ok(Map::new()) }
}

/// Takes an option that is true or false out of `options`.
fn switch(call: &Call<'_, '_>, options: &mut Map, name: &str) -> Outcome<bool> {
    let Some(value) = options.remove(name) else { return Ok(false) };
    let expected = text!("true or false", " true か false ");
    Ok(value.as_bool().map_err(|_| call.unexpected(&value, &expected))?)
}

fn unknown_option(call: &Call<'_, '_>, key: &str) -> Exception {
    let (name, key) = (call.builtin.name, excerpt(&key_label(key)));
    let message =
        text!("`{name}` has no option `{key}`", "`{name}` に `{key}` という設定はありません");
    Exception { blame: Blame::Code, ..call.bad_value(message) }
}

fn label(text: &str) -> String {
    excerpt(text).replace(char::is_control, " ")
}

/// The labels in `options`, in place of those in `labels`.
fn labels(call: &Call<'_, '_>, options: &Map, mut labels: Labels) -> Outcome<Labels> {
    for (key, value) in options {
        let place = match key.as_str() {
            "title" => &mut labels.title,
            "x" => &mut labels.x,
            "y" => &mut labels.y,
            key => return Err(unknown_option(call, key).into()),
        };
        *place = label(&format::to_text(value, call.runtime));
    }
    Ok(labels)
}

fn tree(call: &Call<'_, '_>) -> Outcome {
    let (start, mut options) = (call.position(0)?, options(call, 2)?);
    let marks = switch(call, &mut options, "mark")?;
    if let Some(key) = options.keys().next() {
        return Err(unknown_option(call, key).into());
    }
    if marks {
        call.runtime.watcher.allow("tree(…, #{mark: true})", call.place, call.guard())?;
    }
    let trees = vec![Node::of_game(&start, call.natural(1)?, marks, call.guard())?];
    Ok(types::figure(Forest { trees, rules: start.rules().clone() }))
}

fn grid(call: &Call<'_, '_>) -> Outcome {
    let has_two_ranges = call.len() == 4 || (call.len() == 3 && call.value(2).is_fnptr());
    let last_range = usize::from(has_two_ranges);
    let (across, down) = (claims::bounds(call, 0)?, claims::bounds(call, last_range)?);
    let mut function = call.callback(last_range + 1)?;
    let names = function
        .parameter_lists(call.runtime)
        .into_iter()
        .find_map(|names| <[String; 2]>::try_from(names).ok());
    let [x, y] = names.unwrap_or(["a", "b"].map(String::from));
    let labels =
        labels(call, &options(call, last_range + 2)?, Labels { title: String::new(), x, y })?;

    let program = call.program();
    let mut shortcut = Shortcut::to(&program, &call.get(last_range + 1, "Fn")?);
    let mut square = |a: i64, b: i64| -> Outcome<Square> {
        match shortcut.call([a, b].map(Value::Int))? {
            Some(Value::Bool(is_true)) => return Ok(Square::Truth(is_true)),
            Some(Value::Int(number)) => return Ok(Square::Number(number)),
            _ => {}
        }
        let value = match function.call([a.into(), b.into()]) {
            Err(error) if is_about_no_position(&error) => return Ok(Square::Absent),
            value => value?,
        };
        Ok(match (value.as_bool(), value.as_int()) {
            (Ok(is_true), _) => Square::Truth(is_true),
            (_, Ok(number)) => Square::Number(number),
            _ if value.is_unit() => Square::Text(String::new()),
            _ => {
                let text = format::to_text(&value, call.runtime);
                let mut shown: String = text.chars().filter(|c| !c.is_control()).take(9).collect();
                if text.chars().nth(9).is_some() {
                    shown.push('…');
                }
                Square::Text(shown)
            }
        })
    };
    let numbers = |(low, high)| (low..=high).take(MAX_SIDE);
    let row = |b| numbers(across).map(|a| square(a, b)).collect();
    let rows = numbers(down).map(row).collect::<Outcome<_>>()?;
    Ok(types::figure(Grid { across, down, rows, labels }))
}

fn is_about_no_position(error: &EvalAltResult) -> bool {
    let EvalAltResult::ErrorRuntime(value, _) = error.unwrap_inner() else { return false };
    Exception::inside(value).is_some_and(|exception| exception.is_about_no_position)
}

fn plot(call: &Call<'_, '_>) -> Outcome {
    let mut series = Vec::new();
    if let Some(named) = call.value(0).read_lock::<Map>() {
        call.within(named.len(), MAX_SERIES, &text!(" series", "種類"))?;
        for (name, values) in named.iter() {
            let expected = || call.unexpected(values, &types::describe_name("array"));
            let values = values.read_lock::<Array>().ok_or_else(expected)?;
            series.push(Series { name: label(&key_label(name)), points: points(call, &values)? });
        }
    } else {
        series.push(Series { name: String::new(), points: points(call, &call.array(0)?[..])? });
    }
    series.retain(|series| !series.points.is_empty());
    if series.is_empty() {
        let message = text!("there is nothing to plot", "グラフにする値がありません");
        return Err(call.bad_value(message).into());
    }
    let mut options = options(call, 1)?;
    let has_lines = switch(call, &mut options, "lines")?;
    let most = series.iter().map(|series| series.points.len()).max().unwrap_or(0);
    let is_zigzag = |series: &Series| !series.points.is_sorted_by(|a, b| a.0 <= b.0);
    if has_lines && series.iter().any(is_zigzag) {
        let unit = text!(" points, unless x only grows", "個の点（x が小さい順でないとき）");
        call.within(most, MAX_ZIGZAG, &unit)?;
    }
    let labels = labels(call, &options, Labels::default())?;
    Ok(types::figure(Plot { series, has_lines, labels }))
}

fn points(call: &Call<'_, '_>, values: &[Dynamic]) -> Outcome<Vec<(f64, f64)>> {
    call.within(values.len(), MAX_POINTS, &text!(" points", "個の点"))?;
    let number = |value: &Dynamic| {
        value.as_float().or(value.as_int().map(|n| n as f64)).ok().filter(|n| n.abs() < 1e300)
    };
    let point = |(index, value): (usize, &Dynamic)| {
        let pair = types::get::<Array>(value)
            .or_else(|| types::get(value).map(|position| types::heaps(&position)));
        let point = match pair.as_deref() {
            Some([x, y]) => number(x).zip(number(y)),
            _ => number(value).map(|y| (index as f64, y)),
        };
        point.ok_or_else(|| {
            let value = format::brief(value, call.runtime);
            call.bad_value(text!(
                "{value} is not a number or a pair of numbers",
                "{value} は、数でも、数の組でもありません"
            ))
        })
    };
    Ok(values.iter().enumerate().map(point).collect::<Result<_, _>>()?)
}
