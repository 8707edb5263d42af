//! Stones, trees, grids and charts.

use rhai::{Array, Dynamic, Map};

use super::Usage::Function;
use super::call::Call;
use super::{ANY_NUMBER, Builtin, Section, claims};
use crate::script::fault::{Blame, Fault};
use crate::script::{Outcome, format, types};
use crate::view::phrases::excerpt;
use crate::view::picture::Labels;
use crate::view::picture::grid::{Grid, MAX_SIDE, Square};
use crate::view::picture::plot::Plot;
use crate::view::picture::stones::Stones;
use crate::view::picture::tree::{Forest, Node};
use crate::view::text;

const MAX_POINTS: usize = 1_000_000;

pub(super) const SECTION: Section = Section {
    en: "Pictures",
    ja: "図",
    builtins: &[
        Builtin {
            name: "draw",
            usage: Function,
            is_forbidden: false,
            forms: &["draw(p)"],
            arity: ANY_NUMBER,
            en: "The stones of a position.",
            ja: "形を、石の絵にします。",
            example: "draw((3,5,7))",
            run: |call| Ok(types::figure(Stones(call.only_position()?))),
        },
        Builtin {
            name: "tree",
            usage: Function,
            is_forbidden: false,
            forms: &["tree(p, depth)"],
            arity: 2..=2,
            en: "The game tree: every way that the next few moves can go. A branch that does not \
                 fit says how many moves it has.",
            ja: "p から depth 手先までの打ち方を、樹形図にします。かききれない枝には、何通りあるかを書きます。",
            example: "tree((1,2), 2)",
            run: |call| {
                let start = call.position(0)?;
                let trees = vec![Node::of_game(&start, call.natural(1)?, call.guard())?];
                Ok(types::figure(Forest { trees, rules: start.rules().clone() }))
            },
        },
        Builtin {
            name: "grid",
            usage: Function,
            is_forbidden: false,
            forms: &["grid(max, |a, b| value)", "grid(max, |a, b| value, #{title: …, x: …, y: …})"],
            arity: 2..=3,
            en: "A square for each a (across) and b (down) from 0 to max, or in a range. True is \
                 filled in, and a number or a short text is written and coloured.",
            ja: "a（横）と b（たて）を 0 から max まで（またははんいの中で）動かして、値をマス目にします。\
                 true のマスはぬりつぶし、数や短い文字列は、色をつけて書きこみます。",
            example: "grid(5, |a, b| is_losing_for_mover((1, a, b)))",
            run: grid,
        },
        Builtin {
            name: "plot",
            usage: Function,
            is_forbidden: false,
            forms: &["plot(values)", "plot(values, #{title: …, x: …, y: …})"],
            arity: 1..=2,
            en: "A chart of an array of numbers, which are placed at 0, 1, 2, …, or of [x, y] pairs.",
            ja: "数の配列（横じくは 0、1、2、…）か、[x, y] の組の配列を、グラフにします。",
            example: r#"plot([1, 2, 3, 4, 5, 6, 7].map(|n| [n, count_losing(3, n)]), #{x: "max"})"#,
            run: plot,
        },
    ],
};

/// The labels in the argument at `index`, if it is there, in place of those in `labels`.
fn labels(call: &Call<'_, '_>, index: usize, mut labels: Labels) -> Outcome<Labels> {
    let given: Map = if index < call.len() { call.get(index, "map")? } else { Map::new() };
    for (key, value) in &given {
        let label = match key.as_str() {
            "title" => &mut labels.title,
            "x" => &mut labels.x,
            "y" => &mut labels.y,
            key => {
                let key = excerpt(key);
                let message = text!(
                    "a picture has no label `{key}`",
                    "図に `{key}` というラベルはありません"
                );
                return Err(Fault { blame: Blame::Code, ..call.refusal(message) }.into());
            }
        };
        *label = excerpt(&format::to_text(value, call.runtime)).replace(char::is_control, " ");
    }
    Ok(labels)
}

fn grid(call: &Call<'_, '_>) -> Outcome {
    let (low, high) = claims::bounds(call, 0)?;
    let mut function = call.callback(1)?;
    let names = function
        .parameter_lists(call.runtime)
        .into_iter()
        .find_map(|names| <[String; 2]>::try_from(names).ok());
    let [x, y] = names.unwrap_or(["a", "b"].map(String::from));
    let labels = labels(call, 2, Labels { title: String::new(), x, y })?;

    let mut square = |a: i64, b: i64| -> Outcome<Square> {
        let value = function.call([a.into(), b.into()])?;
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
    let numbers = || (low..=high).take(MAX_SIDE);
    let rows =
        numbers().map(|b| numbers().map(|a| square(a, b)).collect()).collect::<Outcome<_>>()?;
    Ok(types::figure(Grid { low, high, rows, labels }))
}

fn plot(call: &Call<'_, '_>) -> Outcome {
    let values = call.array(0)?;
    call.within(values.len(), MAX_POINTS, &text!(" points", "個の点"))?;
    if values.is_empty() {
        return Err(call
            .refusal(text!("there is nothing to plot", "グラフにする値がありません"))
            .into());
    }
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
            call.refusal(text!(
                "{value} is not a number or a pair of numbers",
                "{value} は、数でも、数の組でもありません"
            ))
        })
    };
    let points = values.iter().enumerate().map(point).collect::<Result<_, _>>()?;
    Ok(types::figure(Plot { points, labels: labels(call, 1, Labels::default())? }))
}
