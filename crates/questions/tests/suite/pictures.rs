//! Pictures come out of every format that can hold them, and links are never followed.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use questions::{
    Item, MAX_FILE_BYTES, MixedBoard, MixedTopic, OpenQuestion, Pairs, PictureError, PictureId,
    ReadError, ReadOptions, Reading, RichPart, SkipReason, read, read_illustrated, rich_parts,
    share_file,
};

use crate::samples::{docx, run, xlsx, xlsx_row, zip};

pub type Parts = Vec<(String, String)>;

/// The pictures of these tests are their own names. The one named `bad` is refused.
const NAMES: [&str; 4] = ["cat", "dog", "map", "bad"];

/// A file's reading, and the pictures that were handed over.
pub fn illustrated(file: impl AsRef<[u8]>) -> Result<(Reading, Vec<String>), ReadError> {
    let (options, mut taken) = (ReadOptions::default().with_pairs(Pairs::ByKind), Vec::new());
    let reading = read_illustrated(file.as_ref(), options, &[], &mut |_, bytes| {
        taken.push(String::from_utf8_lossy(bytes).into_owned());
        if bytes == b"bad" { Err(PictureError::Damaged) } else { Ok(()) }
    })?;
    Ok((reading, taken))
}

/// An item as `text|wrong|*right#why`, with each picture as `<name:description>`.
fn line(item: &Item) -> String {
    let choice = |(i, text)| format!("|{}{text}", if item.key() == Some(i) { "*" } else { "" });
    let answers: String = match item.key() {
        Some(_) => item.choices().iter().enumerate().map(choice).collect(),
        None => format!("|={}", item.right_answer()),
    };
    let why = item.explanation().map(|why| format!("#{why}")).unwrap_or_default();
    let mut line = format!("{}{answers}{why}", item.text());
    for part in item.texts().flat_map(rich_parts) {
        if let RichPart::Picture { id, description } = part {
            let name = NAMES.iter().find(|name| PictureId::of(name.as_bytes()) == id);
            let short = format!("<{}:{description}>", name.unwrap_or(&"?"));
            line = line.replace(&id.reference(description), &short);
        }
    }
    line
}

/// Checks a file's items and then its skipped ones, and gives the pictures that were handed over.
#[track_caller]
pub fn assert_shows(file: impl AsRef<[u8]>, expected: &[&str]) -> Vec<String> {
    let (reading, taken) = illustrated(file).unwrap();
    let skipped = reading.skipped.iter().map(|item| format!("{}: {:?}", item.at, item.reason));
    assert_eq!(Vec::from_iter(reading.items().iter().map(line).chain(skipped)), expected);
    taken
}

/// Why `read` skips the file's items.
fn reasons(file: impl AsRef<[u8]>) -> Vec<SkipReason> {
    read(file.as_ref()).unwrap().skipped.iter().map(|item| item.reason).collect()
}

fn data(name: &str) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(name))
}

fn parts(parts: &[(&str, &str)]) -> Parts {
    parts.iter().map(|&(name, content)| (name.to_owned(), content.to_owned())).collect()
}

/// Each picture in `folder`, and a list at `path` that links to them from `start`, and to the web.
fn linked(path: &str, start: &str, folder: &str) -> Parts {
    let link = |name| {
        format!("<Relationship Id=\"{name}\" Type=\"x/image\" Target=\"{start}/{name}.png\"/>")
    };
    let web = "<Relationship Id=\"web\" Type=\"x/image\" Target=\"https://example.org/cat.png\" TargetMode=\"External\"/>";
    let list = format!("<Relationships>{}{web}</Relationships>", NAMES.map(link).concat());
    let files = NAMES.map(|name| (format!("{folder}/{name}.png"), name.to_owned()));
    files.into_iter().chain([(path.to_owned(), list)]).collect()
}

fn pic(name: &str, description: &str) -> String {
    format!("<x:pic><x:cNvPr descr=\"{description}\"/><a:blip r:embed=\"{name}\"/></x:pic>")
}

