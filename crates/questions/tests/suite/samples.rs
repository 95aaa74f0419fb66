//! Writes the same numbered questions in every format, for the tests and the benchmark.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Every kind of file that [`file`] writes.
pub const KINDS: [&str; 20] = [
    "csv",
    "tsv, no header",
    "xlsx",
    "ods",
    "aiken",
    "gift",
    "moodle-xml",
    "qti",
    "opentdb",
    "parlor",
    "term-definition",
    "aiken, key at end",
    "docx",
    "markdown",
    "json",
    "yaml",
    "qti 2",
    "h5p",
    "sigame",
    "question-answer",
];

pub struct Item {
    pub text: String,
    pub choices: [String; 4],
    pub answer: usize,
}

impl Item {
    pub fn new(n: usize) -> Self {
        Self {
            text: format!("Which of these four ships carried cargo number {n} across the harbour?"),
            choices: ["Heron", "Petrel", "Curlew", "Gannet"]
                .map(|ship| format!("The {ship} of pier {n}")),
            answer: n * 7 % 4,
        }
    }

    pub fn right(&self) -> &str {
        &self.choices[self.answer]
    }

    fn row(&self) -> Vec<String> {
        let key = ["A", "B", "C", "D"][self.answer].to_owned();
        [&self.text].into_iter().chain(&self.choices).cloned().chain([key]).collect()
    }

    /// Joins the choices, each written from its index, its text and whether it is right.
    fn each(&self, write: impl Fn(usize, &str, bool) -> String) -> String {
        self.choices.iter().enumerate().map(|(i, c)| write(i, c, i == self.answer)).collect()
    }
}

/// A file of `count` questions.
pub fn file(kind: &str, count: usize) -> Vec<u8> {
    let mut parts = parts(kind, count);
    if parts.len() == 1 { parts.remove(0).1.into_bytes() } else { zip(&parts) }
}

