//! Workbooks read as they are shown, whole or changed at random.

use std::io::{Cursor, Write};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use questions::{
    ColumnRole, Format, KeyStyle, Layout, Pairs, ReadError, ReadOptions, read, read_laid_out,
    read_with,
};

use crate::platforms::{BLACKBOARD, BRIGHTSPACE, GRIDS, SENSEI};
use crate::samples::{ods, ods_row, xlsx, xlsx_row, zip};
use crate::{assert_reads, line};

const HEADER: [&str; 4] = ["Question", "A", "B", "Answer"];

/// A workbook of one sheet, with some parts added or replaced.
fn xlsx_with(rows: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let mut all = xlsx(&[("Quiz", rows)]);
    all.retain(|(name, _)| parts.iter().all(|part| part.0 != name));
    all.extend(parts.iter().map(|&(name, content)| (name.to_owned(), content.to_owned())));
    zip(&all)
}

fn text_cells(cells: &[&str]) -> String {
    xlsx_row(cells).replace("<row>", "").replace("</row>", "")
}

/// What a number shows in a format, which is a code or the number of a built-in one.
fn shown(number: f64, format: &str) -> String {
    let id = format.strip_prefix("id ").unwrap_or("164");
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId=\"164\" formatCode=\"{}\"/></numFmts>\
         <cellXfs><xf/><xf numFmtId=\"{id}\"/></cellXfs></styleSheet>",
        format.replace('"', "&quot;").replace('<', "&lt;")
    );
    let (text, rest) = (text_cells(&["Which?"]), text_cells(&["neither", "A"]));
    let rows =
        format!("{}<row>{text}<c s=\"1\"><v>{number:e}</v></c>{rest}</row>", xlsx_row(&HEADER));
    let reading = read(&xlsx_with(&rows, &[("xl/styles.xml", &styles)])).unwrap();
    reading.questions.first().map_or(String::new(), |question| question.choices()[0].clone())
}

#[test]
fn numbers_in_their_formats() {
    for (number, format, expected) in [
        (0.25, "id 12", "1/4"),
        (1.5, "# ??/??", "1 1/2"),
        (0.375, "# ?/8\" in\"", "3/8 in"),
        (1.0 / 3.0, "id 9", "33%"),
        (1200.0, "\"$\"#,##0.00", "$1,200.00"),
        (1200.0, "id 44", "$1,200.00"),
        (-3.5, "#,##0.00 [$€-407]", "-3.50 €"),
        (12.0, "_(\"$\"* #,##0.00_);_(\"$\"* \\(#,##0.00\\);_(\"$\"* \"-\"??_);_(@_)", "$12.00"),
        (2.5, "0.00_ ", "2.50"),
        (0.5, "id 18", "12:00 PM"),
        (1.5, "[h]:mm", "36:00"),
        (25404.0, "[$-409]mmmm\\ d\\,\\ yyyy;@", "July 20, 1969"),
        (101.0, "0000", "0101"),
        (6.02e23, "id 11", "6.02E+23"),
        (6.02e23, "id 0", "6.02E+23"),
        (1.6e-19, "0.0E+00", "1.6E-19"),
        (100.0, "0\"°C\"", "100°C"),
        (9.8, "General\" m/s\"", "9.8 m/s"),
        (1.0 / 3.0, "id 0", "0.333333333"),
        (7.0, "id 49", "7"),
    ] {
        assert_eq!(shown(number, format), expected, "{format}");
    }
}