fn moodle() -> String {
    let text = |html: &str, name: &str| {
        let file = format!(
            "<file name=\"a b.png\" path=\"/\" encoding=\"base64\">{}\n</file>",
            STANDARD.encode(name)
        );
        format!("<text><![CDATA[{html}]]></text>{}", if name.is_empty() { "" } else { &file })
    };
    let img = "<img src=\"@@PLUGINFILE@@/a%20b.png?time=1\" alt=\"A pet\">";
    let question = |stem: String, first: String, why: String| {
        format!(
            "<question type=\"multichoice\"><questiontext format=\"html\">{stem}</questiontext>\
             <generalfeedback>{why}</generalfeedback><answer fraction=\"100\">{first}</answer>\
             <answer fraction=\"0\"><text>no</text></answer></question>"
        )
    };
    let web = "<img src=\"https://example.org/a.png\">";
    let questions = [
        question(
            text(&format!("<p>Is {img} tame?</p>"), "cat"),
            text(img, "dog"),
            text(img, "cat"),
        ),
        question(text(&format!("Refused?{img}"), "bad"), text("yes", ""), text("", "")),
        question(text(&format!("Linked?{web}"), ""), text("yes", ""), text("", "")),
        question(
            text("Adorned?", ""),
            text(&format!("yes{web}"), ""),
            text(&format!("So.{web}"), ""),
        ),
        question(
            text(&format!("Heard?{img}<audio src=\"a.mp3\"></audio>"), "map"),
            text("yes", ""),
            text("", ""),
        ),
    ];
    format!("<quiz>{}</quiz>", questions.concat())
}

#[test]
fn moodle_has_its_files_beside_each_text() {
    let taken = assert_shows(
        moodle(),
        &[
            "Is\n<cat:A pet>\ntame?|*<dog:A pet>|no#<cat:A pet>",
            "Adorned?|*yes|no#So.",
            "question 2: Picture(Damaged)",
            "question 3: LinkedPicture",
            "question 5: NeedsMedia",
        ],
    );
    assert_eq!(taken, ["cat", "dog", "bad"]);
    assert_eq!(reasons(moodle()), [SkipReason::NeedsMedia; 4]);
    assert_eq!(illustrated(moodle()).unwrap().0.skipped[0].excerpt, "Refused?");
}

fn workbook() -> Parts {
    let anchor = |row: usize, column: usize, drawn: &str| {
        format!(
            "<x:twoCellAnchor><x:from><x:col>{column}</x:col><x:row>{row}</x:row></x:from>{drawn}</x:twoCellAnchor>"
        )
    };
    let drawing = [
        anchor(1, 6, &pic("map", "Peru")),
        anchor(2, 1, &pic("cat", "")),
        anchor(2, 2, &pic("dog", "dog.png")),
        anchor(3, 1, &pic("cat", "")),
        anchor(3, 5, &pic("map", "")),
        anchor(4, 3, &pic("dog", "")),
        anchor(5, 0, &pic("web", "")),
        anchor(6, 0, "<x:graphicFrame/>"),
        anchor(7, 20, &pic("bad", "")),
    ];
    let rows = [
        ["Question", "A", "B", "C", "Answer", "Explanation"],
        ["Where?", "Peru", "Chad", "", "Peru", ""],
        ["Barks?", "", "", "", "B", ""],
        ["Purrs?", "Cat", "Eel", "", "Cat", "See."],
        ["Tame?", "Yes", "No", "", "A", ""],
        ["Linked?", "Yes", "No", "", "A", ""],
        ["Chart?", "Yes", "No", "", "A", ""],
        ["Logo?", "Yes", "No", "", "A", ""],
    ];
    let link = "<Relationships><Relationship Id=\"d\" Type=\"x/drawing\" Target=\"../drawings/1.xml\"/></Relationships>";
    let drawing = format!("<x:wsDr>{}</x:wsDr>", drawing.concat());
    [
        xlsx(&[("Quiz", &rows.map(|row| xlsx_row(&row)).concat())]),
        parts(&[("xl/worksheets/_rels/0.xml.rels", link), ("xl/drawings/1.xml", &drawing)]),
        linked("xl/drawings/_rels/1.xml.rels", "../media", "xl/media"),
    ]
    .concat()
}

#[test]
fn a_picture_over_a_sheet_belongs_to_the_cell_under_its_corner() {
    let taken = assert_shows(
        zip(&workbook()),
        &[
            "Where?\n<map:Peru>|*Peru|Chad",
            "Barks?|<cat:>|*<dog:>",
            "Purrs?|*Cat\n<cat:>|Eel#See.\n<map:>",
            "Tame?\n<dog:>|*Yes|No",
            "Logo?|*Yes|No",
            "row 6: LinkedPicture",
            "row 7: NeedsMedia",
        ],
    );
    assert_eq!(taken, ["map", "cat", "dog"]);
    assert_eq!(reasons(zip(&workbook())), [SkipReason::NeedsMedia; 6]);
}

