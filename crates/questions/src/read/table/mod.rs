//! Reads questions from the sheets of a spreadsheet, whichever kind of file held them.
//!
//! A reading is sure only where headings or cells prove it. Any other carries a doubt, and if
//! the guess could make a wrong choice the right one, its questions wait for the user's word.

mod answers;
mod blackboard;
mod body;
mod brightspace;
mod columns;
mod delimited;
mod given;
mod grid;
mod guess;
mod headed;
mod header;
mod illustrate;
mod item;
mod keys;
mod marks;
mod markup;
mod own;
mod plan;
mod rows;
mod sheet;
mod shown;
mod split;
mod stacked;
mod tables;
mod terms;

pub(super) use delimited::Separator;
pub(super) use marks::{split_list, unlabelled};
pub(super) use sheet::{Row, Sheet, Workbook};
pub(super) use shown::{NumberFormats, Runs};
pub(super) use tables::read;