#[test]
fn raised_and_lowered_runs() {
    let run = |align, text| format!("<r><rPr><vertAlign val=\"{align}\"/></rPr><t>{text}</t></r>");
    let strings = format!(
        "<sst><si><t>Sul_x0066_ate?</t><rPh><t>aid</t></rPh></si><si><r><t>SO</t></r>{}{}{}</si></sst>",
        run("subscript", "4"),
        run("superscript", "2"),
        run("superscript", "−")
    );
    let rows = format!(
        "{}<row><c t=\"s\"><v>0</v></c><c t=\"s\"><v>1</v></c>{}</row>",
        xlsx_row(&HEADER),
        text_cells(&["S", "A"])
    );
    assert_reads(xlsx_with(&rows, &[("xl/sharedStrings.xml", &strings)]), &["Sulfate?|*SO₄²⁻|S"]);

    let spans = "H<text:span text:style-name=\"low\">2</text:span>O<text:span text:style-name=\"high\">+</text:span>";
    let mut parts = ods(&(ods_row(&HEADER) + &ods_row(&["Ion?", spans, "H", "A"])));
    let style = |name, position| {
        format!(
            "<style:style style:name=\"{name}\"><style:text-properties style:text-position=\"{position}\"/></style:style>"
        )
    };
    let styles = style("low", "-33% 58%") + &style("high", "super 58%") + "<office:body>";
    parts[1].1 = parts[1].1.replace("<office:body>", &styles);
    assert_reads(zip(&parts), &["Ion?|*H₂O⁺|H"]);
}

#[test]
fn hidden_rows_stay_out() {
    let (old, new) = (["Old?", "x", "y", "A"], ["New?", "x", "y", "B"]);
    let hidden = xlsx_row(&old).replace("<row>", "<row hidden=\"1\">");
    assert_reads(xlsx_with(&(xlsx_row(&HEADER) + &hidden + &xlsx_row(&new)), &[]), &["New?|x|*y"]);
    let hidden = ods_row(&old).replacen('>', " table:visibility=\"filter\">", 1);
    assert_reads(zip(&ods(&(ods_row(&HEADER) + &hidden + &ods_row(&new)))), &["New?|x|*y"]);
}

#[test]
fn a_row_under_a_picture_is_not_played_without_it() {
    let anchor = |row: usize, offset: usize, column: usize| {
        format!(
            "<xdr:twoCellAnchor><xdr:from><xdr:col>{column}</xdr:col><xdr:row>{row}</xdr:row>\
            <xdr:rowOff>{offset}</xdr:rowOff></xdr:from><xdr:pic/></xdr:twoCellAnchor>"
        )
    };
    let drawing = format!(
        "<xdr:wsDr>{}{}{}</xdr:wsDr>",
        anchor(1, 0, 4),
        anchor(2, 180_000, 0),
        anchor(4, 0, 12)
    );
    let links = "<Relationships><Relationship Id=\"d\" Type=\"x/drawing\" Target=\"../drawings/1.xml\"/></Relationships>";
    let rows = ["Who?", "Plain?", "Where?", "Logo?"].map(|text| xlsx_row(&[text, "x", "y", "A"]));
    let parts = [("xl/worksheets/_rels/0.xml.rels", links), ("xl/drawings/1.xml", &drawing)];
    assert_reads(
        xlsx_with(&(xlsx_row(&HEADER) + &rows.concat()), &parts),
        &["Plain?|*x|y", "Logo?|*x|y", "row 2: NeedsMedia", "row 4: NeedsMedia"],
    );
    let framed = ods_row(&["Who?<draw:frame><draw:image/></draw:frame>", "x", "y", "A"]);
    assert_reads(zip(&ods(&(ods_row(&HEADER) + &framed))), &["row 2: NeedsMedia"]);
}

