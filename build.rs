//! Compiles ui/ and bundles the translations.

use slint_build::{CompileError, CompilerConfiguration, DefaultTranslationContext};

fn main() -> Result<(), CompileError> {
    // The UI tests find elements through debug information, which a release has no use for.
    let debug = std::env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    let config = CompilerConfiguration::new()
        .with_style("fluent-dark".into())
        .with_debug_info(debug)
        .with_default_translation_context(DefaultTranslationContext::None)
        .with_bundled_translations("assets/translations");
    // Slint's generated code can overflow the 1 MB that Windows gives a main thread.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|env| env == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
    slint_build::compile_with_config("ui/app.slint", config)
}
