//! Writes one of Word's equations on a line, if it is simple enough to mean the same there.

use crate::read::scripts::Script;
use crate::read::xml::Element;

pub(super) fn text(formula: &Element) -> Option<String> {
    let mut line = String::new();
    let mut after_fraction = false;
    for element in formula.elements() {
        let (part, is_fraction) = (part(element)?, element.name() == "f");
        // A fraction must not run into the number or the letter beside it.
        let touches =
            line.ends_with(char::is_alphanumeric) && part.starts_with(char::is_alphanumeric);
        line.extend((touches && (is_fraction || after_fraction)).then_some(' '));
        line.push_str(&part);
        after_fraction = is_fraction;
    }
    Some(line)
}

fn part(element: &Element) -> Option<String> {
    let inner = |name| element.child(name).map_or(Some(String::new()), text);
    let script = |script: Script, name| Some(script.write(&inner(name)?));
    let setting = |group, name| element.child(group)?.child(name)?.attribute("val");
    Some(match element.name() {
        "r" => element.children("t").map(Element::content).collect(),
        "f" if setting("fPr", "type").as_deref() != Some("noBar") => {
            format!("{}/{}", grouped(inner("num")?), grouped(inner("den")?))
        }
        "sSup" => inner("e")? + &script(Script::Super, "sup")?,
        "sSub" => inner("e")? + &script(Script::Sub, "sub")?,
        "sSubSup" => inner("e")? + &script(Script::Sub, "sub")? + &script(Script::Super, "sup")?,
        "rad" => format!("{}√{}", script(Script::Super, "deg")?, grouped(inner("e")?)),
        "func" => format!("{} {}", inner("fName")?, inner("e")?),
        "d" => {
            let sign = |name, usual: &str| setting("dPr", name).unwrap_or(usual.into());
            let parts: Vec<String> = element.children("e").map(text).collect::<Option<_>>()?;
            let between: String = sign("sepChr", "|").chars().take(1).collect();
            sign("begChr", "(") + &parts.join(&between) + &sign("endChr", ")")
        }
        "ins" => text(element)?,
        "del" | "proofErr" | "bookmarkStart" | "bookmarkEnd" => String::new(),
        name if name.ends_with("Pr") => String::new(),
        _ => return None,
    })
}

fn grouped(text: String) -> String {
    let text = text.trim();
    let is_simple =
        text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_simple { text.to_owned() } else { format!("({text})") }
}
