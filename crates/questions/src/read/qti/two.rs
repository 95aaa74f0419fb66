//! Reads one item of QTI 2 or 3. The two differ in spelling: `simpleChoice`, `qti-simple-choice`.

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::read::collect::{NO_SUCH_ANSWER, Outcome, by_credit};
use crate::read::fields;
use crate::read::html::{Plain, tag_name};
use crate::read::pictures::Pictures;
use crate::read::report::SkipReason;
use crate::read::xml::{Element, Node};
use crate::words::{among, number};
use crate::{OpenQuestion, Question, QuestionError};

/// An element's name as both versions would have it, in lower case.
pub(super) fn plain_name(name: &str) -> String {
    name.trim_start_matches("qti-").replace('-', "").to_lowercase()
}

/// The outermost elements whose plain name passes a test.
fn find<'e, 'a>(within: &'e Element<'a>, test: &dyn Fn(&str) -> bool) -> Vec<&'e Element<'a>> {
    let each = within.elements().map(|element| match test(&plain_name(element.name())) {
        true => vec![element],
        false => find(element, test),
    });
    each.flatten().collect()
}

fn named<'e, 'a>(within: &'e Element<'a>, name: &str) -> Vec<&'e Element<'a>> {
    find(within, &|found| found == name)
}

/// An attribute by its name in QTI 2 and in QTI 3.
fn either(element: &Element, names: [&str; 2]) -> Option<String> {
    names.into_iter().find_map(|name| element.attribute(name))
}

pub(super) struct Item<'e, 'a> {
    root: &'e Element<'a>,
    interactions: Vec<&'e Element<'a>>,
    pub stem: Plain,
    pictures: Pictures<'e>,
}

impl<'e, 'a> Item<'e, 'a> {
    pub fn new(root: &'e Element<'a>, pictures: Pictures<'e>) -> Self {
        // A button that asks for a hint is no answer.
        let is_answer =
            |name: &str| name.ends_with("interaction") && !name.starts_with("endattempt");
        let mut stem =
            named(root, "itembody").first().map(|body| shown(body, pictures)).unwrap_or_default();
        // A box under a whole question is no gap in it.
        if let Some(before) = stem.text.strip_suffix("_____").map(str::trim_end)
            && before.ends_with(['?', '.', ':'])
        {
            stem.text.truncate(before.len());
        }
        if stem.text.is_empty() && stem.missing.is_none() {
            stem.text = root.attribute("title").unwrap_or_default();
        }
        Self { root, interactions: find(root, &is_answer), stem, pictures }
    }

    /// The item as an open question, if it is one box to type in.
    pub fn open(&self) -> Option<Result<OpenQuestion, SkipReason>> {
        let [interaction] = self.interactions[..] else { return None };
        (plain_name(interaction.name()) == "textentryinteraction").then(|| {
            let response = self.response(interaction)?;
            let best = mapping(response).into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
            let best = best.filter(|best| best.1 > 0.0).map(|best| best.0);
            let answer = correct(response).into_iter().next().or(best).unwrap_or_default();
            Ok(self.stem.ask_openly(&answer)?.with_value(self.value()))
        })
    }

    pub fn question(&self) -> Outcome {
        let [interaction] = self.interactions[..] else { return Err(SkipReason::OtherKind) };
        match plain_name(interaction.name()).trim_end_matches("interaction") {
            "choice" | "inlinechoice" => {}
            "order" | "match" | "associate" | "gapmatch" => return Err(SkipReason::Matching),
            "extendedtext" => return Err(SkipReason::WrittenAnswer),
            _ => return Err(self.stem.missing.unwrap_or(SkipReason::OtherKind)),
        }
        let response = self.response(interaction)?;
        let options = find(interaction, &|name| among("simplechoice inlinechoice", name));
        if options.len() > 4 * Question::MAX_CHOICES {
            return Err(QuestionError::TooManyChoices.into());
        }
        let ids: Vec<_> =
            options.iter().map(|o| o.attribute("identifier").unwrap_or_default()).collect();
        let answer = match &correct(response)[..] {
            [right] => ids.iter().position(|id| id == right).ok_or(NO_SUCH_ANSWER)?,
            [_, _, ..] => return Err(SkipReason::SeveralRight),
            [] => {
                let mapping = mapping(response);
                let credit =
                    |id: &String| mapping.iter().find(|entry| entry.0 == *id).map_or(0.0, |e| e.1);
                let credits: Vec<f64> = ids.iter().map(credit).collect();
                let pick_one = response.attribute("cardinality").as_deref() != Some("multiple");
                by_credit(&credits, credits.iter().copied().fold(0.0, f64::max), pick_one)?
            }
        };
        let choices: Vec<Plain> =
            options.iter().map(|option| shown(option, self.pictures)).collect();
        Ok((self.stem.ask(&choices, answer)?)
            .with_explanation(self.feedback(options[answer], &ids[answer]))
            .with_value(self.value())
            .with_fixed_order(interaction.attribute("shuffle").as_deref() == Some("false")))
    }

