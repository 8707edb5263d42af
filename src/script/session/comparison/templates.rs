//! What the generator builds programs from.
//!
//! `$N` is a number, `$B` a condition, `$P` a position, `$A` an array of numbers and `$L` a list of
//! numbers whose length may be unknown. `$C` is a small constant, `$D` one that is not zero, and `$K`
//! one that no smallest case would reach. `$X` names a new number for what follows, and `$x` is the
//! latest such name.

/// The first few of each list hold no placeholder but numbers, and end the recursion.
pub(super) const SIMPLE: usize = 3;

pub(super) const NUMBERS: &[&str] = &[
    "($N + $N)",
    "($N - $N)",
    "($N - $C)",
    "($D * $N)",
    "($N / $D)",
    "($N % $D)",
    "($N & $N)",
    "($N | $N)",
    "($N ^ $N)",
    "($N << 1)",
    "($N >> 1)",
    "($N >> -2)",
    "(2 ** ($N % 3))",
    "(-($N))",
    "(+($N))",
    "abs($N)",
    "sign($N)",
    "golden($N)",
    "$N.to_int()",
    "min($N, $N)",
    "min($N, $K)",
    "max($N, $N, $C)",
    "(if $B { $N } else { $N })",
    "(if $N > $K { $N } else { $N })",
    "($N % 3 * $N)",
    "($N / ($N % 2))",
    "xor_sum($P)",
    "grundy($P)",
    "winning_moves($P).len()",
    "mex($A)",
    "mex($N, $C, $N)",
    "gcd($N, $D)",
    "gcd($C, $N)",
    "gcd($N % 4, $N % 6)",
    "binary($N % 5).len()",
    "(floor($N) + $N.round + int($N) + ceiling($C))",
    "sqrt($N % 3 + 3).to_int()",
    "($C..$N % 6).sum()",
    "range($N % 9, $N % 6, $D).sum()",
    "({ let (s, t) = [$N, $N]; s - t })",
    "({ let (_, $X, t) = ($C, abs($N), $C); let (s, t) = (t, $x); s - t + $N })",
    "({ let m = #{ 1: $N, (0,1): $C }; m[$N % 2] = $N; m[1] += 1; m[1] + m[(0,1)] })",
    "({ let m = #{}; m[(abs($N % 2), 1)] = [$N]; m.set($C, #{}); m[(0,1)][0] + (m.get($N % 3) ?? [1]).len() })",
    "({ let m = #{ 0: [1] }; let k = 0; m[k].push(abs($N)); m[k][abs($N) % 2] })",
    "({ let m = [$N]; let k = 0; m[k].max({ if $B { m = #{ 0: $N }; } $N }) })",
    "({ let m = [#{ 2: [$N] }]; m[0][2].push($N); m[0][$N % 3] = [$C]; m[0].remove(2)[-1] })",
    "({ let m = #{ 10: $N, -1: $C }; m[$N % 3] = $C; m.keys()[1] + m.values()[2] })",
    "({ let m = #{ (1,0): $C }; m[misere().position(abs($N % 2), 0)] = $N; grundy(m.keys()[0].with_heap(1, 0).heaps) + m.len() })",
    "({ let m = #{ 0: #{}, 1: #{} }; m[twice($N) % 2][twice($C)] = $N; return_it(m)[0].len() })",
    "({ let t = [[$N], [$C]]; let f = || t; push(t[$N % 2], $N); t[0].len() + t[1][-1] })",
    "[$N].map(twice)[0].partner()",
    "([$N].map(exp)[0] + $N.exp())",
    "({ let k = $N; k >>= $N % 3; k })",
    "(|sign, t| sign(t)).call(|t| t + $C, $N)",
    "(|sign| sign(sign - 2)).call($N)",
    "$P.total",
    "$P[1]",
    "$P.A",
    "$P[$N % 4]",
    "$A[0]",
    "$A[$N % 2]",
    "$A.sum()",
    "$A.len",
    "$A.max()",
    "$A.index_of($N)",
    "$A.index_of(|$X| $B)",
    "($A.get($N % 4) ?? $C)",
    "($L.find(|$X| $B) ?? $C)",
    "$L[0]",
    "children($P).len()",
    "twice($N)",
    "partner($N)",
    "$N.plus($N)",
    "($N + LIMIT + outside)",
    "Fn(\"twice\").call($N)",
    "call(curry(|s, t| s - t, $N), $N)",
    "(switch $N % 3 { 0 => $N, 1 => $C, _ => $N })",
    "(switch $N { 2 if $B => $N, 1..5 => $C, 37.. => $N, _ => $N })",
    "(switch ($N % 2 + 1, 1) { (1, 1) => $N, _ => $C })",
    "$A.reduce(|s, t| s ^ t, $C)",
    "$A.reduce(max, $C)",
    "[$N].map(|$X| $N)[0]",
    "#{ s: $N, t: [$N] }.t[0]",
    "(#{ s: $N, t: $N } + #{ u: $N }).values().sum()",
    "({ let m = #{ s: $N }; m.t = $N; m.s += m[\"t\"]; m.set(\"u\", 1); m.remove(\"s\") + m.keys().len() })",
    "(#{ s: $N, f: |t| this.s + t }.f($N))",
    "({ let k = $N; k += $N; k %= $D; k })",
    "({ let k = $N - $N; k /= $D; k <<= $N % 3 - 1; k >>= 1; k })",
    "({ const k = $N; k + $N })",
    "({ let k = $N; let f = || k; k += $C; f() })",
    "({ let k = $N; let f = |t| { k += t; k }; f($N) + f(1) + k })",
    "({ let k = $N; let f = || k; let g = |t| { t += 1; t }; g(k) + k })",
    "({ let k = $N; let f = || k; let t = loop { break k; }; t + 1 })",
    "({ let k = $N; let f = || k; let g = curry(|s, t| s - t, k); k += $C; g($N) })",
    "({ let k = $N; let g = Fn(\"min\"); g(k, [1].map(|t| { k += $N; 9 })[0]) + k })",
    "({ let k = $N; let h = [1].map(|t| loop { break k; }); h.map(|t| t + 1)[0] + k })",
    "({ let k = $N; k.bump(); k })",
    "({ let k = $N % 8; k.set_bit(1, true); k })",
    "({ let fs = []; for i in 0..2 { fs.push(|| i + $N); } fs[0].call() })",
    "({ let k = 0; for (h, i) in $A { if h > k { k = h + i; } } k })",
    "({ let k = 0; for i in 0..($N % 3) { k += $N; } k })",
    "({ let k = $N % 5; let t = 0; while k > 0 { k -= 1; if k == 1 { continue; } t += $N; } t })",
    "({ let k = $N % 4; do { k += 1; } until k > 2; k })",
    "(for $X in $L { if $B { break $N; } } ?? $C)",
    "(for $X in $N..$N { if $B { continue; } if $B { break $x; } } ?? $C)",
    "(for $X in (abs($N)..) { if $x % 7 == 3 { break $x; } })",
    "(|| { for $X in 0..$N { for $X in 0..=$x { if $B { return $N; } } } $C }).call()",
    "(for q in moves($P) { let $X = q[0]; if $B { break q.total; } } ?? $C)",
    "({ if $N == $K { throw 1; } print($N); show(1); debug(1); assert($B || $B); $N })",
    "({ assert_eq($N % 2, $N % 2); $N })",
    "({ print(\"n = \" + $N + $A + $P + $B); print(`${$N} ${$L}`); $N })",
    "({ let t = $C; for $X in $L { if $B { t = $N; } } t })",
    "({ let t = $C; for ($X, i) in $L { if $B { t = $x; break; } } t })",
    "({ let k = $C; let t = $N; while k < abs($N) % 300 { k += 2; t -= 3; if $B { break; } } k + t })",
    "mex((0..abs($N) % 300).map(|$X| $x % 3))",
    "digits($N)[0]",
];

