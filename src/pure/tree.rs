//! The tree that a student's code is lowered to. Every variable is a slot in its function's frame.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{Key, Offer, Reason, Style, Value};

/// The line and the column of a piece of code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Site(pub(crate) u16, pub(crate) u16);

/// A variable that is declared later has a larger slot.
pub(crate) type Slot = usize;

/// The slot of `this`. The parameters come next.
pub(crate) const THIS: Slot = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FunctionId(pub(crate) usize);

/// Which functions and constants are in sight: those of a cell, or of a module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Surroundings(pub(crate) usize);

pub(crate) struct Function {
    pub(crate) parameters: usize,
    pub(crate) slots: usize,
    pub(crate) uses_this: bool,
    /// Whether its answers may be kept; see [`Library::recall`](super::Library::recall).
    pub(crate) is_remembered: bool,
    pub(crate) surroundings: Surroundings,
    pub(crate) body: Expr,
}

#[cfg_attr(test, derive(strum::IntoStaticStr, strum::VariantNames))]
#[repr(u8)]
pub(crate) enum Expr {
    Int(i64),
    Constant(Value<i64>),
    Read(Slot),
    /// A variable as an argument of `call` or `curry`, where rhai may pass a captured one itself.
    Lend(Slot),
    /// A variable anywhere else that rhai would pass on a captured one itself, and not a copy.
    Leak(Slot),
    Array(Box<[Expr]>),
    Map(Box<[(Key, Expr)]>),
    /// The pieces of a text in backticks.
    Text(Box<[Expr]>, Site),
    Binary(Box<Binary>),
    And(Box<[Expr]>),
    Or(Box<[Expr]>),
    Coalesce(Box<[Expr]>),
    Block(Box<[Expr]>),
    /// The condition and the two branches.
    If(Box<[Expr; 3]>),
    /// The same for `if x !in list { list.push(x); }`, with the slot of the list.
    PushIfNew(Slot, Box<[Expr; 3]>),
    Switch(Box<Switch>),
    While(Box<While>),
    For(Box<For>),
    Let(Slot, Box<Expr>),
    Const(Slot, Box<Expr>),
    Assign(Box<Assign>),
    Closure(Rc<Name>, Box<[Capture]>),
    Call(Box<Call>),
    Chain(Box<Chain>),
    Break(Box<Expr>),
    Continue,
    Return(Box<Expr>),
    Throw(Box<Expr>),
    /// Code that has no meaning here, with the name of what it uses.
    Refuse(Reason, Site, Option<Rc<str>>),
    Handover(Box<Handover>),
}

impl Expr {
    /// Whether it only looks at variables and does sums, so that the quick way is worth a try.
    pub(crate) fn is_plain(&self) -> bool {
        match self {
            Self::Int(_) | Self::Constant(_) | Self::Read(_) => true,
            Self::Binary(binary) => binary.is_plain,
            Self::Chain(chain) => chain.is_plain,
            Self::Call(call) => call.is_plain,
            _ => false,
        }
    }

    pub(crate) fn binary(operator: Operator, left: Self, right: Self, site: Site) -> Self {
        let is_plain = left.is_plain() && right.is_plain();
        Self::Binary(Box::new(Binary { operator, left, right, is_plain, site }))
    }

    pub(crate) fn chain(root: Root, steps: Box<[Step]>) -> Self {
        let only_looks = |step: &Step| match &step.kind {
            StepKind::Index => step.arguments.iter().all(Self::is_plain),
            StepKind::Property(..) => true,
            StepKind::Method(method) => method.target.does(Op::List(ListOp::Len)),
        };
        let is_plain =
            matches!(root, Root::Variable(_) | Root::Constant(_)) && steps.iter().all(only_looks);
        let is_simple = |item: &Self| item.is_plain() || matches!(item, Self::Array(_));
        let takes_simple_items = steps.iter().flat_map(|step| &step.arguments).all(is_simple);
        Self::Chain(Box::new(Chain { root, steps, is_plain, takes_simple_items }))
    }

    pub(crate) fn call(
        name: &str,
        target: Target,
        arguments: Box<[Self]>,
        reads_first_last: bool,
        site: Site,
    ) -> Self {
        let only_looks = matches!(
            target.op(),
            Some(
                Op::List(ListOp::Min | ListOp::Max | ListOp::Len | ListOp::Contains)
                    | Op::Number(NumberOp::Abs)
                    | Op::Position(PositionOp::Tuple)
            )
        );
        let (name, is_plain) = (name.into(), only_looks && arguments.iter().all(Self::is_plain));
        Self::Call(Box::new(Call { name, target, arguments, reads_first_last, is_plain, site }))
    }
}

/// A piece of a cell that rhai can run in the evaluator's place; see [`super::handover`].
pub(crate) struct Handover {
    pub(crate) expr: Expr,
    /// The variables that it names, and those of them that a closure in it captures.
    pub(crate) variables: Box<[Slot]>,
    pub(crate) captured: Box<[Slot]>,
    /// The same piece as the library knows it.
    pub(crate) original: Box<dyn Any>,
}

