//! Prints `shutthebox.h`: the hand-written preamble, then what cbindgen reads from the C ABI's source.

use std::error::Error;
use std::path::Path;

use cbindgen::{Builder, Config};

fn main() -> Result<(), Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut config = Config::from_file(here.join("cbindgen.toml"))?;
    config.header = Some(std::fs::read_to_string(here.join("conventions.h"))?.trim_end().to_owned());
    // The whole workspace has one version.
    config.after_includes = Some(
        std::fs::read_to_string(here.join("macros.h"))?
            .trim_end()
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
            .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
            .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH")),
    );
    Builder::new().with_config(config).with_src(here.join("../src/lib.rs")).generate()?.write(std::io::stdout());
    Ok(())
}