fn in_cells() -> Parts {
    let row = |vm, answer| {
        let cell = format!("<c t=\"e\" vm=\"{vm}\"><v>#VALUE!</v></c></row>");
        xlsx_row(&["Who?", answer]).replace("</row>", &cell)
    };
    let rows = xlsx_row(&["Question", "Answer", "Picture"]) + &row(1, "Rex") + &row(2, "Tom");
    let metadata = "<metadata><futureMetadata name=\"XLRICHVALUE\"><bk><ext><x:rvb i=\"0\"/></ext></bk>\
        <bk><ext><x:rvb i=\"1\"/></ext></bk></futureMetadata>\
        <valueMetadata><bk><rc t=\"1\" v=\"1\"/></bk><bk><rc t=\"1\" v=\"0\"/></bk></valueMetadata></metadata>";
    let structure = "<all><s><k n=\"_rvRel:LocalImageIdentifier\"/><k n=\"CalcOrigin\"/><k n=\"Text\"/></s></all>";
    let values =
        "<all><rv s=\"0\"><v>0</v><v>5</v><v>Grey</v></rv><rv s=\"0\"><v>1</v><v>5</v></rv></all>";
    let rich = parts(&[
        ("xl/metadata.xml", metadata),
        ("xl/richData/rdrichvaluestructure.xml", structure),
        ("xl/richData/rdrichvalue.xml", values),
        ("xl/richData/richValueRel.xml", "<all><rel r:id=\"cat\"/><rel r:id=\"dog\"/></all>"),
    ]);
    let files = linked("xl/richData/_rels/richValueRel.xml.rels", "../media", "xl/media");
    [xlsx(&[("Quiz", &rows)]), rich, files].concat()
}

#[test]
fn a_picture_may_be_the_value_of_a_cell() {
    assert_shows(zip(&in_cells()), &["Who?\n<dog:>|=Rex", "Who?\n<cat:Grey>|=Tom"]);
}

/// A document in which `[name]` is a picture in the text and `{name}` one that floats.
fn word(text: &str) -> Parts {
    let mut body = String::new();
    for line in text.lines() {
        let mut runs = run("", line);
        for name in NAMES.iter().chain(&["web"]) {
            for (typed, kind) in
                [(format!("[{name}]"), "inline"), (format!("{{{name}}}"), "anchor")]
            {
                let drawing = format!(
                    "</w:t><w:drawing><wp:{kind}><wp:docPr descr=\"\"/>{}</wp:{kind}></w:drawing><w:t>",
                    pic(name, "")
                );
                runs = runs.replace(&typed, &drawing);
            }
        }
        body += &format!("<w:p>{runs}</w:p>");
    }
    [docx(&body), linked("word/_rels/document.xml.rels", "media", "word/media")].concat()
}

const TEST: &str = "[bad]\nPets\n1. Where?\n[map]\na) Peru\nb) Chad\nAnswer: a\n\
    {cat}2. Who?\na) Tom\nb) Rex\nAnswer: Tom\nExplanation: Unlike [dog][web]\n\
    3. Barks?\na) [cat]\nb) [dog]\nAnswer: b\n\n\
    [map]\n4. Big?\na) Yes\nb) No\nAnswer: a\n\
    5. Tame?\n{dog}a) Yes\nb) No\nAnswer: a\n\
    6. Linked? [web]\na) Yes\nb) No\nAnswer: a";

#[test]
fn word_has_pictures_above_beside_and_in_its_questions() {
    let taken = assert_shows(
        zip(&word(TEST)),
        &[
            "Where?\n<map:>|*Peru|Chad",
            "Who?\n<cat:>|*Tom|Rex#Unlike\n<dog:>",
            "Barks?|<cat:>|*<dog:>",
            "<map:>\nBig?|*Yes|No",
            "Tame?\n<dog:>|*Yes|No",
            "question 6: LinkedPicture",
        ],
    );
    assert_eq!(taken, ["map", "cat", "dog"]);
    assert_eq!(illustrated(zip(&word(TEST))).unwrap().0.title.as_deref(), Some("Pets"));
    let named = word("1. Barks?\na) Tom [cat]\nb) Rex [dog]\nAnswer: Rex");
    assert_shows(zip(&named), &["Barks?|Tom\n<cat:>|*Rex\n<dog:>"]);
    let pairs = word("Q: Who? [cat]\nA: Tom\n\n[dog]\nQ: And this?\nA: Rex");
    assert_shows(zip(&pairs), &["Who?\n<cat:>|=Tom", "<dog:>\nAnd this?|=Rex"]);
}

