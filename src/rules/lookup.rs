//! Tables that never change.

/// A `static` table that the compiler fills. WebAssembly fills it on first use, since its code is the smaller download.
macro_rules! lookup_table {
    ($(#[$doc:meta])* $visibility:vis static $NAME:ident: $Type:ty = $fill:expr;) => {
        $(#[$doc])*
        #[cfg(not(target_family = "wasm"))]
        $visibility static $NAME: $Type = $fill;
        $(#[$doc])*
        #[cfg(target_family = "wasm")]
        $visibility static $NAME: std::sync::LazyLock<$Type> = std::sync::LazyLock::new(|| $fill);
    };
}
pub(super) use lookup_table;
