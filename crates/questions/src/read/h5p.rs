//! Reads H5P packages: the questions that stand alone, or inside a set, a book, slides or a video.

use super::archive::Archive;
use super::collect::{Collector, Outcome, by_credit, true_or_false};
use super::error::ReadError;
use super::html::Plain;
use super::json;
use super::pictures::Pictures;
use super::report::{Format, Place, Reading, SkipReason};
use super::tree::Node;
use crate::OpenQuestion;
use crate::words::among;

const CONTENT: &str = "content/content.json";

pub(super) fn recognises(zip: &Archive) -> bool {
    zip.has(CONTENT)
}

pub(super) fn read(zip: &mut Archive, pictures: Pictures) -> Result<Reading, ReadError> {
    let about = if zip.has("h5p.json") { json::parse(&zip.text("h5p.json")?)? } else { Vec::new() };
    let about = about.first().unwrap_or(&Node::Null);
    let mut out = Collector::new(Format::H5p);
    out.offer_title(about.get("title").text());
    for content in json::parse(&zip.text(CONTENT)?)? {
        activity(
            about.get("mainLibrary").text(),
            &content,
            pictures.in_folder("content"),
            &mut out,
        )?;
    }
    Ok(out.reading)
}

/// Whether a text is a package's `content.json`, or a part of one, on its own.
pub(super) fn recognises_content(text: &str) -> bool {
    json::recognises(text) && text.contains("\"library\"") && text.contains("\"H5P.")
}

pub(super) fn read_content(text: &str, pictures: Pictures) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::H5p);
    for content in json::parse(text)? {
        let is_question = content.get("answers").is_list();
        activity(if is_question { "H5P.MultiChoice" } else { "" }, &content, pictures, &mut out)?;
    }
    Ok(out.reading)
}

/// Reads the parameters of a library such as `H5P.MultiChoice 1.16`.
fn activity(
    library: &str,
    params: &Node,
    pictures: Pictures,
    out: &mut Collector,
) -> Result<(), ReadError> {
    const MATCHING: &str = "DragQuestion DragText ImagePair ImageSequencing SortParagraphs";
    const OTHER: &str = "MarkTheWords ImageHotspotQuestion ImageMultipleHotspotQuestion \
        SimpleMultiChoice AdvancedBlanks Crossword Dictation";
    let kind = library.split(' ').next().unwrap_or_default().trim_start_matches("H5P.");
    let media = media(params.get("media"), pictures);
    let stem = |node: &Node| {
        let mut stem = html(node, pictures);
        stem.append(&media);
        stem
    };
    let mut each = |list: &str, read: &dyn Fn(&Node, &mut Collector) -> Result<(), ReadError>| {
        params.get(list).items().iter().try_for_each(|item| read(item, out))
    };
    let reason = match kind {
        "MultiChoice" | "TrueFalse" => {
            let stem = stem(params.get("question"));
            let read = if kind == "TrueFalse" { statement } else { multiple_choice };
            return out.add_next(&stem.text, read(&stem, params, pictures));
        }
        // These two keep the right choice first, and shuffle.
        "SingleChoiceSet" => {
            return each("choices", &|item, out| {
                first_is_right(
                    &html(item.get("question"), pictures),
                    item.get("answers"),
                    pictures,
                    out,
                )
            });
        }
        "Summary" => {
            let intro = html(params.get("intro"), pictures);
            return each("summaries", &|item, out| {
                first_is_right(&intro, item.get("summary"), pictures, out)
            });
        }
        "Flashcards" => return each("cards", &|item, out| card(item, pictures, out)),
        "Dialogcards" => return each("dialogs", &|item, out| card(item, pictures, out)),
        "Blanks" => return each("questions", &|line, out| blank(stem(line), out)),
        "Essay" | "OpenEndedQuestion" | "FreeTextQuestion" => SkipReason::WrittenAnswer,
        "MultiMediaChoice" if pictures.is_blind() => SkipReason::NeedsMedia,
        "MultiMediaChoice" => {
            let stem = stem(params.get("question"));
            return out.add_next(&stem.text, picture_choice(&stem, params, pictures));
        }
        _ if among(MATCHING, kind) => SkipReason::Matching,
        _ if among(OTHER, kind) => SkipReason::OtherKind,
        _ => return search(params, pictures, out),
    };
    let text =
        ["taskDescription", "question"].map(|name| html(params.get(name), pictures).text).concat();
    out.add_next(&text, Err(reason))
}

fn search(node: &Node, pictures: Pictures, out: &mut Collector) -> Result<(), ReadError> {
    match (node.get("library"), node.get("params")) {
        (Node::Text(library), params @ Node::Map(_)) => activity(library, params, pictures, out),
        _ => node.children().try_for_each(|child| search(child, pictures, out)),
    }
}