fn canvas() -> Parts {
    let item = |stem: &str, first: &str| {
        format!(
            "<item><presentation><material>{stem}</material><response_lid><render_choice>\
             <response_label ident=\"1\"><material>{first}</material></response_label>\
             <response_label ident=\"2\"><material><mattext>no</mattext></material></response_label>\
             </render_choice></response_lid></presentation><resprocessing><respcondition>\
             <conditionvar><varequal>1</varequal></conditionvar><setvar>100</setvar>\
             </respcondition></resprocessing></item>"
        )
    };
    let html =
        |src| format!("<mattext texttype=\"text/html\">Who? &lt;img src=\"{src}\"&gt;</mattext>");
    let items = [
        item(
            &html("%24IMS-CC-FILEBASE%24/My%20Media/a.png?canvas_download=1"),
            "<matimage uri=\"b.png\"/>",
        ),
        item(&html("/courses/1/files/b.png"), "<mattext>yes</mattext>"),
        item("<matimage embedded=\"base64\">bWFw</matimage>", "<mattext>yes</mattext>"),
    ];
    let quiz = format!("<questestinterop>{}</questestinterop>", items.concat());
    parts(&[
        ("q/quiz.xml", &quiz),
        ("web_resources/My Media/a.png", "cat"),
        ("q/b.png", "dog"),
        ("a.png", "bad"),
    ])
}

fn qti_2() -> Parts {
    let item = "<assessmentItem><responseDeclaration identifier=\"R\"><correctResponse><value>a</value>\
        </correctResponse></responseDeclaration><itemBody><p>Where? <img src=\"../img/1.png\" alt=\"Peru\"/></p>\
        <choiceInteraction responseIdentifier=\"R\"><simpleChoice identifier=\"a\">\
        <object type=\"image/png\" data=\"2.PNG\">A cat</object></simpleChoice>\
        <simpleChoice identifier=\"b\">no</simpleChoice></choiceInteraction></itemBody></assessmentItem>";
    parts(&[("items/1.xml", item), ("img/1.png", "map"), ("img/2.png", "cat")])
}

#[test]
fn qti_finds_its_pictures_in_the_package() {
    let expected = ["Who?\n<cat:>|*<dog:>|no", "<map:>|*yes|no", "question 2: LinkedPicture"];
    assert_shows(zip(&canvas()), &expected);
    assert_shows(zip(&qti_2()), &["Where?\n<map:Peru>|*<cat:>|no"]);
    let mut deeper = qti_2();
    deeper[1].0 = "files/img/1.png".to_owned();
    deeper.push(("files/other/1.png".to_owned(), "bad".to_owned()));
    assert_shows(zip(&deeper), &["Where?\n<map:Peru>|*<cat:>|no"]);
    assert_shows(&qti_2()[0].1, &["question 1: LinkedPicture"]);
}

fn h5p() -> Parts {
    let image = |name| {
        format!(
            r#"{{"library": "H5P.Image 1.1", "params": {{"alt": "Tom &amp; co", "file": {{"path": "images/{name}.png#tmp"}}}}}}"#
        )
    };
    let (cat, dog) = (image("cat"), image("dog"));
    let video = r#"{"library": "H5P.Video 1.6", "params": {"sources": [{"path": "v.mp4"}]}}"#;
    let content = format!(
        r#"{{"questions": [
        {{"library": "H5P.TrueFalse 1.8", "params": {{"question": "A cat.", "correct": "true", "media": {{"type": {cat}}}}}}},
        {{"library": "H5P.TrueFalse 1.8", "params": {{"question": "A film.", "correct": "true", "media": {{"type": {video}}}}}}},
        {{"library": "H5P.Flashcards 1.7", "params": {{"cards": [{{"text": "Who?", "answer": "Rex", "image": {{"path": "images/dog.png"}}}}]}}}},
        {{"library": "H5P.MultiMediaChoice 0.3", "params": {{"question": "Barks?", "options": [{{"media": {cat}}}, {{"media": {dog}, "correct": true}}]}}}}]}}"#
    );
    parts(&[
        ("content/content.json", &content),
        ("content/images/cat.png", "cat"),
        ("content/images/dog.png", "dog"),
    ])
}

