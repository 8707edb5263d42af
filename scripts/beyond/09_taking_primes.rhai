// %% [markdown] lang="en"
// # Taking primes
//
// A *prime* is a number from 2 up that only 1 and itself divide: 2, 3, 5, 7, 11, 13, …. In this game there is one
// heap, and you take 1 stone or a prime number of them. Whoever takes the last stone wins. What can a heap of 10 become?
// %% [markdown] lang="ja"
// # 素数を取るゲーム
//
// 2、3、5、7、11、13、…のように、1 とその数でしかわり切れない 2 以上の数を、**素数**（そすう）といいます。
// このゲームでは、1つの山から、1個か、素数個の石を取ります。最後の石を取った人の勝ちです。10個の山は、何個になれるでしょう。
// %% [markdown] lang="en" about_code=true
// `is_prime(take)` says whether that number is prime.
// %% [markdown] lang="ja" about_code=true
// `is_prime(take)` は、その数が素数かどうかを答えます。
// %%
fn one_or_a_prime(n) {
    let left = [];
    for take in 1..=n {
        if take == 1 || is_prime(take) { left.push(n - take); }
    }
    left
}
const PRIMES = heap_game(one_or_a_prime, #{
    name: tr("One or a prime", "1か素数"),
    about: tr("Take 1 stone, or a prime number of stones.", "1個か、素数個の石を取ります。"),
    starts: [30],
});

moves(PRIMES.position(10))
// %% [markdown] lang="en"
// The primes come at uneven steps, and nobody knows a simple rule for where the next one is. Will the winning forms
// be as untidy? **Count** those up to 40.
// %% [markdown] lang="ja"
// 素数のならび方はふぞろいで、次の素数がどこにあるかを教えてくれる、かんたんなきまりは知られていません。
// 必勝型も、ふぞろいになるのでしょうか。40個までの必勝型を**数えて**みましょう。
// %%
losing_positions(PRIMES, 1, 40)
// %% [markdown] lang="en"
// Not at all! **Guess:** a heap of n is a winning form just when n is a multiple of 4. **Check** that.
// %% [markdown] lang="ja"
// きれいにならびました。**予想**　n 個の山が必勝型になるのは、n が 4 でわり切れるときだけ。この予想を**確かめ**ます。
// %%
let check = check_up_to(200, |n| is_losing_by_search(PRIMES.position(n)) == (n % 4 == 0));
check
// %% [markdown] lang="en"
// How can we **prove** it, when we cannot know every prime? Think about two questions before you read the tables.
// How many stones would you have to take to get from one multiple of 4 to another? And which moves do you need to
// reach a multiple of 4 from any other heap?
// %% [markdown] lang="ja"
// 素数をぜんぶ知ることはできないのに、どうすれば**証明**できるでしょう。表を読む前に、2つのことを考えてみてください。
// 4 でわり切れる数から、4 でわり切れる数へ行くには、何個取ればよいでしょう。
// ほかの山を 4 でわり切れる数にするには、どの手があれば足りるでしょう。
// %%
let proof = solve(PRIMES, 1);
proof
// %% [markdown] lang="en"
// We needed only two facts: 1, 2 and 3 may be taken, and no multiple of 4 may, since every prime but 2 is odd.
// All the larger primes make no difference to who wins.
// %% [markdown] lang="ja"
// 使ったことは、2つだけです。1個、2個、3個は取れること。そして、2 のほかの素数はどれも奇数なので、
// 4 でわり切れる数は取れないこと。もっと大きい素数は、勝ち負けには関係なかったのです。
// %% [markdown] lang="en"
// **Try it.** In another game, you take a number that divides the heap, but never the whole heap. From 6 you may take
// 1, 2 or 3. Count its winning forms with
// `losing_positions(heap_game(|n| (1..n).filter(|d| n % d == 0).map(|d| n - d)), 1, 20)`. Can you give both halves of the proof?
// %% [markdown] lang="ja"
// **やってみよう**　今度は、山の石の数をわり切る数（約数）だけ取れることにします。ただし、ぜんぶは取れません。6個の山なら、取れるのは 1個、2個、3個です。
// `losing_positions(heap_game(|n| (1..n).filter(|d| n % d == 0).map(|d| n - d)), 1, 20)` で必勝型を数えましょう。
// 必勝型から必勝型へ行けないわけと、必勝型にする手を、説明できますか。
// %%
// %% [markdown] lang="en" answer=true
// Apart from 0, the winning forms are the odd heaps: 1, 3, 5, …, 19. Only odd numbers divide an odd heap, so every move
// from it leaves an even heap, and not an empty one. From such a heap you take 1, and it is odd again.
// %% [markdown] lang="ja" answer=true
// 0 をべつにすると、必勝型は 1、3、5、…、19 のような奇数の山です。奇数の約数は奇数だけなので、どう打っても、0 でない偶数の山になります。
// その山から 1個取れば、また奇数にできます。
