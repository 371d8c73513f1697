#!/bin/sh
# Runs cargo with a Rust that can build WebAssembly: the installed one if it can be made to, else conda-forge's.
set -eu

target=wasm32-unknown-unknown
fallback="$PWD/target/wasm-rust"
# The compiler and its standard library must be of one version.
version=1.96.0

has_target() { [ -d "$(rustc --print target-libdir --target $target)" ]; }

if has_target; then
    :
elif [ -x "$fallback/bin/cargo" ]; then
    PATH="$fallback/bin:$PATH"
elif command -v rustup >/dev/null && rustup target add $target && has_target; then
    :
elif command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$fallback" -c conda-forge rust=$version rust-std-$target=$version
    PATH="$fallback/bin:$PATH"
else
    echo "error: Rust's $target target is missing; install it, or rustup or micromamba to fetch it" >&2
    exit 1
fi
exec cargo "$@" --target $target
