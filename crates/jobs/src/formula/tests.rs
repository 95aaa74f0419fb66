use super::*;

fn inline(latex: &str) -> Outline {
    typeset(latex, false).unwrap_or_else(|| panic!("{latex} is not typeset"))
}

const SCHOOL: &[&str] = &[
    r"\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}",
    r"\sum_{i=1}^{n} i^2 \quad \int_0^\infty f(x)\,dx \quad \sqrt[3]{\frac{x}{y}}",
    r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix} \begin{cases} x & x > 0 \\ 0 \end{cases}",
    r"\left|\begin{array}{c|c:c} a & b & c \\ \hline 1 & 2 & 3 \\ \hdashline x \end{array}\right|",
    r"\vec{F} \to \overrightarrow{AB} \xrightarrow{\text{heat}} \widehat{ABC} \overbrace{a + b}",
    r"90° ± 2 × 3 ≤ π Δ → ≥ ≠ ≈ ÷ · x² H₂O √ ∞ µ Ω ⇌ ½ €",
    r"\cancel{5} \boxed{x} \colorbox{yellow}{y} \not= \mathbb{R} \mathbf{v} \overline{z}",
    r"v_{\text{ср}} = \frac{\text{пройденный путь}}{\text{всё время}}",
    r"\text{מהירות} = \frac{\text{דרך (12 ק״מ)}}{\text{זְמַן}}",
];

#[test]
fn school_formulas_are_typeset_inside_their_boxes() {
    for latex in SCHOOL {
        let Outline { path, width, height, depth } = inline(latex);
        let room = Rect::new(0.0, 0.0, width.into(), (height + depth).into()).inflate(1.0, 1.0);
        assert!(room.contains_rect(path.bounding_box()), "{latex}");
    }
}

#[test]
fn a_rule_has_its_stated_size() {
    let formulas = Typeset(vec![(r"\rule[-0.25em]{2em}{1em}".into(), false)]).run();
    let path = "M0,0 L2000,0 L2000,1000 L0,1000 Z".into();
    assert_eq!(formulas, [Some(Formula { path, width: 2000.0, height: 750.0, depth: 250.0 })]);
}

#[test]
fn a_per_cent_sign_starts_no_comment() {
    assert_eq!(inline("5% + 1").path, inline(r"5\% + 1").path);
    assert!(inline("5% + 1").width > 3.0 * inline("5").width);
}

#[test]
fn a_displayed_fraction_is_taller() {
    let [small, large] = [false, true].map(|display| typeset(r"\frac12", display).unwrap());
    assert!(large.height > 1.4 * small.height && large.depth > 1.4 * small.depth);
}

#[test]
fn overlapping_shapes_leave_no_holes() {
    for latex in [r"\rlap{\rule{1em}{1em}}H", r"\xcancel{\blacksquare}", r"\rlap{\text{ш}}\vec{H}"]
    {
        let Outline { path, width, height, .. } = inline(latex);
        let across = (0..width as u32).step_by(20);
        let points = across.flat_map(|x| (0..height as u32).step_by(20).map(move |y| (x, y)));
        let windings: Vec<_> = points
            .map(|(x, y)| path.winding(Point::new(f64::from(x) + 0.3, f64::from(y) + 0.3)))
            .collect();
        assert!(windings.iter().all(|&winding| winding >= 0), "{latex}");
        assert!(windings.contains(&2), "{latex}");
    }
}

#[test]
fn a_background_does_not_hide_its_text() {
    let areas = [r"\colorbox{red}{x}", r"\text{x}"].map(|latex| inline(latex).path.area());
    assert!((areas[0] / areas[1] - 1.0).abs() < 0.05);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for latex in ["", r"\,", r"\frac{1}", r"\nonsense", "x^", "{", r"\text{水}", r"\text{ماء}"]
    {
        assert!(typeset(latex, false).is_none(), "{latex}");
    }
}

#[test]
fn what_is_too_large_is_refused() {
    for latex in [
        "x".repeat(MOST_BYTES + 1),
        "{".repeat(900) + "x" + &"}".repeat(900),
        r"\sqrt{".repeat(200) + "x" + &"}".repeat(200),
        r"\def\a{\a\a}\a".into(),
        r"\pmb{".repeat(12) + "x" + &"}".repeat(12),
        r"x\hspace{99999999em}x".into(),
        r"\left\{\rule{1em}{99999999999em}\right|".into(),
        r"\cancel{\rule{99999999999em}{1em}}".into(),
        r"\overrightarrow{\hspace{99999999999em}}".into(),
        r"\begin{array}{c:c}\hdashline\rule{99999999em}{99999999em}&x\end{array}".into(),
        r"\begin{align at}{999999999999}x\end{align at}".into(),
        r"\begin{alignat}{999999999999}x\end{alignat}".into(),
        format!(r"\sqrt{{\rule{{1em}}{{{}em}}}}", "9".repeat(400)),
    ] {
        assert!(typeset(&latex, true).is_none(), "{latex}");
    }
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    for (open, close) in [
        (r"\frac1{", "}"),
        (r"\left(", r"\middle|x\right)"),
        (r"\begin{matrix}", r"\end{matrix}"),
        ("x^{", "}"),
    ] {
        let nested = |depth| typeset(&(open.repeat(depth) + "x" + &close.repeat(depth)), true);
        assert!(nested(6).is_some() && nested(40).is_none(), "{open}");
        (28..33).for_each(|depth| drop(nested(depth)));
    }
}