pub(super) const CONDITIONS: &[&str] = &[
    "($N == $N)",
    "($N < $N)",
    "($N > $C)",
    "($N != $N)",
    "($N <= $N)",
    "($N >= $N)",
    "($N == $K)",
    "($N < $K)",
    "($B && $B)",
    "($B || $B)",
    "(!$B)",
    "($B == $B)",
    "($B ^ $B)",
    "is_losing_for_mover($P)",
    "is_losing_by_search($P)",
    "is_move($P, $P)",
    "wythoff().allows($P)",
    "same_heaps($P, $P)",
    "($P == $P)",
    "($A == $A)",
    "($A < $A)",
    "($N in $A)",
    "($N !in $L)",
    "$P.contains($N)",
    "($N in $C..9)",
    "($N in $K..)",
    "($C in $N..=$N)",
    "is_odd($N)",
    "$N.is_even",
    "$N.is_zero()",
    "abs($N)[1]",
    "$L.is_empty()",
    "($N..$N).some(|$X| $B)",
    "($C..=$N).all(|$X| $B)",
    "range($N, $N, $D).some(|$X| $B)",
    "($N % 4 in #{ 1: 0, 2: 0 })",
    "((abs($N % 2), 1) in #{ (1,1): 0 })",
    "$L.some(|$X| $B)",
    "$L.all(|$X| $B)",
    "$A.all(|| this > $N)",
    "$A.some(Fn(\"is_odd\"))",
    "moves($P).some(|q| q[0] == $N)",
    "($P in moves($P))",
    "($N != 2.0)",
    "(`${$N % 3}` == \"1\")",
    "(($N % 3).to_string()[0] == '1')",
    "(type_of($N) == \"i64\")",
    "some_up_to(abs($N) + 2, |$X| $B)",
    "all_up_to(abs($N) + 2, |$X| $B)",
    "is_fibonacci($N)",
    "is_prime($N)",
    "($L.len() > 0)",
    "(len($L) < 1)",
    "($L == [])",
    "({ try { return_it($B) } catch { false } } == ())",
];

