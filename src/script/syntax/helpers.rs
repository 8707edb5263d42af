//! The functions that rewritten code calls.
//!
//! Each has a `·` in its name. Rhai takes that for a letter and our lexer does not, so no script can
//! define or hide them.

/// `(1,2)` becomes `tuple·([1,2])`.
pub(crate) const TUPLE: &str = "tuple·";
/// Where `f` is a variable, `f(1)` becomes `call(callee·(f, "f"), 1)`.
pub(crate) const CALLEE: &str = "callee·";
/// `switch x {` becomes `switch switch·(x) {`, so that we see the value before rhai hashes it.
pub(crate) const SWITCH: &str = "switch·";
/// A variable read before a statement that changes `this`, which rhai has no hook for.
pub(crate) const WATCH: &str = "watch·";
/// `x /= k` becomes `x /= operand·(k)`, so that we do the sum. So do `%=`, `<<=` and `>>=`.
pub(crate) const OPERAND: &str = "operand·";
/// `let (a, b) = p` becomes `let b = parts·(2, p); let a = b[0]; let b = b[1]`.
pub(crate) const PARTS: &str = "parts·";
/// `m[k]` becomes `m[() ?? m.key·(k)]`, as `m` may be a map. The `()` is there to give the index a
/// place of its own in messages.
pub(crate) const KEY: &str = "key·";
/// Where `m` may be a constant, `m.writable·()` comes before `m[k] = x`. Rhai would add the key to a
/// copy, and say nothing.
pub(crate) const WRITABLE: &str = "writable·";
/// `catch (e) {` goes on with `caught·(e);`, so that we see what was caught.
pub(crate) const CAUGHT: &str = "caught·";
/// `redefined·()` follows a `const` or a `let` that takes the name of a constant.
pub(crate) const REDEFINED: &str = "redefined·";
/// A variable `x` that must be copied, or that a contest entry may copy, becomes `copy·(x)`.
pub(crate) const COPY: &str = "copy·";
/// The same around a call, an index or a property, whose value is a copy already.
pub(crate) const COPIED: &str = "copied·";
