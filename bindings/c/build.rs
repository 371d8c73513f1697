//! Names the shared library after its major version.

use std::env::var;

fn main() -> Result<(), std::env::VarError> {
    let major = var("CARGO_PKG_VERSION_MAJOR")?;
    if var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libshutthebox.{major}.dylib");
    } else if var("CARGO_CFG_TARGET_FAMILY")? == "unix" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libshutthebox.so.{major}");
    }
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
