//! Compiles ui/ and its translations, for the crate `parlor-ui`.

use slint_build::{CompileError, CompilerConfiguration, DefaultTranslationContext};

fn main() -> Result<(), CompileError> {
    // The UI tests find elements through debug information, which a release has no use for.
    let debug = std::env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    let config = CompilerConfiguration::new()
        .with_style("fluent-dark".into())
        .with_debug_info(debug)
        .with_default_translation_context(DefaultTranslationContext::None)
        .with_bundled_translations("../assets/translations");
    slint_build::compile_with_config("app.slint", config)
}