pub(crate) enum Capture {
    Variable(Slot),
    Constant(Rc<OnceCell<Value<i64>>>),
}

pub(crate) struct Binary {
    pub(crate) operator: Operator,
    pub(crate) left: Expr,
    pub(crate) right: Expr,
    pub(super) is_plain: bool,
    pub(crate) site: Site,
}

pub(crate) struct Switch {
    pub(crate) subject: Expr,
    /// In the order that they are tried, each with its place in `arms`.
    pub(crate) cases: Vec<(Case, usize)>,
    /// Each guard and its result.
    pub(crate) arms: Vec<(Expr, Expr)>,
    pub(crate) otherwise: Option<usize>,
    pub(crate) site: Site,
}

#[derive(Clone, Copy)]
pub(crate) enum Case {
    Number(i64),
    /// Any other value, by what [`Library::hash`](super::Library::hash) gives for it.
    Hash(u64),
    /// From the first number to the second, both included.
    Within(i64, i64),
    /// `5..`
    From(i64),
}

pub(crate) struct While {
    pub(crate) condition: Expr,
    pub(crate) body: Expr,
    /// Whether it is a `do` loop, whose `continue` passes over the condition.
    pub(crate) tests_last: bool,
    pub(crate) ends_when: bool,
    pub(crate) touches: Touches,
    pub(crate) site: Site,
}

pub(crate) struct For {
    pub(crate) source: Expr,
    pub(crate) item: Slot,
    pub(crate) counter: Option<Slot>,
    pub(crate) body: Expr,
    /// Whether the body may change an item that may be read-only, as that of a constant is.
    pub(crate) may_change_constant: bool,
    pub(crate) touches: Touches,
    pub(crate) site: Site,
}

/// What the turns of a loop may do to the variables outside it.
pub(crate) struct Touches {
    /// The variables below this slot are outside the loop.
    pub(crate) inside: Slot,
    /// Those that a turn may add to.
    pub(crate) lists: Vec<Slot>,
    /// Those that it may add to by a [`Expr::PushIfNew`].
    pub(crate) without_repeats: Vec<Slot>,
    /// Those that it may give a new value, by `=`, `+=` and their like.
    pub(crate) assigned: Vec<Slot>,
    /// Those that a closure in it captures.
    pub(crate) captured: Vec<Slot>,
}

pub(crate) struct Assign {
    pub(crate) slot: Slot,
    /// Indexes and properties.
    pub(crate) path: Box<[Step]>,
    pub(crate) operator: Option<Operator>,
    pub(crate) value: Expr,
    pub(crate) site: Site,
}

pub(crate) struct Call {
    pub(crate) name: Rc<str>,
    pub(crate) target: Target,
    pub(crate) arguments: Box<[Expr]>,
    /// Rhai reads a first argument that is a variable after the others.
    pub(crate) reads_first_last: bool,
    pub(super) is_plain: bool,
    pub(crate) site: Site,
}

/// `root.a[i].f(x)`. The arguments of all the steps are worked out before the root is.
pub(crate) struct Chain {
    pub(crate) root: Root,
    pub(crate) steps: Box<[Step]>,
    pub(super) is_plain: bool,
    /// Whether a `push` here is worth trying the quick way.
    pub(super) takes_simple_items: bool,
}

pub(crate) enum Root {
    Variable(Slot),
    /// The `list` of `push(list, x)`, which rhai leaves as it is if it is captured or read-only.
    Argument(Slot),
    Constant(Value<i64>),
    Temporary(Expr),
}

pub(crate) struct Step {
    pub(crate) kind: StepKind,
    pub(crate) arguments: Box<[Expr]>,
    /// Whether `()` ends the chain here, as with `?.`.
    pub(crate) is_optional: bool,
    /// Whether a map takes a number or a position as this index.
    pub(crate) takes_any_key: bool,
    pub(crate) site: Site,
}

pub(crate) enum StepKind {
    Index,
    /// What it means for anything but a map.
    Property(Rc<String>, Target),
    Method(Method),
}

pub(crate) struct Method {
    pub(crate) name: Rc<str>,
    /// A map that holds a function under this key has that called instead.
    pub(crate) key: Option<Rc<String>>,
    pub(crate) target: Target,
}

/// What a name means, with some number of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Script(FunctionId),
    Native(Native),
    /// It is missing, or it is not a function of its arguments alone.
    Refused,
}

impl Target {
    #[inline(always)]
    pub(crate) fn op(self) -> Option<Op> {
        match self {
            Self::Native(native) => native.op,
            Self::Script(_) | Self::Refused => None,
        }
    }

    #[inline(always)]
    pub(crate) fn does(self, op: Op) -> bool {
        self.op() == Some(op)
    }
}

