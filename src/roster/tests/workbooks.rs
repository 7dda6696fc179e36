//! Workbooks, made by editing the parts of the sample.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::*;

pub(super) const CLASS_SHEET: &str = "xl/worksheets/sheet2.xml";

pub(super) fn edited_workbook(part: &str, edit: impl Fn(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(sample_bytes("workbook.xlsx"))).unwrap();
    let names: Vec<String> = archive.file_names().map(|name| name.unwrap().into()).collect();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        let mut bytes = Vec::new();
        archive.by_name(&name).unwrap().read_to_end(&mut bytes).unwrap();
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        writer.start_file(&name, options).unwrap();
        writer.write_all(&if name == part { edit(bytes) } else { bytes }).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn replacing(part: &str, old: &str, new: &str) -> Vec<u8> {
    edited_workbook(part, |bytes| {
        let xml = String::from_utf8(bytes).unwrap();
        assert_has(&xml, old);
        xml.replacen(old, new, 1).into_bytes()
    })
}

#[test]
fn with_two_lists_in_a_workbook_the_teacher_chooses() {
    let bytes = replacing("xl/workbook.xml", " state=\"hidden\"", "");
    assert_has(&refusal(&bytes), "\"Notes\", \"Class\", \"Last year\"; choose one with --sheet");

    let with_sheet = |name: &str| {
        read_class_list(&bytes, &ReadOptions { sheet: Some(name.into()), ..Default::default() })
    };
    assert_eq!(students(&with_sheet("last YEAR").unwrap()), ["Old Timer|7"]);
    assert_has(&with_sheet("Nope").unwrap_err().to_string(), "--sheet names no sheet");
}

#[test]
fn an_id_too_long_for_a_spreadsheet_s_numbers_is_refused() {
    let bytes = replacing(CLASS_SHEET, "<v>10001</v>", "<v>1234567890123450000</v>");
    assert_has(&refusal(bytes), "row 4: the ID is 1.23456789012345E+18");
}

#[test]
fn a_stray_cell_in_the_far_corner_costs_nothing() {
    let corner = "<row r=\"1048576\"><c r=\"XFD1048576\"><v>1</v></c></row></sheetData>";
    let list = read(replacing(CLASS_SHEET, "</sheetData>", corner));
    assert_eq!(list.students.len(), 6);
    assert_eq!(skipped(&list)[1], "1048576: it has no name");
}

#[test]
fn a_workbook_that_unpacks_to_far_more_is_refused() {
    let bytes = sample_bytes("too-large-unpacked.xlsx");
    assert!(bytes.len() < 100_000);
    assert_has(&refusal(bytes), "unpacks to over 50 MB");
}

#[test]
fn a_workbook_that_was_cut_short_is_refused() {
    assert_has(&refusal(&sample_bytes("workbook.xlsx")[..3000]), "nor a readable .xlsx");
}