fn html(node: &Node, pictures: Pictures) -> Plain {
    Plain::new(node.text(), true, pictures)
}

/// Whether a file is attached. The editor leaves an empty frame where one was taken away.
fn shows(node: &Node) -> bool {
    !node.get("path").text().is_empty() || node.children().any(shows)
}

/// What a field for media holds: one of the libraries for a picture, a sound or a video.
fn media(field: &Node, pictures: Pictures) -> Plain {
    let held = if field.get("type").is_map() { field.get("type") } else { field };
    let params = held.get("params");
    match held.get("library").text().split(' ').next() {
        _ if !shows(field) => Plain::default(),
        Some("H5P.Image") => picture(params.get("file"), params.get("alt"), pictures),
        _ => Plain::picture(Err(SkipReason::NeedsMedia)),
    }
}

fn picture(file: &Node, description: &Node, pictures: Pictures) -> Plain {
    if !shows(file) {
        return Plain::default();
    }
    Plain::picture(pictures.find(file.get("path").text(), &Plain::words(description.text())))
}

/// The place of the one choice that is marked as correct.
fn correct(choices: &[Node]) -> Result<usize, SkipReason> {
    let is_right = |choice: &Node| choice.get("correct").text().eq_ignore_ascii_case("true");
    by_credit(&Vec::from_iter(choices.iter().map(|choice| f64::from(is_right(choice)))), 1.0, false)
}

fn picture_choice(stem: &Plain, params: &Node, pictures: Pictures) -> Outcome {
    let options = params.get("options").items();
    let choices = Vec::from_iter(options.iter().map(|option| media(option.get("media"), pictures)));
    stem.ask(&choices, correct(options)?)
}

fn multiple_choice(stem: &Plain, params: &Node, pictures: Pictures) -> Outcome {
    let answers = params.get("answers").items();
    let answer = correct(answers)?;
    let choices: Vec<Plain> =
        answers.iter().map(|answer| html(answer.get("text"), pictures)).collect();
    let feedback = answers[answer].get("tipsAndFeedback").get("chosenFeedback");
    let is_fixed = matches!(params.get("behaviour").get("randomAnswers"), Node::Bool(false));
    Ok(stem
        .ask(&choices, answer)?
        .with_explanation(html(feedback, pictures).text)
        .with_fixed_order(is_fixed))
}

fn statement(stem: &Plain, params: &Node, pictures: Pictures) -> Outcome {
    stem.check()?;
    let is_true = match params.get("correct").text() {
        "true" | "True" => true,
        "false" | "False" => false,
        _ => return Err(SkipReason::NoKey),
    };
    let label = |name, usual: &str| match html(params.get("l10n").get(name), pictures).text {
        label if label.is_empty() => usual.to_owned(),
        label => label,
    };
    let labels = [&*label("trueText", "True"), &*label("falseText", "False")];
    let feedback = html(params.get("behaviour").get("feedbackOnCorrect"), pictures).text;
    Ok(true_or_false(&stem.text, labels, is_true)?.with_explanation(feedback))
}

fn first_is_right(
    stem: &Plain,
    choices: &Node,
    pictures: Pictures,
    out: &mut Collector,
) -> Result<(), ReadError> {
    // The editor starts a set with an empty question, and a video with an empty summary.
    if choices.items().is_empty() {
        return Ok(());
    }
    let choices: Vec<Plain> = choices.items().iter().map(|choice| html(choice, pictures)).collect();
    out.add_next(&stem.text, stem.ask(&choices, 0))
}

fn card(card: &Node, pictures: Pictures, out: &mut Collector) -> Result<(), ReadError> {
    let mut front = html(card.get("text"), pictures);
    front.append(&picture(card.get("image"), card.get("imageAltText"), pictures));
    let answer = html(card.get("answer"), pictures).text;
    add_open(&front.text, front.ask_openly(&answer), out)
}

/// A sentence with one `*answer/other answer:tip*`.
fn blank(line: Plain, out: &mut Collector) -> Result<(), ReadError> {
    let [before, gap, after] = line.text.splitn(4, '*').collect::<Vec<_>>()[..] else {
        return out.add_next(&line.text, Err(SkipReason::OtherKind));
    };
    let stem = Plain { text: format!("{before}_____{after}"), missing: line.missing };
    let answer = gap.split([':', '/']).next().unwrap_or_default();
    add_open(&stem.text, stem.ask_openly(answer), out)
}

fn add_open(
    text: &str,
    outcome: Result<OpenQuestion, SkipReason>,
    out: &mut Collector,
) -> Result<(), ReadError> {
    out.add(Place::Question(out.count() + 1), text, outcome)
}
