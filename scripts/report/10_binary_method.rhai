// %% [markdown] lang="en"
// # 10. The binary method
//
// Afterwards the twins searched the internet, and met a very different method. It turned out to
// be the one that their father used. It writes each heap in *binary*, where the places are worth
// 1, 2, 4, 8 and so on: 7 is 4 + 2 + 1, which is written 111.
//
// Take (4,3,7). First add the heaps in the ordinary way, with carries.
// %% [markdown] lang="ja"
// # 10. 2進法の方法
//
// そのあと、ふたごはインターネットで、まったくちがう方法を見つけました。お父さんが使っていたのも、この方法でした。
// 石の数を**2進法**で書きます。2進法の位は右から 1、2、4、8、…で、たとえば 7 は 4 + 2 + 1 なので 111 です。
//
// (4,3,7) でやってみましょう。まず、ふつうにくり上がりのある足し算をします。
// %% [markdown] lang="en" about_code=true
// `p.heaps` is the list of the heaps, and `p.total` is all their stones. `.to_binary()` writes a number
// in binary, and `.join(" + ")` strings a list together with that sign between its items.
// %% [markdown] lang="ja" about_code=true
// `p.heaps` は山の石の数のリスト、`p.total` は石の合計です。`.to_binary()` は数を2進法で書き、
// `.join(" + ")` は、リストの中身を、あいだに「+」をはさんでつなぎます。
// %%
let p = (4,3,7);
p.heaps.map(|n| n.to_binary()).join(" + ") + " = " + p.total.to_binary()
// %% [markdown] lang="en"
// Now add again, but *throw the carries away*: a column gives 0 if it has an even number of 1s,
// and 1 if it has an odd number. This sum is called XOR, and `xor_sum` works it out.
// %% [markdown] lang="ja"
// 今度は、**くり上がりをすてて**足します。それぞれの位で、1 が偶数個なら 0、奇数個なら 1 にします。
// この足し算を XOR（エックスオア）といい、`xor_sum` で計算できます。
// %%
binary_table(p)
// %% [markdown] lang="en"
// The method says that a position is a winning form exactly when this sum is all zeros. Does that
// fit the forms that the twins found by counting?
// %% [markdown] lang="ja"
// この合計が全部 0 になる形が必勝型だ、というのがこの方法です。ふたごが数え上げで見つけた必勝型にも、当てはまるでしょうか。
// %%
let found = [(1,1), (2,2), (3,3), (1,2,3), (1,4,5), (1,6,7), (1,8,9)];
let rows = found.map(|p| [p, p.heaps.map(|n| n.to_binary()).join(" "), xor_sum(p)]);
table([tr("form", "形"), tr("in binary", "2進法"), "xor_sum"], rows)
// %% [markdown] lang="en"
// It does, and we can see why. Partners differ only in their last binary digit, and the heap of 1
// cancels that. Does the method fit *all* the twins' forms, and no others among the (0,b,c) and the (1,b,c)?
// %% [markdown] lang="ja"
// 当てはまります。理由も見えてきます。ペアの2つの数は、2進法では最後の位だけがちがい、それを1個の山が打ち消すのです。
// では、(0,b,c) や (1,b,c) の形では、合計が 0 になるのは、**いつでも**ふたごの必勝型のときだけでしょうか。
// %%
fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }

let proof = prove(|b, c| (xor_sum(0, b, c) == 0) == (c == b)
                      && (xor_sum(1, b, c) == 0) == (c == partner(b)));
proof
// %% [markdown] lang="en"
// The two methods agree wherever the twins counted. `xor_move` plays by the binary method. Is the
// father's way perfect everywhere?
// %% [markdown] lang="ja"
// ふたごが調べたところでは、2つの方法は同じ答えになります。`xor_move` は、2進法の方法で打ちます。
// お父さんの方法は、どんな形からでも完ぺきでしょうか。
// %%
let father = prove_strategy(xor_move, 3);
father
// %% hide=true
assert_eq(p.total.to_binary(), "1110");
assert_eq(xor_sum(p), 0);
assert(found.all(|form| xor_sum(form) == 0));
assert_proved(proof);
assert_proved(father);
// %% [markdown] lang="en"
// It is. But *why* should binary have anything to do with stones? Their father did not know.
// Step 12 comes back to that.
//
// **Try it.** Type `binary_table((3,5,7))`. Which heap can you cut to make the sum 0? There is more
// than one way. To check yours, try `winning_moves((3,5,7))` in its place.
// %% [markdown] lang="ja"
// 完ぺきです。でも、石取りに**なぜ**2進法が出てくるのでしょう。それは、お父さんも知りませんでした。
// ステップ12で考えます。
//
// **やってみよう**　`binary_table((3,5,7))` と打って、合計を 0 にする手を考えましょう。答えは1つではありません。
// `winning_moves((3,5,7))` に書きかえると、答え合わせができます。
// %%
// %% [markdown] lang="en" answer=true
// The sum is 001, so one 1 must go from the last column. Every heap has one there, so take one stone
// from any heap: (2,5,7), (3,4,7) or (3,5,6).
// %% [markdown] lang="ja" answer=true
// 合計は 001 なので、1の位の 1 を1つ消せばよいのです。どの山にも1の位に 1 があるので、どれかの山から1個取ります。
// (2,5,7)、(3,4,7)、(3,5,6) の3通りです。
