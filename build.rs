//! Tells Cargo when to rebuild, and the linker how to make a program that starts quickly.

use std::env::var;

fn main() {
    // The lessons are embedded in the binary.
    println!("cargo::rerun-if-changed=scripts");

    // At a fixed address, the loader need not patch tens of thousands of pointers at every start.
    let has = |name, word| var(name).is_ok_and(|value| value.split(',').any(|one| one == word));
    if has("CARGO_CFG_TARGET_OS", "linux")
        && has("CARGO_CFG_TARGET_ENV", "gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
