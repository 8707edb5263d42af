//! Moves, the ready-made players, and search.

use std::rc::Rc;

use rhai::Dynamic;

use super::Usage::Function;
use super::call::Call;
use super::proofs::{holds_verdicts, proved_families};
use super::{ANY_NUMBER, Both, Builtin, Section};
use crate::game::replies::Known;
use crate::game::search::Searcher;
use crate::game::{self, Context, Position, Rules, nim, search};
use crate::pure::tree::{GameOp, Op, PositionOp};
use crate::script::prover;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::view::phrases::grouped;
use crate::view::text;
use crate::view::verdict::Verdict;

pub(super) const SECTION: Section = Section {
    en: "Moves and search",
    ja: "手と探索",
    builtins: &[
        Builtin {
            name: "moves",
            summary: Both { en: "every next position", ja: "1手で作れる形ぜんぶ" },
            words: Both {
                en: "next, options, next positions, legal moves",
                ja: "次の形、次の手、つぎ、打てる手、手",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Game(GameOp::Moves)),
            forms: &["moves(p)"],
            arity: ANY_NUMBER,
            en: "Every position one move away: heap A first, fewest stones taken first.",
            ja: "1手で作れる形を、すべてならべます。山Aから順に、取る石が少ない順です。",
            example: "moves((1,2))",
            run: moves,
        },
        Builtin {
            name: "children",
            summary: Both { en: "another name for moves", ja: "moves の別名" },
            words: Both { en: "child", ja: "子、こども" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Game(GameOp::Moves)),
            forms: &["children(p)"],
            arity: ANY_NUMBER,
            en: "Another name for `moves`: in a game tree, the next positions are called \
                 children. For the twins' method, see `children_move`.",
            ja: "`moves` の別名です。ゲームの樹形図では、次の形のことを「子（children）」と呼びます。\
                 ふたごの方法は `children_move` です。",
            example: "children((1,2))",
            run: moves,
        },
        Builtin {
            name: "children_move",
            summary: Both { en: "the twins' move", ja: "ふたごの方法で渡す形" },
            words: Both {
                en: "twins, twins method", ja: "ふたご、双子、ふたごの方法"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::ChildrenMove)),
            forms: &["children_move(p)"],
            arity: ANY_NUMBER,
            en: "The position that the twins' method hands over, for up to three heaps of plain Nim. \
                 It is not perfect play: for that, see `best_move`. For all the next positions, \
                 see `children`.\n\
                 Cut a heap to 1; make two heaps equal; beside a heap of 1, cut the larger heap to \
                 the other's partner (2 and 3, 4 and 5, …). Two choices are ours, as the report \
                 does not say: we cut to 1 the heap whose other two are partners already, else \
                 the smallest; and when lost we take one stone from the largest.",
            ja: "ふたごの方法で渡す形です（ふつうのニムで、山は3つまで）。完ぺきな作戦ではありません。完ぺきな手は \
                 `best_move`、次の形の一覧は `children` です。\n\
                 山の1つを1個にします。二山なら同じ数にそろえます。1個の山があれば、残りの二山を\
                 ペア（2と3、4と5、…）にします。レポートに書かれていない次の2点は、Miyama で決めました。\
                 1個にするのは、残りの二山がもうペアになっている山で、なければいちばん小さい山です。\
                 勝てる手がないときは、いちばん大きい山から1個取ります。",
            example: "children_move((1,5,9))",
            run: |call| hand_over(call, nim::children_move),
        },
        Builtin {
            name: "xor_move",
            summary: Both { en: "the father's binary move", ja: "2進法の方法で渡す形" },
            words: Both {
                en: "father, binary method",
                ja: "お父さん、おとうさん、お父さんの方法、2進法の方法",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::XorMove)),
            forms: &["xor_move(p)"],
            arity: ANY_NUMBER,
            en: "The father's binary method, for plain Nim: it makes `xor_sum` 0 with the leftmost heap that \
                 can. When lost, it takes one stone from the leftmost largest heap.",
            ja: "お父さんの2進法の方法です（ふつうのニム用）。`xor_sum` を 0 にできる山のうち、いちばん左から取ります。\
                 勝てる手がないときは、いちばん大きい山（同じなら左）から1個取ります。",
            example: "xor_move((12,7,21))",
            run: |call| hand_over(call, nim::xor_move),
        },
        Builtin {
            name: "best_move",
            summary: Both { en: "a perfect move, under any rules", ja: "完ぺきな手" },
            words: Both {
                en: "best, perfect, how to win, hint",
                ja: "最善手、いちばんいい手、必勝法、ひっしょうほう、勝ち方、かちかた",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Game(GameOp::BestMove)),
            forms: &["best_move(p)"],
            arity: ANY_NUMBER,
            en: "Perfect play under any rules: a winning move whenever there is one.",
            ja: "どんなルールでも使える、完ぺきな手です。勝てる手があれば、必ずそれを選びます。",
            example: "best_move((2,2,2))",
            run: |call| Ok(Dynamic::from(call.only_position()?.best_move(call.guard())?)),
        },
        Builtin {
            name: "random_move",
            summary: Both { en: "a random move", ja: "でたらめな手" },
            words: Both { en: "any move", ja: "でたらめ、てきとう、ランダムな手" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Game(GameOp::RandomMove)),
            forms: &["random_move(p)"],
            arity: ANY_NUMBER,
            en: "One of the moves, each equally likely.",
            ja: "打てる手から、でたらめに1つ選びます。どの手も同じ確率です。",
            example: "seed(1); random_move((3,5,7))",
            run: |call| {
                let position = call.only_position()?;
                let count = position.move_count(call.guard())?;
                if count == u128::MAX {
                    return Err(game::Error::TooManyMoves { limit: u64::MAX }.into());
                }
                let index = call.runtime.random.borrow_mut().below(count.max(1));
                Ok(Dynamic::from(position.nth_move(index, call.guard())?))
            },
        },
        Builtin {
            name: "winning_moves",
            summary: Both { en: "the moves that win", ja: "勝てる手ぜんぶ" },
            words: Both {
                en: "good moves, can win", ja: "勝てる手、勝つ手、かてるて"
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Game(GameOp::WinningMoves)),
            forms: &["winning_moves(p)"],
            arity: ANY_NUMBER,
            en: "The moves that hand over a winning form (losing for the player to move).",
            ja: "必勝型（渡した人の勝ち）を渡せる手を、すべてならべます。",
            example: "winning_moves((3,5,7))",
            run: |call| Ok(types::positions(call.only_position()?.winning_moves(call.guard())?)),
        },
        Builtin {
            name: "is_move",
            summary: Both {
                en: "whether one move turns p into q",
                ja: "1手で p から q にできるか",
            },
            words: Both {
                en: "legal, is legal, allowed move", ja: "打てるか、反則、はんそく"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Game(GameOp::IsMove)),
            forms: &["is_move(p, q)"],
            arity: 2..=2,
            en: "Whether one legal move turns p into q. The heaps keep their places.",
            ja: "ルールどおりの1手で p から q にできるとき、true です。山のならび順は変えられません。",
            example: "is_move((1,2,3), (1,2,0))",
            run: |call| {
                let (p, q) = (call.position(0)?, call.position(1)?);
                let from = if p.rules().is_plain() { q.with_heaps(p.heaps()) } else { p };
                Ok(from.is_move(&q, call.guard())?.into())
            },
        },
        Builtin {
            name: "move_into",
            summary: Both {
                en: "a move into a known winning form",
                ja: "知っている必勝型にする手",
            },
            words: Both { en: "reach, known forms", ja: "知っている形、必勝型にする" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["move_into(p, known)"],
            arity: 2..=2,
            en: "The first move from p into one of the known forms, in any order of heaps, or to \
                 a finished game that you have won. It is `()` when there is none. A form is a position, or a whole \
                 family that `induction` has proved.",
            ja: "p から、知っている必勝型（known）のどれかにする手か、その場で勝つ手のうち、最初のものです。\
                 山のならび順は気にしません。なければ `()` です。\
                 known には、形のほかに、`induction` で証明した結果も入れられます。",
            example: "move_into((1,3,5), [(1,1), (1,2,3)])",
            run: |call| {
                let position = call.position(0)?;
                let found = known(call, 1, position.rules())?.move_from(&position, call.guard())?;
                Ok(found.map_or(Dynamic::UNIT, Dynamic::from))
            },
        },
        Builtin {
            name: "is_losing_by_search",
            summary: Both {
                en: "whether it is a winning form, by search",
                ja: "必勝型かどうかを、手を調べて答える",
            },
            words: Both {
                en: "search, brute force", ja: "探索、たんさく、しらみつぶし"
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Game(GameOp::IsLosingBySearch)),
            forms: &["is_losing_by_search(p)"],
            arity: ANY_NUMBER,
            en: "Whether p is losing for the player to move, worked out from the moves alone, \
                 with no formula.",
            ja: "p が必勝型（渡した人の勝ち）かどうかを、公式を使わずに、打てる手を調べて答えます。",
            example: "is_losing_by_search((1,4,5))",
            run: |call| {
                let position = call.only_position()?;
                // A proof has certified the formula, and may try it far beyond the reach of search.
                if call.interpreter.proofs.is_replaying() && !Searcher::is_quick(&position) {
                    return Ok(position.is_losing(call.guard())?.into());
                }
                Ok(call.runtime.searcher.is_losing(&position, call.guard())?.into())
            },
        },
        Builtin {
            name: "losing_positions",
            summary: Both { en: "lists the winning forms", ja: "必勝型の一覧" },
            words: Both {
                en: "winning forms, winning positions, list",
                ja: "必勝型の一覧、必勝型をさがす、一覧、いちらん",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::OnFixedValues,
            forms: &["losing_positions(heaps, max)", "losing_positions(g, heaps, max)"],
            arity: 2..=3,
            en: "Searches for the positions that are losing for the player to move, with up to \
                 max stones in each heap. Each comes once, smallest heap first, empty heaps \
                 included.",
            ja: "どの山も max 個までの必勝型（渡した人の勝ち）を、調べてならべます。\
                 山は小さい順で、同じ形は1回だけです。石のない山もふくみます。",
            example: "losing_positions(3, 3)",
            run: |call| {
                let (empty, max) = region(call)?;
                Ok(types::positions(search::losing_positions(&empty, max, call.guard())?))
            },
        },
        Builtin {
            name: "count_losing",
            summary: Both { en: "counts the winning forms", ja: "必勝型が何通りあるか" },
            words: Both {
                en: "how many, count winning", ja: "必勝型の数、何通り、なんとおり"
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::OnFixedValues,
            forms: &["count_losing(heaps, max)", "count_losing(g, heaps, max)"],
            arity: 2..=3,
            en: "How many positions are losing for the player to move, with up to max stones in each \
                 heap. Every order of the heaps counts. If a search would be too large, it counts from the \
                 game's period or theorem.",
            ja: "どの山も max 個までの必勝型（渡した人の勝ち）が何通りあるか、調べて数えます。\
                 ならび順がちがえば、別に数えます。調べきれない大きさのときは、周期や定理から数えます。",
            example: "count_losing(3, 7)",
            run: count_losing,
        },
    ],
};

fn moves(call: &Call<'_, '_>) -> Outcome {
    Ok(types::positions(call.only_position()?.moves(call.guard())?))
}

fn count_losing(call: &Call<'_, '_>) -> Outcome {
    let (empty, max) = region(call)?;
    let count = prover::count_losing(call.interpreter.bench(), &call.program(), &empty, max)?;
    let too_many = |_| {
        let message = text!("there are too many to count", "多すぎて、数えた答えを表せません");
        let most = grouped(i64::MAX.cast_unsigned());
        let hint = text!("A number can be {most} at most.", "使える数は {most} までです。");
        Exception::new(Blame::Overflow, message).hint(hint)
    };
    Ok(i64::try_from(count).map_err(too_many)?.into())
}

/// The empty position and the largest heap of `(g, heaps, max)`.
fn region(call: &Call<'_, '_>) -> Outcome<(Position, u64)> {
    let (rules, call) = call.after_rules(2..=2)?;
    Ok((rules.empty(call.heap_count(0)?)?, call.natural(1)?))
}

fn hand_over(call: &Call<'_, '_>, method: fn(&[u64]) -> game::Result<Vec<u64>>) -> Outcome {
    let position = call.only_position()?;
    position.rules().require_plain()?;
    Ok(Dynamic::from(position.with_heaps(&method(position.heaps())?)))
}

/// The forms that an argument lists. A single one needs no array around it.
pub(super) fn known(call: &Call<'_, '_>, index: usize, rules: &Rules) -> Outcome<Known> {
    let mut known = Known::new(rules);
    let is_single = call.value(index).is::<Position>() || call.value(index).is::<Rc<Verdict>>();
    let list = if is_single { None } else { Some(call.array(index)?) };
    for form in list.as_ref().map_or(std::slice::from_ref(call.value(index)), |list| list) {
        if holds_verdicts(form) {
            for lemma in proved_families(call, form)? {
                known.add_form(Rc::clone(&lemma) as _)?;
            }
        } else {
            let position = call.position_in(form)?;
            call.guard().work(position.size_in_bytes())?;
            known.add(&position)?;
        }
    }
    Ok(known)
}