#[test]
fn bold_choices_are_offered_in_place_of_the_first() {
    let styles = "<styleSheet><fonts><font/><font><b/></font></fonts><cellXfs><xf/><xf fontId=\"1\"/></cellXfs></styleSheet>";
    let bold = |row: String, text| {
        row.replace(&format!("><is><t>{text}"), &format!(" s=\"1\"><is><t>{text}"))
    };
    let rows = xlsx_row(&HEADER[..3])
        + &bold(xlsx_row(&["Pet?", "eel", "cat"]), "cat")
        + &bold(xlsx_row(&["Tree?", "oak", "rye"]), "oak");
    let file = xlsx_with(&rows, &[("xl/styles.xml", styles)]);
    let reading = assert_reads(&file, &["row 2: AmbiguousKey", "row 3: AmbiguousKey"]);
    assert_eq!(reading.key_options, [KeyStyle::Highlighted]);
    let picked = read_with(&file, ReadOptions::default().with_key(KeyStyle::Highlighted)).unwrap();
    assert_eq!(
        Vec::from_iter(picked.questions.iter().map(line)),
        ["Pet?|eel|*cat", "Tree?|*oak|rye"]
    );
}

fn record(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let data = parts.concat();
    [&kind.to_le_bytes()[..], &(data.len() as u16).to_le_bytes(), &data].concat()
}

/// The records of an Excel 97 workbook with shared, split and raised texts, numbers and a hidden row.
fn xls_stream() -> Vec<u8> {
    let (start, end) = (record(0x809, &[&[0, 6, 5, 0]]), record(0x0A, &[]));
    let font = |script| record(0x31, &[&[0; 6], &[144, 1, script, 0]]);
    let style = |format| record(0xE0, &[&[0, 0, format, 0]]);
    let globals = |sheet: u32| {
        let strings =
            record(0xFC, &[&[0; 8], &[2, 0, 8, 1, 0], b"x2", &[1, 0, 1, 0], &[5, 0, 0], b"Hal"]);
        let rest = record(0x3C, &[&[1, b'f', 0, b'?', 0]]);
        let format = record(0x41E, &[&[164, 0, 4, 0, 0], b"0000"]);
        let list = record(0x85, &[&sheet.to_le_bytes(), &[0, 0, 4, 0], b"Quiz"]);
        [
            start.clone(),
            font(0),
            font(1),
            format,
            style(0),
            style(9),
            style(164),
            list,
            strings,
            rest,
            end.clone(),
        ]
        .concat()
    };
    let label = |row, column, text: &str| {
        record(0x204, &[&[row, 0, column, 0, 0, 0, text.len() as u8, 0, 0], text.as_bytes()])
    };
    let labels =
        |row, texts: [&str; 4]| (0..4).flat_map(|c| label(row, c, texts[usize::from(c)])).collect();
    let shared = |row, column, index| record(0xFD, &[&[row, 0, column, 0, 0, 0, index, 0, 0, 0]]);
    [
        globals(globals(0).len() as u32),
        start.clone(),
        record(0x208, &[&[2, 0], &[0; 10], &[0x20, 0, 0, 0]]),
        labels(0, HEADER),
        shared(1, 0, 1),
        record(0x203, &[&[1, 0, 1, 0, 1, 0], &0.5_f64.to_le_bytes()]),
        record(0x27E, &[&[1, 0, 2, 0, 2, 0], &(101_u32 << 2 | 2).to_le_bytes()]),
        label(1, 3, "A"),
        labels(2, ["Hidden?", "x", "y", "A"]),
        label(3, 0, "Square?"),
        shared(3, 1, 0),
        record(0x06, &[&[3, 0, 2, 0, 0, 0], &[0, 0, 0, 0, 0, 0, 0xFF, 0xFF]]),
        record(0x207, &[&[2, 0, 0], b"2x"]),
        label(3, 3, "A"),
        end.clone(),
    ]
    .concat()
}

