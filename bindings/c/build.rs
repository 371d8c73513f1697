//! Names the shared library after the part of the version that a breaking release raises.

use std::env::var;

fn main() -> Result<(), std::env::VarError> {
    let (major, minor) = (var("CARGO_PKG_VERSION_MAJOR")?, var("CARGO_PKG_VERSION_MINOR")?);
    let abi = if major == "0" { format!("0.{minor}") } else { major };
    if var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libshutthebox.{abi}.dylib");
    } else if var("CARGO_CFG_TARGET_FAMILY")? == "unix" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libshutthebox.so.{abi}");
    }
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