/// A function of Miyama's or of rhai's. Outside a cell, its answer depends on its arguments alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Native {
    /// How the evaluator does it. Without that, or for other kinds of value, the library is asked.
    pub(crate) op: Option<Op>,
    pub(crate) changes_first: bool,
}

/// The name in a function value. What it means depends on where it is called.
pub(crate) struct Name {
    pub(crate) text: Rc<str>,
    pub(super) meanings: RefCell<Vec<(Style, Surroundings, Option<Target>)>>,
    /// What [`Library::offer`](super::Library::offer) has said of it.
    pub(super) offers: RefCell<Vec<(usize, Surroundings, Offer)>>,
    /// What [`Library::takes_variables`](super::Library::takes_variables) has said of it.
    pub(super) takes_variables: OnceCell<bool>,
}

impl Name {
    pub(crate) fn new(text: &str) -> Rc<Self> {
        let (meanings, offers, takes_variables) = Default::default();
        Rc::new(Self { text: text.into(), meanings, offers, takes_variables })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Arithmetic(Arithmetic),
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Range,
    InclusiveRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    pub(crate) const SYMBOLS: [(&str, Self); 19] = [
        ("+", Self::Arithmetic(Arithmetic::Add)),
        ("-", Self::Arithmetic(Arithmetic::Subtract)),
        ("*", Self::Arithmetic(Arithmetic::Multiply)),
        ("/", Self::Arithmetic(Arithmetic::Divide)),
        ("%", Self::Arithmetic(Arithmetic::Remainder)),
        ("**", Self::Arithmetic(Arithmetic::Power)),
        ("&", Self::Arithmetic(Arithmetic::And)),
        ("|", Self::Arithmetic(Arithmetic::Or)),
        ("^", Self::Arithmetic(Arithmetic::Xor)),
        ("<<", Self::Arithmetic(Arithmetic::ShiftLeft)),
        (">>", Self::Arithmetic(Arithmetic::ShiftRight)),
        ("==", Self::Equal),
        ("!=", Self::NotEqual),
        ("<", Self::Less),
        ("<=", Self::LessOrEqual),
        (">", Self::Greater),
        (">=", Self::GreaterOrEqual),
        ("..", Self::Range),
        ("..=", Self::InclusiveRange),
    ];

    pub(crate) fn written(symbol: &str) -> Option<Self> {
        Self::SYMBOLS.iter().find(|(other, _)| *other == symbol).map(|(_, operator)| *operator)
    }

    pub(super) fn symbol(self) -> &'static str {
        Self::SYMBOLS.iter().find(|(_, other)| *other == self).map_or("", |(symbol, _)| symbol)
    }
}

/// The functions that the evaluator does itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Number(NumberOp),
    List(ListOp),
    Edit(EditOp),
    Each(EachOp),
    Position(PositionOp),
    Game(GameOp),
    Language(LanguageOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberOp {
    Negate,
    Same,
    Abs,
    Sign,
    IsOdd,
    IsEven,
    IsZero,
    /// One of Miyama's own. The others are rhai's.
    Function(super::NumberFunction),
    /// `start..`
    From,
    /// `range(start, end)`, with or without a step.
    Range,
}

/// What looks at a list and leaves it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListOp {
    Len,
    /// A length of which the code asks only whether it is 0.
    LenAgainstZero,
    IsEmpty,
    Get,
    Extract,
    Keys,
    Values,
    Contains,
    Sum,
    Min,
    Max,
    Sorted,
    Order,
    OrderDescending,
}

/// What changes a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EditOp {
    Push,
    Append,
    Pop,
    Shift,
    Insert,
    Remove,
    Set,
    Pad,
    Truncate,
    Chop,
    Reverse,
    Clear,
    Sort,
    SortDescending,
    Dedup,
    ForEach,
}

/// What calls a function for each item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EachOp {
    Map,
    Filter,
    Some,
    All,
    Find,
    IndexOf,
    Reduce,
}

/// What makes a position or takes one apart, whatever its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PositionOp {
    Make,
    /// `(a, b)`, whose first heap is never taken for rules.
    Tuple,
    Heaps,
    Total,
    XorSum,
    Rules,
    WithHeap,
    SameHeaps,
    ChildrenMove,
    XorMove,
}

/// What depends on the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameOp {
    /// Its first argument is the rules.
    Allows,
    Moves,
    Take,
    IsMove,
    IsLosing,
    IsLosingBySearch,
    BestMove,
    RandomMove,
    WinningMoves,
    Grundy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LanguageOp {
    Not,
    Call,
    Curry,
    /// The first argument if it is a function, and else the function that the second names.
    Callee,
    /// The second argument, if it has as many heaps or items as the first says.
    Parts,
    /// The second argument, as an index for the first.
    Key,
    Fn,
    TypeOf,
    ToString,
    Print,
    /// Only a cell does these two.
    Random,
    Pick,
    Assert,
    AssertEqual,
    Exists,
    Forall,
}
