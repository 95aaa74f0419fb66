//! Lets letter shortcuts work under Russian and Hebrew keyboard layouts.

/// The same keys of the keyboard, as each layout names them. Hebrew has no letter on Q or W.
const LAYOUTS: [&str; 3] =
    ["abcdefghijklmnoprstuvxyz", "фисвуапршолдьтщзкыегмчня", "שנבגקכעיןחלךצמםפרדאוהסטז"];

/// A key's text in lower case, with a letter turned into the Latin one on the same key.
pub(crate) fn latin_key(text: &str) -> String {
    let latin = |typed: char| {
        let place = LAYOUTS.iter().find_map(|layout| layout.chars().position(|key| key == typed));
        place.and_then(|place| LAYOUTS[0].chars().nth(place)).unwrap_or(typed)
    };
    text.to_lowercase().chars().map(latin).collect()
}

#[cfg(test)]
mod tests {
    use super::latin_key;

    #[test]
    fn every_row_of_the_keyboard_reads_the_same_in_each_layout() {
        let latin = "ertyuiop asdfghjkl zxcvbnm 1\n";
        for typed in [
            "ERTYUIOP asdfghjkl zxcvbnm 1\n",
            "УКЕНГШЩЗ фывапролд ячсмить 1\n",
            "קראטוןםפ שדגכעיחלך זסבהנמצ 1\n",
        ] {
            assert_eq!(latin_key(typed), latin);
        }
    }
}