    fn response(&self, interaction: &Element) -> Result<&'e Element<'a>, SkipReason> {
        // The numbers and the key of a template are drawn anew for each pupil.
        if !named(self.root, "templateprocessing").is_empty() {
            return Err(SkipReason::OtherKind);
        }
        let name = either(interaction, ["responseIdentifier", "response-identifier"]);
        let mut declared = named(self.root, "responsedeclaration").into_iter();
        declared.find(|found| found.attribute("identifier") == name).ok_or(SkipReason::NoKey)
    }

    /// What is shown to whoever picks the right choice.
    fn feedback(&self, choice: &Element, id: &str) -> String {
        let is_for_right = |feedback: &&Element| {
            let name = feedback.attribute("identifier").unwrap_or_default();
            let shows = either(feedback, ["showHide", "show-hide"]).as_deref() != Some("hide");
            shows && (name == id || among("correct correct_fb general_fb", &name.to_lowercase()))
        };
        let all =
            named(choice, "feedbackinline").into_iter().chain(named(self.root, "modalfeedback"));
        all.filter(is_for_right)
            .map(|feedback| shown(feedback, self.pictures).text)
            .next()
            .unwrap_or_default()
    }

    fn value(&self) -> Option<u32> {
        let outcomes = named(self.root, "outcomedeclaration");
        let most =
            outcomes.iter().find(|o| o.attribute("identifier").as_deref() == Some("MAXSCORE"));
        fields::weight(&named(most?, "value").first()?.text())
    }
}

fn correct(response: &Element) -> Vec<String> {
    let values = named(response, "correctresponse").into_iter().flat_map(|c| named(c, "value"));
    values.map(Element::text).filter(|value| !value.is_empty()).collect()
}

/// What each answer earns.
fn mapping(response: &Element) -> Vec<(String, f64)> {
    let entry = |entry: &Element| {
        let earned = number(&either(entry, ["mappedValue", "mapped-value"])?)?;
        Some((either(entry, ["mapKey", "map-key"])?, earned))
    };
    named(response, "mapentry").into_iter().filter_map(entry).collect()
}

fn shown(element: &Element, pictures: Pictures) -> Plain {
    let mut html = String::new();
    write(element, &mut html);
    Plain::new(&html, true, pictures)
}

fn is_paragraph(text: &str) -> bool {
    text.starts_with("<p") && text.ends_with("</p>") && text.len() > "<p></p>".len()
}

/// Writes as HTML what a pupil sees of an element before answering, without any choices.
fn write(element: &Element, html: &mut String) {
    const UNSEEN: &str = "feedbackinline feedbackblock rubricblock simplechoice simplematchset \
        simpleassociablechoice gaptext endattemptinteraction annotation";
    for node in element.nodes() {
        let child = match node {
            // Some exporters put HTML here as text.
            Node::Text(text) if is_paragraph(text.trim()) && !among("code pre", element.name()) => {
                html.push_str(text);
                continue;
            }
            Node::Text(text) => {
                html.push_str(&encode_text(text));
                continue;
            }
            Node::Element(child) => child,
        };
        let name = plain_name(child.name());
        let tag = match name.as_str() {
            _ if among(UNSEEN, &name) => continue,
            "inlinechoiceinteraction" | "textentryinteraction" | "gap" => {
                html.push_str("_____");
                continue;
            }
            "prompt" => "p",
            // A picture or a passage that is kept in another file.
            "include" => "img",
            _ if tag_name(&format!("{name}>")).is_some() => &name,
            _ => "span",
        };
        html.extend(["<", tag]);
        for attribute in
            ["class", "type", "href", "title", "data-equation-content", "src", "alt", "data"]
        {
            if let Some(value) = child.attribute(attribute) {
                html.extend([" ", attribute, "=\"", &encode_double_quoted_attribute(&value), "\""]);
            }
        }
        html.push('>');
        write(child, html);
        html.extend(["</", tag, ">"]);
    }
}
