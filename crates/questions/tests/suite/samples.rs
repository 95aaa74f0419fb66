//! Writes the same numbered questions in every format, for the tests and the benchmark.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Every kind of file that [`file`] writes.
pub const KINDS: [&str; 11] = [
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