/// The entries of that file if it is a zip, or else its one text.
pub fn parts(kind: &str, count: usize) -> Vec<(String, String)> {
    let items = || (0..count).map(Item::new);
    let all = |write: &dyn Fn(Item) -> String| items().map(write).collect::<String>();
    let header = ["Question", "A", "B", "C", "D", "Answer"].map(String::from).to_vec();
    let rows = || [header.clone()].into_iter().chain(items().map(|item| item.row()));
    let text = match kind {
        "csv" => rows().map(|row| row.join(",") + "\r\n").collect(),
        "tsv, no header" => all(&|item| item.row().join("\t") + "\n"),
        "xlsx" => return xlsx(&[("Quiz", &rows().map(|row| xlsx_row(&row)).collect::<String>())]),
        "ods" => return ods(&rows().map(|row| ods_row(&row)).collect::<String>()),
        "aiken" => all(&|item| {
            let choices = item.each(|i, choice, _| format!("{}. {choice}\n", header[i + 1]));
            format!("{}\n{choices}ANSWER: {}\n\n", item.text, header[item.answer + 1])
        }),
        "gift" => all(&|item| {
            let choices =
                item.each(|_, c, right| format!("\t{}<p>{c}</p>\n", if right { '=' } else { '~' }));
            format!("::Ships::[html]<p>{}</p>{{\n{choices}}}\n\n", item.text)
        }),
        "moodle-xml" => {
            format!("<?xml version=\"1.0\"?>\n<quiz>\n{}</quiz>", all(&moodle_question))
        }
        "qti" => {
            let quiz = format!(
                "<questestinterop><assessment title=\"Ships\">{}</assessment></questestinterop>",
                all(&qti_item)
            );
            return vec![
                ("imsmanifest.xml".into(), "<manifest/>".into()),
                ("quiz.xml".into(), quiz),
            ];
        }
        "opentdb" => {
            let results = items().map(|item| {
                let wrong: Vec<_> = item.choices.iter().filter(|c| *c != item.right()).collect();
                json!({"type": "multiple", "category": "Ships", "difficulty": "easy",
                    "question": item.text, "correct_answer": item.right(), "incorrect_answers": wrong})
            });
            json!({"response_code": 0, "results": results.collect::<Vec<_>>()}).to_string()
        }
        "parlor" => {
            let questions =
                items().map(|i| json!({"text": i.text, "choices": i.choices, "answer": i.answer}));
            let topic = json!({"name": "Ships", "questions": questions.collect::<Vec<_>>()});
            json!({"format": "parlor-board", "version": 1, "title": "Harbour", "values": [100, 200, 300], "topics": [topic]}).to_string()
        }
        "term-definition" => {
            "#separator:tab\n#html:true\n".to_owned()
                + &all(&|i| format!("{}\t<b>{}</b>\n", i.text, i.right()))
        }
        "aiken, key at end" => {
            let test = (1..).zip(items()).map(|(n, item)| {
                let choices = item.each(|i, choice, _| format!("{}) {choice}\n", header[i + 1]));
                format!("{n}. {}\n{choices}\n", item.text)
            });
            let keys = (1..).zip(items()).map(|(n, i)| format!("{n}. {}\n", header[i.answer + 1]));
            test.chain(["Answer key\n".to_owned()]).chain(keys).collect()
        }
        "docx" => {
            return docx(&all(&|item| {
                let look = |right| if right { "<w:b/>" } else { "" };
                listed(0, &run("", &item.text))
                    + &item.each(|_, choice, right| listed(1, &run(look(right), choice)))
            }));
        }
        "markdown" => all(&|item| {
            let choices =
                item.each(|_, c, right| format!("- [{}] {c}\n", if right { 'x' } else { ' ' }));
            format!("### {}\n\n{choices}\n", item.text)
        }),
        "json" => {
            let item =
                |i: Item| json!({"question": i.text, "options": i.choices, "answer": i.right()});
            json!({"title": "Ships", "questions": items().map(item).collect::<Vec<_>>()})
                .to_string()
        }
        "yaml" => all(&|item| {
            let choices = item.each(|_, choice, _| format!("    - {choice}\n"));
            format!(
                "- question: {}\n  options:\n{choices}  answer: {}\n",
                item.text,
                header[item.answer + 1]
            )
        }),
        "qti 2" => {
            let files = items().enumerate().map(|(n, item)| (format!("{n}.xml"), qti_2_item(item)));
            return files.chain([("imsmanifest.xml".into(), "<manifest/>".into())]).collect();
        }
        "h5p" => {
            let questions = items().map(|item| {
                let answer = |c: &String| json!({"text": format!("<div>{c}</div>"), "correct": c == item.right()});
                let answers: Vec<_> = item.choices.iter().map(answer).collect();
                json!({"library": "H5P.MultiChoice 1.16", "params": {"question": item.text, "answers": answers}})
            });
            let content = json!({"questions": questions.collect::<Vec<_>>()});
            return h5p("H5P.QuestionSet", &content.to_string());
        }
        "sigame" => {
            return sigame(&all(&|item| {
                format!(
                    "<question price=\"100\"><scenario><atom>{}</atom></scenario><right><answer>{}</answer></right></question>",
                    item.text,
                    item.right()
                )
            }));
        }
        "question-answer" => all(&|item| format!("Q: {}\nA: {}\n\n", item.text, item.right())),
        _ => panic!("no such kind: {kind}"),
    };
    vec![(String::new(), text)]
}

fn moodle_question(item: Item) -> String {
    let answers = item.each(|_, choice, right| {
        let fraction = if right { 100 } else { 0 };
        format!(
            "<answer fraction=\"{fraction}\" format=\"html\"><text><![CDATA[<p>{choice}</p>]]></text>\
             <feedback format=\"html\"><text></text></feedback></answer>\n"
        )
    });
    format!(
        "<question type=\"multichoice\"><name><text>Ships</text></name>\n<questiontext format=\"html\">\
         <text><![CDATA[<p>{}</p>]]></text></questiontext>\n<defaultgrade>1.0000000</defaultgrade>\
         <single>true</single>\n{answers}</question>\n",
        item.text
    )
}

fn qti_item(item: Item) -> String {
    let material = |text: &str| {
        format!(
            "<material><mattext texttype=\"text/html\">&lt;p&gt;{text}&lt;/p&gt;</mattext></material>"
        )
    };
    let labels = item.each(|i, c, _| {
        format!("<response_label ident=\"{i}\">{}</response_label>\n", material(c))
    });
    format!(
        "<item><itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel>\
         <fieldentry>multiple_choice_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>\n\
         <presentation>{}<response_lid rcardinality=\"Single\"><render_choice>{labels}</render_choice>\
         </response_lid></presentation>\n<resprocessing><respcondition><conditionvar><varequal>{}</varequal>\
         </conditionvar><setvar action=\"Set\">100</setvar></respcondition></resprocessing></item>\n",
        material(&item.text),
        item.answer
    )
}

