//! Prose, laid out for a terminal.

use anstyle::{AnsiColor, Style};
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use super::{events, is_wide};
use crate::view::{Entry, Table, TextStyle, View};

pub(crate) fn to_text(markdown: &str, style: TextStyle) -> String {
    let mut page = Page { style, ..Page::default() };
    for event in events(markdown) {
        page.add(event);
    }
    page.end_block();
    page.finished.trim_end().to_owned()
}

#[derive(Default)]
struct Page {
    style: TextStyle,
    finished: String,
    /// The block being read, with its colours.
    block: String,
    /// The last visible character of `block`.
    last: Option<char>,
    after_line_break: bool,
    emphasis: Vec<Style>,
    /// The next number of each open list, or `None` for bullets.
    lists: Vec<Option<u64>>,
    bullet: String,
    in_code: bool,
    in_table: bool,
    /// The table being read, and its latest row.
    table: Table,
    row: Vec<String>,
}

impl Page {
    fn add(&mut self, event: Event<'_>) {
        let current = self.emphasis.last().copied().unwrap_or_default();
        match event {
            Event::Text(text) => self.push(&text, current),
            Event::InlineMath(tex) => self.push(&format!("${tex}$"), current),
            Event::DisplayMath(tex) => self.push(&format!("$${tex}$$"), current),
            Event::FootnoteReference(label) => self.push(&format!("[{label}]"), current),
            Event::Code(code) if self.style.color => {
                self.push(&code, current.fg_color(Some(AnsiColor::Cyan.into())));
            }
            Event::Code(code) => self.push(&format!("`{code}`"), current),
            Event::SoftBreak => self.after_line_break = true,
            Event::HardBreak => self.block.push('\n'),
            Event::Rule => self.finished.push_str("----\n\n"),
            Event::Start(tag) => self.start(&tag, current),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag<'_>, current: Style) {
        match tag {
            Tag::Heading { .. } | Tag::Strong => self.emphasis.push(current.bold()),
            Tag::Emphasis => self.emphasis.push(current.italic()),
            Tag::FootnoteDefinition(label) => self.bullet = format!("[{label}] "),
            Tag::Table(_) => self.in_table = true,
            Tag::CodeBlock(_) => self.in_code = true,
            Tag::List(first) => {
                self.end_block();
                self.lists.push(*first);
            }
            Tag::Item => {
                self.bullet = match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
                    _ => "- ".to_owned(),
                };
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => _ = self.emphasis.pop(),
            TagEnd::Heading(level) => {
                self.emphasis.pop();
                let width = textwrap::core::display_width(&self.block);
                let rule = if level == HeadingLevel::H1 { "=" } else { "-" };
                self.block.push('\n');
                self.block.push_str(&rule.repeat(width.min(self.style.width.unwrap_or(width))));
                self.end_block();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.finished.push('\n');
                }
            }
            TagEnd::TableCell => self.row.push(std::mem::take(&mut self.block)),
            TagEnd::TableHead => self.table.headers = std::mem::take(&mut self.row),
            TagEnd::TableRow => self.table.rows.push(self.row.drain(..).map(Entry::Text).collect()),
            TagEnd::Table => {
                self.in_table = false;
                let table = View::new().table(std::mem::take(&mut self.table));
                self.finished.extend([&*table.to_text(self.style), "\n\n"]);
            }
            TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock => {
                self.end_block();
            }
            _ => {}
        }
    }

    fn push(&mut self, text: &str, style: Style) {
        // Japanese has no spaces between words, so none where two of its lines were joined.
        if std::mem::take(&mut self.after_line_break)
            && !is_wide(self.last)
            && !is_wide(text.chars().next())
        {
            self.block.push(' ');
        }
        // Colours would count towards the width of a column.
        let style = if self.in_table { Style::new() } else { style };
        self.block.push_str(&self.style.paint(style, text));
        self.last = text.chars().next_back().or(self.last);
    }

    fn end_block(&mut self) {
        let block = std::mem::take(&mut self.block);
        let in_code = std::mem::take(&mut self.in_code);
        if block.is_empty() {
            return;
        }
        let first = "  ".repeat(self.lists.len()) + std::mem::take(&mut self.bullet).as_str();
        self.finished.push_str(&if in_code {
            textwrap::indent(block.trim_end(), "    ")
        } else {
            self.style.wrap(&block, &first, &" ".repeat(first.width()))
        });
        self.finished.push_str(if self.lists.is_empty() { "\n\n" } else { "\n" });
    }
}
