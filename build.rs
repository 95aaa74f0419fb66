//! Compiles ui/, bundles the translations, and tells the linker what this target needs.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use slint_build::{CompileError, CompilerConfiguration, DefaultTranslationContext};

/// Linker options that save about 6 MB. Each is used only where it works: merging equal functions needs
/// lld or mold, and packing addresses needs glibc 2.36.
const SMALLER: [&str; 3] = [
    "-Wl,--icf=all",
    "-Wl,-z,pack-relative-relocs",
    concat!("-T", env!("CARGO_MANIFEST_DIR"), "/assets/linux/no-unwind-tables.ld"),
];

fn main() -> Result<(), CompileError> {
    // The UI tests find elements through debug information, which a release has no use for.
    let debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    let config = CompilerConfiguration::new()
        .with_style("fluent-dark".into())
        .with_debug_info(debug)
        .with_default_translation_context(DefaultTranslationContext::None)
        .with_bundled_translations("assets/translations");
    // Slint's generated code can overflow the 1 MB that Windows gives a main thread.
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|env| env == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
    // A release with debug information is one for a profiler, which needs its functions and tables.
    let shipped = !debug && env::var("DEBUG").is_ok_and(|level| level == "false");
    for option in SMALLER.iter().filter(|option| shipped && runs_with(option) == Some(true)) {
        println!("cargo::rustc-link-arg-bins={option}");
    }
    slint_build::compile_with_config("ui/app.slint", config)
}

/// Whether an empty program links with `option` and then runs. Only a native Linux build can tell.
fn runs_with(option: &str) -> Option<bool> {
    env::var("TARGET").ok().filter(|target| {
        target.ends_with("linux-gnu") && env::var("HOST").is_ok_and(|host| host == *target)
    })?;
    let program = Path::new(&env::var_os("OUT_DIR")?).join("probe");
    let source = program.with_extension("rs");
    fs::write(&source, "fn main() {}").ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS").ok()?.split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.arg(format!("-Clink-arg={option}")).arg(source).arg("-o").arg(&program);
    let succeeds = |command: &mut Command| command.output().is_ok_and(|run| run.status.success());
    Some(succeeds(&mut rustc) && succeeds(&mut Command::new(program)))
}