fn qti_2_item(item: Item) -> String {
    let choices =
        item.each(|i, c, _| format!("<simpleChoice identifier=\"c{i}\">{c}</simpleChoice>"));
    format!(
        "<assessmentItem><responseDeclaration identifier=\"R\"><correctResponse><value>c{}</value>\
         </correctResponse></responseDeclaration><itemBody><choiceInteraction responseIdentifier=\"R\">\
         <prompt>{}</prompt>{choices}</choiceInteraction></itemBody></assessmentItem>",
        item.answer, item.text
    )
}

pub fn h5p(library: &str, content: &str) -> Vec<(String, String)> {
    let about = json!({"title": "Review", "mainLibrary": library});
    vec![("h5p.json".into(), about.to_string()), ("content/content.json".into(), content.into())]
}

pub fn sigame(questions: &str) -> Vec<(String, String)> {
    let content = format!(
        "<package name=\"Review\"><rounds><round name=\"One\"><themes><theme name=\"Sea\"><questions>\
         {questions}</questions></theme></themes></round></rounds></package>"
    );
    vec![("content.xml".into(), content), ("[Content_Types].xml".into(), "<Types/>".into())]
}

/// A run of a Word document, with its settings.
pub fn run(settings: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{settings}</w:rPr><w:t xml:space=\"preserve\">{text}</w:t></w:r>")
}

/// A paragraph of a list that counts 1, 2 on level 0 and a, b on level 1.
pub fn listed(level: usize, runs: &str) -> String {
    format!(
        "<w:p><w:pPr><w:numPr><w:ilvl w:val=\"{level}\"/><w:numId w:val=\"1\"/></w:numPr></w:pPr>{runs}</w:p>"
    )
}

/// A Word document that has that list, and a bold style named `Strong`.
pub fn docx(body: &str) -> Vec<(String, String)> {
    let numbering = "<w:numbering><w:abstractNum w:abstractNumId=\"0\">\
        <w:lvl w:ilvl=\"0\"><w:start w:val=\"1\"/><w:numFmt w:val=\"decimal\"/></w:lvl>\
        <w:lvl w:ilvl=\"1\"><w:start w:val=\"1\"/><w:numFmt w:val=\"lowerLetter\"/></w:lvl></w:abstractNum>\
        <w:num w:numId=\"1\"><w:abstractNumId w:val=\"0\"/></w:num></w:numbering>";
    let styles =
        "<w:styles><w:style w:styleId=\"Strong\"><w:rPr><w:b/></w:rPr></w:style></w:styles>";
    vec![
        ("word/document.xml".into(), format!("<w:document><w:body>{body}</w:body></w:document>")),
        ("word/numbering.xml".into(), numbering.into()),
        ("word/styles.xml".into(), styles.into()),
    ]
}

pub fn zip(parts: &[(String, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn xlsx_row(cells: &[impl AsRef<str>]) -> String {
    let cell = |text: &str| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    format!("<row>{}</row>", cells.iter().map(|text| cell(text.as_ref())).collect::<String>())
}

/// A workbook from each sheet's name and rows. Style 1 is a percentage, 2 a date and 3 `0.00`.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<(String, String)> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut list, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, (name, rows)) in sheets.iter().enumerate() {
        list += &format!("<sheet name=\"{name}\" sheetId=\"{n}\" r:id=\"s{n}\"/>");
        relations += &format!(
            "<Relationship Id=\"s{n}\" Type=\"{RELATION}/worksheet\" Target=\"worksheets/{n}.xml\"/>"
        );
        let sheet = format!(
            "<worksheet><dimension ref=\"A1:XFD1048576\"/><sheetData>{rows}</sheetData></worksheet>"
        );
        parts.push((format!("xl/worksheets/{n}.xml"), sheet));
    }
    let styles = [0, 9, 14, 2].map(|id| format!("<xf numFmtId=\"{id}\"/>")).concat();
    let root = format!(
        "<Relationship Id=\"w\" Type=\"{RELATION}/officeDocument\" Target=\"xl/workbook.xml\"/>"
    );
    let fixed = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r=\"{RELATION}\"><sheets>{list}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{relations}</Relationships>")),
        ("xl/styles.xml", format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")),
    ];
    parts.extend(fixed.map(|(name, content)| (name.to_owned(), content)));
    parts
}

pub fn ods_row(cells: &[impl AsRef<str>]) -> String {
    let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let cells: String = cells.iter().map(|text| cell(text.as_ref())).collect();
    format!(
        "<table:table-row>{cells}<table:table-cell table:number-columns-repeated=\"16000\"/></table:table-row>"
    )
}

pub fn ods(rows: &str) -> Vec<(String, String)> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"Quiz\">\
         {rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    vec![("mimetype".into(), kind.into()), ("content.xml".into(), content)]
}
