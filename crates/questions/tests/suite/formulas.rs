//! Formulas are found in texts, and come through every reader as they were written.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use questions::{PictureId, RichPart, Span, pictures_in, rich_parts};

use crate::assert_reads;
use crate::pictures::assert_shows;
use crate::samples::{docx, run, zip};

/// The prose of a text, with each formula as `‹latex›`, or as `«latex»` on a line of its own.
fn typeset(text: &str) -> String {
    let span = |span| match span {
        Span::Words(words) => words.to_owned(),
        Span::Formula { latex, display: false, .. } => format!("‹{latex}›"),
        Span::Formula { latex, .. } => format!("«{latex}»"),
        _ => unreachable!(),
    };
    let prose = rich_parts(text).into_iter().flat_map(|part| match part {
        RichPart::Prose(spans) => spans,
        _ => Vec::new(),
    });
    prose.map(span).collect()
}

#[test]
fn only_closed_delimiters_make_a_formula() {
    assert_eq!(typeset(r"a \( x \) b \[y\\[2pt]z\] $$w$$"), r"a ‹x› b «y\\[2pt]z» «w»");
    assert_eq!(typeset(r"\( open \[ too \(x\)"), r"\( open \[ too ‹x›");
    assert_eq!(typeset("```\n\\(x\\)\n```\n\\(y\\)"), "‹y›");
    for text in
        ["$5 and $10", r"\(x", "$$5", r"\(\) $$$$", r"\\(x\\)", r"sed `s/\(a\)/b/`", r"é\é\"]
    {
        assert_eq!(typeset(text), text);
    }
    let openers = r"\(\[` ".repeat(200_000) + "x";
    assert_eq!(typeset(&openers), openers);
}

#[test]
fn a_picture_is_a_reference_on_a_line_of_its_own() {
    let id = PictureId::of(b"cat");
    let shown = id.reference(" A [grey]\ncat ");
    let words = |words| RichPart::Prose(vec![Span::Words(words)]);
    let picture = RichPart::Picture { id, description: "A [grey] cat" };
    assert_eq!(
        rich_parts(&format!("Who\n{shown}\nis it?")),
        [words("Who"), picture, words("is it?")]
    );
    for text in [format!("Who {shown}"), format!("```\n{shown}\n```"), shown.to_uppercase()] {
        assert_eq!(pictures_in(&text).count(), 0, "{text}");
    }
    assert_eq!(id.to_string().parse(), Ok(id));
    assert!(format!("+{}", &id.to_string()[1..]).parse::<PictureId>().is_err());
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn spans_add_up_to_their_text(
        pieces in vec(select(&[r"\(", r"\)", r"\[", r"\]", "$", "$$", r"\", "`a", "é", " ", "\n"][..]), 0..12),
    ) {
        let text = pieces.concat();
        let mut joined = String::new();
        for part in rich_parts(&text) {
            let RichPart::Prose(spans) = part else { unreachable!() };
            for span in spans {
                let (Span::Words(source) | Span::Formula { source, .. }) = span else { unreachable!() };
                joined += source;
            }
        }
        prop_assert_eq!(joined, text.trim());
    }
}

#[test]
fn latex_survives_each_format() {
    let (asked, right, wrong) =
        (r"Is \(a_1*b_2*c \neq \vec{F}\) so?", r"\(x =\frac{1}{2}\)", r"\[\nu<y \\ \times 2\]");
    let escaped = |text: &str| {
        text.replace('\\', r"\\").replace('{', r"\{").replace('}', r"\}").replace('=', r"\=")
    };
    for file in [
        format!("{asked}\nA) {right}\nB) {wrong}\nANSWER: A\n"),
        format!("# Sums\n\n1. **{asked}**\n   - [x] {right}\n   - [ ] {wrong}\n"),
        format!("{asked} {{={right} ~{wrong}}}\n"),
        format!("[html]{} {{={} ~{}}}\n", escaped(asked), escaped(right), escaped(wrong)),
        format!("Question,A,B,Answer\n{asked},{right},{wrong},A\n"),
        format!("- question: {asked}\n  options:\n    - {right}\n    - '{wrong}'\n  answer: A\n"),
        format!("- question: \"{asked}\"\n  options: [\"{right}\", \"{wrong}\"]\n  answer: A\n"),
        format!(r#"[{{"question": "{asked}", "options": ["{right}", "{wrong}"], "answer": "A"}}]"#),
    ] {
        let expected = format!("{asked}|*{right}|{wrong}");
        assert_reads(&file, &[&expected]);
        assert_shows(&file, &[&expected]);
    }
}

#[test]
fn markdown_has_dollars_and_escapes_too() {
    let file = "# Sums\n\n1. Is $x^2$ in a\\[i\\]?\n   - [x] $5-$10\n   - [ ] $$a*b*c$$\n";
    assert_shows(file, &[r"Is \(x^2\) in a[i]?|*$5-$10|$$a*b*c$$"]);
    assert_reads(file, &["Is $x^2$ in a[i]?|*$5-$10|$$a*b*c$$"]);
}

#[test]
fn canvas_and_anki_have_their_own_ways_to_write_one() {
    let canvas =
        "[html]Is <img class\\=\"equation_image\" data-equation-content\\=\"x&lt;2\">? {=a ~b}";
    assert_shows(canvas, &[r"Is \(x<2\)?|*a|b"]);
    let anki = "#html:true\n[$]x^2[/$]\t<anki-mathjax>2x</anki-mathjax>\n\
        [$$]x[/$$]\t<anki-mathjax block=\"true\">1</anki-mathjax>\n";
    let reading = crate::pictures::illustrated(anki).unwrap().0;
    let cards = Vec::from_iter(reading.questions.iter().map(|q| (q.text(), q.right_choice())));
    assert_eq!(cards, [(r"\(x^2\)", r"\(2x\)"), (r"\[x\]", r"\[1\]")]);
}

#[test]
fn words_equations_become_latex() {
    let r = |text: &str| format!("<m:r><m:t>{text}</m:t></m:r>");
    let e = |text| format!("<m:e>{}</m:e>", r(text));
    let (x, n) = (e("x"), r("n"));
    for (equation, expected) in [
        (r("12"), "12"),
        (r("α≤50%"), r"\(\alpha \le 50\%\)"),
        (format!("<m:f><m:num>{}</m:num><m:den>{n}</m:den></m:f>", r("a+1")), r"\(\frac{a+1}{n}\)"),
        (format!("<m:sSup>{x}<m:sup>{n}</m:sup></m:sSup>"), r"\(x^{n}\)"),
        (
            format!("<m:rad><m:deg/>{x}</m:rad><m:rad><m:deg>{n}</m:deg>{x}</m:rad>"),
            r"\(\sqrt{x}\sqrt[n]{x}\)",
        ),
        (
            format!(
                "<m:nary><m:naryPr><m:chr m:val=\"∑\"/></m:naryPr><m:sub>{n}</m:sub><m:sup/>{x}</m:nary>"
            ),
            r"\(\sum_{n} x\)",
        ),
        (format!("<m:func><m:fName>{}</m:fName>{x}</m:func>", r("sin")), r"\(\sin x\)"),
        (
            format!("<m:d><m:e><m:m><m:mr>{x}{x}</m:mr><m:mr>{x}{x}</m:mr></m:m></m:e></m:d>"),
            r"\(\left(\begin{matrix}x & x \\ x & x\end{matrix}\right)\)",
        ),
        (format!("<m:acc>{x}</m:acc>"), r"\(\hat{x}\)"),
    ] {
        let asked = format!("{}<m:oMath>{equation}</m:oMath>{}", run("", "1. Is "), run("", "?"));
        let rest =
            ["a) Yes", "b) No", "Answer: a"].map(|line| format!("<w:p>{}</w:p>", run("", line)));
        let file = zip(&docx(&format!("<w:p>{asked}</w:p>{}", rest.concat())));
        assert_shows(file, &[&format!("Is {expected}?|*Yes|No")]);
    }
}