pub(super) const POSITIONS: &[&str] = &[
    "(abs($N), abs($N), $C)",
    "(abs($N), abs($N))",
    "position($N, $N)",
    "position($A)",
    "$P.sorted()",
    "$P.with_heap(0, abs($N))",
    "$P.take(1, $N)",
    "children_move($P)",
    "xor_move($P)",
    "moves($P)[$N]",
    "(moves($P).find(|q| q[0] < $N) ?? $P)",
    "moves($P).filter(|q| q[1] != $N)[0]",
    "best_move($P)",
    "misere($P.rules).position($P)",
    "take_at_most(2).position($P)",
    "take_at_most(70).position($P)",
    "subtraction([2, 3]).position($P)",
    "moore(2).position($P)",
    "wythoff().position(abs($N), abs($N))",
    "octal(\"0.77\").position(abs($N % 5))",
];

pub(super) const ARRAYS: &[&str] = &[
    "[$N, $N]",
    "[$N, $C, $N]",
    "[$N]",
    "$P.heaps",
    "$A.sorted()",
    "$A.order(|s, t| t - s)",
    "$A.order_by(|s, t| s < t)",
    "$A.order_desc()",
    "$A.filter(|$X| $B)",
    "$A.map(|$X, i| $N + i)",
    "(0..$N % 4).map(|$X, i| $N + i)",
    "({ let h = $A; h.filter(|t| t == h.max()) })",
    "($A + [$N])",
    "$A.extract($N % 3)",
    "$A.extract($N % 3, $N % 3)",
    "$A.extract($N % 3..=$N % 3)",
    "({ let h = $A; h.dedup(); h.push($N); h.reverse(); h })",
    "({ let h = $A; h.sort(); push(h, $N); h[0] += h.pop(); h })",
    "({ let h = $A; h.sort_desc(); h.insert($N % 4, $N); h.shift(); h })",
    "({ let h = $A; h.sort_by(|s, t| s - t); h.remove($N % 4); h.pad(3, $N); h })",
    "({ let h = $A; h.set($N % 4, $N); h.append($A); h.truncate($N % 5); h })",
    "({ let h = $A; let g = h; g.clear(); h += $N; h += g; h.chop($N % 4); h })",
    "({ let h = [$A, $A]; h[1].push($N); h[0][0] = $N; h[0] + h[1] })",
    "({ let h = $A; h.for_each(|i| this += i); h })",
];