#[test]
fn h5p_has_pictures_in_fields_of_their_own() {
    assert_shows(
        zip(&h5p()),
        &[
            "A cat.\n<cat:Tom & co>|*True|False",
            "Who?\n<dog:>|=Rex",
            "Barks?|<cat:Tom & co>|*<dog:Tom & co>",
            "question 2: NeedsMedia",
        ],
    );
    assert_eq!(reasons(zip(&h5p())), [SkipReason::NeedsMedia; 4]);
}

fn sigame() -> Parts {
    let clue = |inside| {
        format!("<question price=\"100\">{inside}<right><answer>Tom</answer></right></question>")
    };
    let clues = [
        "<scenario><atom>Who?</atom><atom type=\"image\">@кот 1.png</atom><atom type=\"marker\"/><atom type=\"image\">@d.png</atom></scenario>",
        "<params><param name=\"question\"><item type=\"image\" isRef=\"True\">d.png</item></param></params>",
        "<scenario><atom type=\"image\">https://example.org/d.png</atom></scenario>",
        "<scenario><atom type=\"voice\">@a.mp3</atom></scenario>",
    ];
    let content = format!(
        "<package><rounds><theme name=\"Pets\">{}</theme></rounds></package>",
        clues.map(clue).concat()
    );
    parts(&[
        ("content.xml", &content),
        ("Images/%D0%BA%D0%BE%D1%82%201.png", "cat"),
        ("Images/d.png", "dog"),
    ])
}

#[test]
fn sigame_explains_with_the_picture_of_the_answer() {
    let expected = [
        "Who?\n<cat:>|=Tom#<dog:>",
        "<dog:>|=Tom",
        "question 3: LinkedPicture",
        "question 4: NeedsMedia",
    ];
    assert_shows(zip(&sigame()), &expected);
}

/// The same question in each kind of text, with its picture at `address`.
fn texts(address: &str) -> [String; 7] {
    let escaped = address.replace(':', "\\:").replace('=', "\\=");
    [
        format!("# Pets\n\n1. Who? ![Grey]({address})\n   - [x] Tom\n   - [ ] Rex\n"),
        format!("# Pets\n\n1. Who? ![Grey][a]\n   - [x] Tom\n   - [ ] Rex\n\n[a]: <{address}>\n"),
        format!(
            "# Pets\n\n1. Who? <img src=\"{address}\" alt=\"Grey\">\n   - [x] Tom\n   - [ ] Rex\n"
        ),
        format!("[html]Who? <img src\\=\"{escaped}\" alt\\=\"Grey\"> {{=Tom ~Rex}}\n"),
        format!("[markdown]Who? ![Grey]({escaped}) {{=Tom ~Rex}}\n"),
        format!(
            "Question,A,B,Answer\n\"<p>Who? <img src='{address}' alt='Grey'></p>\",Tom,Rex,A\n"
        ),
        format!(
            r#"[{{"question": "Who? ![Grey]({address})", "options": ["Tom", "Rex"], "answer": "Tom"}}]"#
        ),
    ]
}

#[test]
fn any_html_or_markdown_may_hold_its_picture_or_only_link_to_it() {
    for text in texts(&data("cat")) {
        assert_shows(&text, &["Who?\n<cat:Grey>|*Tom|Rex"]);
        assert_eq!(reasons(&text), [SkipReason::NeedsMedia], "{text}");
    }
    for (address, reason) in [
        ("https://example.org/cat.png", SkipReason::LinkedPicture),
        ("../cat.png", SkipReason::LinkedPicture),
        ("data:image/png;base64,Y", SkipReason::Picture(PictureError::Damaged)),
        ("data:image/svg+xml,x", SkipReason::Picture(PictureError::Unsupported)),
    ] {
        for text in texts(address) {
            let (reading, taken) = illustrated(&text).unwrap();
            assert_eq!((reading.skipped[0].reason, taken.len()), (reason, 0), "{text}");
        }
    }
}