fn xls(stream: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(stream).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn an_old_workbook_is_read_as_it_is_shown() {
    let stream = xls_stream();
    let reading = assert_reads(xls(&stream), &["Half?|*50%|0101", "Square?|*x²|2x"]);
    assert_eq!(reading.format, Format::Xls);
    assert!(matches!(read(&xls(&stream[..stream.len() - 9])), Err(ReadError::Damaged(_))));
    let locked = [&stream[..8], &record(0x2F, &[&[1, 0]]), &stream[8..]].concat();
    assert_eq!(read(&xls(&locked)), Err(ReadError::OldOrLocked));
}

#[test]
fn a_shared_text_counts_each_time_it_is_used() {
    let strings = format!("<sst><si><t>{}</t></si></sst>", "x".repeat(1 << 20));
    let rows = "<row><c t=\"s\"><v>0</v></c></row>".repeat(101);
    let file = xlsx_with(&rows, &[("xl/sharedStrings.xml", &strings)]);
    assert_eq!(read(&file), Err(ReadError::TooLargeUnpacked));
}

fn layouts() -> impl Strategy<Value = Vec<Layout>> {
    let layout = (vec(select(ColumnRole::ALL), 0..9), 0..6_usize).prop_map(|(roles, header)| {
        let layout = Layout::default().with_roles(roles);
        if header < 4 { layout.with_header((header > 0).then_some(header)) } else { layout }
    });
    vec(layout, 0..2)
}

const CELLS: [&str; 26] = [
    "",
    "",
    "Question",
    "Answer",
    "A",
    "B",
    "C",
    "R1",
    "R2",
    "Options",
    "Correct",
    "Wrong 1",
    "Type",
    "Note",
    "TF",
    "0",
    "1",
    "2",
    "100",
    "200",
    "Which one?",
    "*cat",
    "Right:a | Wrong:b",
    "true",
    "é",
    "This is it.",
];
const FORMAT_PIECES: [&str; 30] = [
    "0",
    "00000",
    "#",
    "?",
    "???",
    ".",
    ",",
    "%",
    "/",
    "/16",
    " ",
    ";",
    "E+00",
    "\"",
    "\\",
    "_",
    "*",
    "[",
    "]",
    "[h]",
    "[<1]",
    "[$€-407]",
    "yyyy",
    "mmmmm",
    "dddd",
    "ss",
    "AM/PM",
    "General",
    "B2",
    "é",
];

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn no_change_to_an_old_workbook_panics(edits in vec((any::<Index>(), any::<u8>()), 1..6), inside: bool) {
        let mut bytes = if inside { xls_stream() } else { xls(&xls_stream()) };
        // The rest of the container is padding.
        for (at, byte) in edits {
            let used: Vec<usize> = (0..bytes.len()).filter(|&i| inside || !matches!(bytes[i], 0 | 0xFF)).collect();
            bytes[*at.get(&used)] = byte;
        }
        _ = read(&if inside { xls(&bytes) } else { bytes });
    }

    #[test]
    fn no_number_format_panics(
        pieces in vec(select(&FORMAT_PIECES[..]), 1..9),
        number in select(&[0.0, -1.5, 0.999_999, 60.0, 45_000.25, 2_958_465.9, 9e10, -1e300, 1e-300][..]),
    ) {
        shown(number, &pieces.concat());
    }

    #[test]
    fn no_table_panics_under_any_layout(
        rows in vec(vec(select(&CELLS[..]), 1..7), 1..7),
        layouts in layouts(),
        key in select(&[None, None, Some(KeyStyle::FirstChoice), Some(KeyStyle::Text)][..]),
    ) {
        let file: String = rows.iter().map(|row| row.join("\t") + "\n").collect();
        _ = read_laid_out(file.as_bytes(), ReadOptions::default().with_key(key), &layouts);
    }

    #[test]
    fn no_change_to_a_platform_s_sheet_panics(
        file in select([&GRIDS[..], &[BLACKBOARD, BRIGHTSPACE, SENSEI]].concat()),
        edits in vec((any::<Index>(), select(&CELLS[..])), 0..4),
        layouts in layouts(),
    ) {
        let mut pieces: Vec<&str> = file.split_inclusive([',', '\t', '\n']).collect();
        for (at, cell) in edits {
            *at.get_mut(&mut pieces) = cell;
        }
        let options = ReadOptions::default().with_pairs(Pairs::ByKind);
        _ = read_laid_out(pieces.concat().as_bytes(), options, &layouts);
    }
}