pub(super) const LISTS: &[&str] = &[
    "[$N, $N]",
    "({ let r = []; for $X in 0..$N { r.push($N); } r })",
    "({ let r = [$N]; for $X in range($N, $N, $D) { r.push($x); } r })",
    "$A",
    "$L.map(|$X| $N)",
    "$L.filter(|$X| $B)",
    "($N..$N).map(|$X| $N)",
    "(0..=$N).filter(|$X| $B)",
    "range($N, $N, $D).map(|$X| $N)",
    "($L + $L)",
    "moves($P).map(|q| q[0] - q.total)",
    "({ let r = $L; r += $L; r.push($N); r })",
    "({ let r = []; for $X in $N..=$N { if $B { r.push($N); r += $N; } } r })",
    "({ let r = []; for $X in $L { r.push($N); if $B { break; } r.push($x); } r })",
    "({ let r = []; for $X in 0..$N { for $X in $x..$N { r.push($N); } r += [$N]; } r })",
    "({ let r = []; let s = []; for $X in $L { if $B { r.push($x); } else { s += $L; } } s + r })",
    "({ let r = []; for $X in 0..$N { if !r.contains(1) { r.push($N); } } r })",
    "({ let r = []; let t = 0; for $X in 0..$N { t += 1; r.push(t); } r })",
    "({ let r = [$N]; for $X in $L { let t = $N; if $B && t !in r { r.push(t); } } r })",
    "({ let r = []; let $X = $C; loop { if $x > abs($N) % 300 { break; } if $B { r.push($x); } $x += 3; } r })",
];

/// Values that only a proof in doubt can follow. `s` and `t` are positive numbers.
pub(super) const DOUBTS: &[&str] = &[
    "s * t",
    "(s - $K) * (t - $C) % 12",
    "s ** 2 % $D",
    "s / t",
    "s % t",
    "[(s + 3 * t) % t, s % t, (s + $C) % t]",
    "(s + t) % t % $D",
    "gcd(s, t)",
    "gcd(6 * s, -t) % 3",
    "($C + 2) ** (s % 200 / 10 + t / $K) % 30",
    "(1 << min(s / 5, 50 + t / 999999999)) % 7",
    "is_prime(s) == is_prime(t + $C)",
    "digits(s).some(|d| d == $C + t % 5)",
    "digits(s * $C).find(|d| d > $C)",
    "(1..=min(s, 300 + t)).filter(|d| s % d == $C).some(|d| d > $C && $B)",
    "for d in 2..=s + 1 { if (s + 1) % d == 0 { break d; } }",
    "{ let v = true; for d in 2..s { if s % d == 0 { v = false; if $B { break; } } } v }",
    "{ let v = 0; for d in 1..s { if s % d == 0 { v = d; } } v }",
    "{ let v = 0; for d in 1..=s { if s % d == 0 { v += 1; } } v }",
    "{ let r = []; for k in 1..=s { if k * k > s { break; } r.push(k); } r.contains(t % 20) }",
    "{ let k = $C + 1; while k <= s { k *= $C + 2; } k }",
    "{ let m = s; while m % 2 == 0 { m /= 2; } m }",
    "{ let m = s; let v = 0; while m > 0 { v += m % 3; m /= 3; } v }",
    "{ let k = 1; let r = []; while k <= s { r.push(k); k = if k == 256 { 3 * k } else { 2 * k }; } r.some(|k| k % 3 == $C % 3) }",
    "{ let k = 1; let r = []; do { k *= 3; if $B { r.push(k); } } until k > s; r.find(|k| k > t) }",
    "(|| { let d = 2; while d * d <= s { if s % d == 0 { return false; } d += 1; } true }).call()",
    "some_up_to(t, |d| d > 1 && s % d == $C)",
    "all_up_to(t, |d| d * d != s + $C)",
];