#[test]
fn a_column_of_addresses_holds_pictures_links_or_sounds() {
    let sheet = format!(
        "Question,Answer,Image\nWho?,Tom,\"{}\"\nWhere?,Peru,map.png\nWhat?,Rain,rain.mp3\n",
        data("cat")
    );
    assert_shows(sheet, &["Who?\n<cat:>|=Tom", "row 3: LinkedPicture", "row 4: NeedsMedia"]);
}

#[test]
fn pictures_are_limited_in_size_and_number() {
    let pair = |n: usize| format!("Q: Who? ![]({})\nA: Tom\n", data(&n.to_string()));
    let (reading, taken) = illustrated((0..1002).map(pair).collect::<String>()).unwrap();
    assert_eq!((reading.open.len(), reading.skipped.len(), taken.len()), (1000, 2, 1000));

    let mut package = qti_2();
    package[1].1 = "0".repeat((20 << 20) + 1);
    assert!(assert_shows(zip(&package), &["question 1: Picture(TooLarge)"]).is_empty());
    assert_eq!(illustrated(vec![b' '; MAX_FILE_BYTES + 1]), Err(ReadError::TooLarge));
}

fn pictured_board() -> MixedBoard {
    let open = |name: &str| {
        let reference = PictureId::of(name.as_bytes()).reference("A pet");
        Some(OpenQuestion::new(format!("Who?\n{reference}"), name).unwrap().into())
    };
    let topic = MixedTopic::new("Pets", vec![open("cat"), open("dog")]);
    let board = MixedBoard::new("Pets", vec![100, 200], vec![topic]).unwrap();
    board.with_doubles([(0, 1)]).with_final(open("map"))
}

#[test]
fn a_share_file_keeps_the_ids_of_pictures_that_were_scaled() {
    let board = pictured_board();
    let (json, [cat, dog]) =
        (serde_json::to_vec(&board).unwrap(), [b"cat", b"dog"].map(|name| PictureId::of(name)));
    let unused = PictureId::of(b"unused");
    let file = share_file(
        &json,
        [(cat, &b"small cat"[..]), (dog, b"small dog"), (cat, b"small cat"), (unused, b"x")],
    );
    let mut taken = Vec::new();
    let reading = read_illustrated(&file, ReadOptions::default(), &[], &mut |id, bytes| {
        taken.push((id, bytes.to_vec()));
        Ok(())
    });
    assert_eq!(taken, [(cat, b"small cat".to_vec()), (dog, b"small dog".to_vec())]);
    // The final's picture is not in the file, and stays a reference.
    assert_eq!(reading.unwrap().mixed_board.as_ref(), Some(&board));
    assert_eq!(read(&file).unwrap().mixed_board.as_ref(), Some(&board));
    assert_eq!(illustrated(board.to_csv()).unwrap().0.mixed_board, Some(board));

    let (reading, _) = illustrated(share_file(&json, [(dog, &b"bad"[..])])).unwrap();
    assert_eq!(reading.skipped[0].reason, SkipReason::Picture(PictureError::Damaged));
    let board = reading.mixed_board.unwrap();
    assert_eq!((board.question_count(), board.doubles()), (1, &[][..]));
}

#[test]
fn a_zip_of_photographs_may_be_larger_than_other_files() {
    let (json, half) =
        (serde_json::to_vec(&pictured_board()).unwrap(), vec![0; MAX_FILE_BYTES / 2]);
    let file = share_file(&json, [b"a", b"b"].map(|name| (PictureId::of(name), &half[..])));
    assert_eq!(read(&file), Err(ReadError::TooLarge));
    assert_eq!(illustrated(&file).unwrap().0.open.len(), 3);
}

/// The zips of these tests, to be changed at random.
pub fn packages() -> Vec<Parts> {
    let json = serde_json::to_string(&pictured_board()).unwrap();
    let picture = format!("pictures/{}.png", PictureId::of(b"cat"));
    let shared = parts(&[("parlor.json", &json), (&picture, "bad")]);
    vec![workbook(), in_cells(), word(TEST), canvas(), qti_2(), h5p(), sigame(), shared]
}

/// The other files of these tests.
pub fn loose_files() -> Vec<String> {
    texts(&data("cat")).into_iter().chain([moodle(), pictured_board().to_csv()]).collect()
}
