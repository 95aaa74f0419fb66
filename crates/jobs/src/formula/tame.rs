//! Keeps out the LaTeX whose cost is not bounded by its length.

/// With macros of its own, a source could spell out anything that is refused here.
const DEFINITIONS: &[&str] = &[
    "def",
    "edef",
    "futurelet",
    "gdef",
    "let",
    "newcommand",
    "providecommand",
    "renewcommand",
    "xdef",
];

/// Not `alignat` or `CD`, for which RaTeX makes as many columns or pieces of arrow as a number asks for.
const ENVIRONMENTS: &[&str] = &[
    "Bmatrix",
    "Vmatrix",
    "align",
    "aligned",
    "array",
    "bmatrix",
    "cases",
    "darray",
    "dcases",
    "drcases",
    "equation",
    "gather",
    "gathered",
    "matrix",
    "pmatrix",
    "rcases",
    "smallmatrix",
    "split",
    "subarray",
    "vmatrix",
];

pub(super) fn is_tame(latex: &str) -> bool {
    latex.split('\\').skip(1).all(|command| {
        let length = command.bytes().take_while(u8::is_ascii_alphabetic).count();
        match command.split_at(length) {
            ("begin", rest) => environment(rest).is_some_and(|name| ENVIRONMENTS.contains(&name)),
            (name, _) => !DEFINITIONS.contains(&name),
        }
    })
}

fn environment(after_begin: &str) -> Option<&str> {
    let (name, _) = after_begin.trim_start().strip_prefix('{')?.split_once('}')?;
    Some(name.trim_end_matches('*'))
}