/// Ways to make a claim that is often true, since a false "proved" can hide only among those.
pub(super) const CLAIMS: &[&str] = &[
    "$B",
    "($B || $B || $B)",
    "($N != $N + $C + 7 || $B)",
    "(a < $K || $N != $N)",
    "($N != $K)",
    "($N < 14 || a > 6)",
];

/// Families in `a`, of which the lemmas are `ZEROS` and `ONES`.
pub(super) const FAMILIES: &[&str] = &[
    "{ let k = abs($N); (k, k) }",
    "{ let k = abs($N); (1, 2 * k, 2 * k + 1) }",
    "if $B { (a, a) } else { (1, 2 * a, 2 * a + 1) }",
    "if a > $K && $B { (a, a + 1) } else { (a, a) }",
    "(a, a, $N - $N)",
];

pub(super) const REPLIES: &[&str] = &[
    "",
    ", |q| { for r in moves(q) { if xor_sum(r) == 0 { return r; } } q }",
    ", |q| { let a = q[0]; if a > $K && $B { q } else { xor_move(q) } }",
];

/// Strategies for two heaps, `a` and `b`.
pub(super) const STRATEGIES: &[&str] = &[
    "if a > $K && $B { moves(p)[0] } else { xor_move(p) }",
    "for q in moves(p) { let $X = q[0]; if xor_sum(q) == 0 || (a > $K && $B) { return q; } } moves(p)[0]",
    "for i in 0..2 { for $X in 1..=p[i] { if xor_sum(p.take(i, $x)) == 0 && ($B || $B || $B) { return p.take(i, $x); } } } moves(p)[0]",
    "moves(p).filter(|q| q[0] == q[1] || q[0] == $K + $N).find(|q| true) ?? moves(p)[0]",
    "if a == b { p.take(0, 1 + abs($N) % 1) } else { (min(a, b), min(a, b)) }",
    "if a == b { random_move(p) } else if a > $K && $B { moves(p)[0] } else { xor_move(p) }",
    "let w = moves(p).filter(|q| q[0] == q[1] || q[0] == $K + $N); if w.len() > 0 { w[0] } else { moves(p)[0] }",
    "let best = moves(p)[0]; for q in moves(p) { if q[0] == q[1] || (a > $K && $B) { best = q; } } best",
];

/// What the templates use. `some_up_to` is `exists` for the prover, and `all_up_to` is `forall`.
pub(super) const HELPERS: &str = "
    const LIMIT = 2;
    let outside = 1;
    fn twice(n) { n + n }
    fn return_it(x) { x }
    fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }
    fn plus(n) { this + n }
    fn bump() { this += 1; }
    fn exp(n) { n % 4 }
    fn some_up_to(max, claim) { exists(|m| m <= max && claim(m)) }
    fn all_up_to(max, claim) { forall(|m| m > max || claim(m)) }";

pub(super) const LEMMAS: &str = "
    const ZEROS = induction(|n| (n, n));
    const ONES = induction(|n| (1, 2*n, 2*n + 1), [ZEROS]);";

/// The same with loops, for rhai. It passes over a bad index too, where `exists` reports one.
pub(super) const PLAIN_EXISTS: &str = "
    fn some_up_to(max, claim) {
        for m in 0..=max { try { if claim(m) { return true; } } catch {} }
        false
    }
    fn all_up_to(max, claim) {
        for m in 0..=max { try { if !claim(m) { return false; } } catch { return false; } }
        true
    }";
