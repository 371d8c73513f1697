//! What the C ABI costs: rolls, lists of moves and shuts from a C program, beside the same loop in Rust.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use shutthebox::{Format, Game, Phase, Rules};

use crate::measure::{Result, output};

#[derive(Clone, Copy)]
pub enum Linking {
    Static,
    Shared,
}

/// The loop of c_abi.c. The games are long, so that starting one hardly counts. The answer sums every legal move.
pub fn in_rust() -> shutthebox::Result<f64> {
    let (rules, format) = std::hint::black_box((Rules::default(), Format::rounds(50, 2, false)?));
    let mut checksum = 0;
    for index in 0..1000 {
        let mut game = Game::with_index(rules, format, 1, index)?;
        while game.phase() != Phase::Over {
            if !game.roll()?.blocked {
                let moves = game.legal_moves();
                checksum += moves.iter().map(|tiles| u64::from(tiles.to_bits())).sum::<u64>();
                game.shut(moves[0])?;
            }
        }
    }
    Ok(checksum as f64)
}

/// Builds the library as it is installed, and the C program against it.
pub fn compile(linking: Linking) -> Result<PathBuf> {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let target = scratch.parent().ok_or("the target folder is unknown")?;
    let build = ["build", "--quiet", "--locked", "--release", "-p", "shutthebox-c", "--target-dir"];
    output(Command::new(env!("CARGO")).current_dir(root).args(build).arg(target))?;

    let program = scratch.join("c_abi");
    let mut cc = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    cc.args(["-std=c99", "-O2", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Ibindings/c/include"]);
    cc.current_dir(root).args(["benches/speed/c_abi.c", "-o"]).arg(&program);
    match linking {
        Linking::Static => cc.arg(target.join("release/libshutthebox_c.a")).args(["-lpthread", "-ldl", "-lm"]),
        Linking::Shared => {
            // The loader looks for the name that the library is installed under.
            let major = env!("CARGO_PKG_VERSION_MAJOR");
            let abi = if major == "0" { concat!("0.", env!("CARGO_PKG_VERSION_MINOR")) } else { major };
            let ending = if cfg!(target_vendor = "apple") { format!("{abi}.dylib") } else { format!("so.{abi}") };
            let library = scratch.join(format!("libshutthebox.{ending}"));
            fs::copy(target.join(format!("release/{DLL_PREFIX}shutthebox_c{DLL_SUFFIX}")), &library)?;
            cc.arg(library).arg(format!("-Wl,-rpath,{}", scratch.display()))
        }
    };
    output(&mut cc).map(|_| program)
}
