//! Writes one of Word's equations as LaTeX.

use crate::read::xml::Element;
use crate::words::among;

/// Each sign is followed by the name of its command.
const SIGNS: &str = "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa \
    λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta \
    ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ×times ÷div ·cdot ⋅cdot ∙cdot ±pm ∓mp ≤le \
    ≥ge ≠ne ≈approx ≡equiv ≅cong ∼sim ∝propto ∞infty ∂partial ∇nabla ∈in ∉notin ⊂subset ⊆subseteq \
    ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee →to ←leftarrow ↔leftrightarrow ⇒Rightarrow \
    ⇔Leftrightarrow ⇌rightleftharpoons ∠angle ⊥perp ∥parallel △triangle …ldots ⋯cdots ∘circ ∑sum \
    ∏prod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor \
    ⌈lceil ⌉rceil ‖Vert \\backslash ~sim";
const FUNCTIONS: &str = "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg \
    exp lim min max det gcd";

/// The formula without delimiters, unless it has a part that is not known.
pub(super) fn of(formula: &Element) -> Option<String> {
    formula.elements().map(part).collect()
}

fn part(element: &Element) -> Option<String> {
    let inner = |name| element.child(name).map_or(Some(String::new()), of);
    let settings = element.child(&format!("{}Pr", element.name()));
    let setting = |name| settings?.child(name)?.attribute("val");
    let script = |sign, name| {
        let script = inner(name)?;
        Some(if script.is_empty() { script } else { format!("{sign}{{{script}}}") })
    };
    let scripts = || Some(script('_', "sub")? + &script('^', "sup")?);
    Some(match element.name() {
        "r" => run(element),
        "f" => match (setting("type").as_deref(), inner("num")?, inner("den")?) {
            (Some("noBar"), above, below) => format!("{{{above} \\atop {below}}}"),
            (_, above, below) => format!("\\frac{{{above}}}{{{below}}}"),
        },
        "sSup" | "sSub" | "sSubSup" => grouped(inner("e")?) + &scripts()?,
        "sPre" => format!("{{}}{}{}", scripts()?, inner("e")?),
        "rad" => match (inner("deg")?, inner("e")?) {
            (degree, body) if degree.is_empty() => format!("\\sqrt{{{body}}}"),
            (degree, body) => format!("\\sqrt[{degree}]{{{body}}}"),
        },
        "nary" => {
            let sign = signs(&setting("chr").unwrap_or("∫".into()));
            format!("{}{} {}", sign.trim_end(), scripts()?, inner("e")?)
        }
        "func" => format!("{} {}", inner("fName")?.trim_end(), inner("e")?),
        "limLow" if inner("e")?.starts_with('\\') => {
            inner("e")?.trim_end().to_owned() + &script('_', "lim")?
        }
        "limLow" => format!("\\underset{{{}}}{{{}}}", inner("lim")?, inner("e")?),
        "limUpp" => format!("\\overset{{{}}}{{{}}}", inner("lim")?, inner("e")?),
        "d" => {
            let bracket = |name, usual: &str| match setting(name).unwrap_or(usual.into()) {
                none if none.is_empty() => ".".to_owned(),
                bracket => signs(&bracket),
            };
            let between: String = setting("sepChr").unwrap_or("|".into()).chars().take(1).collect();
            let inside = cells(element, &signs(&between))?;
            format!("\\left{}{inside}\\right{}", bracket("begChr", "("), bracket("endChr", ")"))
        }
        "acc" => format!("\\{}{{{}}}", accent(setting("chr").as_deref())?, inner("e")?),
        "bar" if setting("pos").as_deref() == Some("top") => {
            format!("\\overline{{{}}}", inner("e")?)
        }
        "bar" => format!("\\underline{{{}}}", inner("e")?),
        "m" => {
            let rows = element.children("mr").map(|row| cells(row, " & "));
            matrix(&rows.collect::<Option<Vec<_>>>()?.join(" \\\\ "))
        }
        // In these, an ampersand only aligns the lines.
        "eqArr" => matrix(&cells(element, " \\\\ ")?.replace("\\&", "")),
        "box" => inner("e")?,
        "borderBox" => format!("\\boxed{{{}}}", inner("e")?),
        "ins" => of(element)?,
        "del" | "proofErr" | "bookmarkStart" | "bookmarkEnd" => String::new(),
        name if name.ends_with("Pr") => String::new(),
        _ => return None,
    })
}

fn run(run: &Element) -> String {
    let text: String = run.children("t").map(Element::content).collect();
    let is_prose = run.children("rPr").any(|settings| settings.child("nor").is_some());
    if among(FUNCTIONS, &text) {
        format!("\\{text} ")
    } else if is_prose && text.chars().all(|c| c.is_alphanumeric() || " .,:;/-()".contains(c)) {
        format!("\\text{{{text}}}")
    } else {
        signs(&text)
    }
}

fn signs(text: &str) -> String {
    let sign = |c: char| match c {
        '{' | '}' | '%' | '&' | '#' | '_' | '$' => format!("\\{c}"),
        '^' => "\\wedge ".into(),
        '−' | '–' => "-".into(),
        '′' => "'".into(),
        '°' => "{}^\\circ ".into(),
        _ if c.is_whitespace() => "\\,".into(),
        _ if c.is_ascii_alphanumeric() => c.into(),
        _ => (SIGNS.split(' ').find_map(|entry| entry.strip_prefix(c)))
            .map_or(c.into(), |name| format!("\\{name} ")),
    };
    text.chars().map(sign).collect()
}

fn accent(sign: Option<&str>) -> Option<&'static str> {
    Some(match sign.unwrap_or("\u{302}") {
        "\u{302}" => "hat",
        "\u{303}" => "tilde",
        "\u{304}" | "\u{305}" => "bar",
        "\u{307}" => "dot",
        "\u{308}" => "ddot",
        "\u{20d7}" => "vec",
        _ => return None,
    })
}

fn cells(row: &Element, between: &str) -> Option<String> {
    Some(row.children("e").map(of).collect::<Option<Vec<_>>>()?.join(between))
}

fn matrix(rows: &str) -> String {
    format!("\\begin{{matrix}}{rows}\\end{{matrix}}")
}

fn grouped(base: String) -> String {
    if base.chars().count() == 1 { base } else { format!("{{{base}}}") }
}
