//! An error as the reader sees it: the message, the marked line, and what to do.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::script::sandbox::source::Place;
use crate::view::phrases::{excerpt, joined};
use crate::view::{Diagnostic, Lang, Text, TextStyle, text};

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The cell could not be read, and none of it ran.
    Syntax,
    /// The cell went wrong while it ran, or an assertion failed.
    Runtime,
    /// The cell needed more time, memory, depth or output than it may have.
    Limit,
    /// The host stopped the cell.
    Interrupted,
}

/// Why a cell failed, in the session's language.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    lang: Lang,
    diagnostic: Diagnostic,
    /// Where it went wrong, then the calls that led there.
    marks: Vec<Mark>,
    reached: Option<usize>,
    is_warning: bool,
}

/// One line of code with a stretch of it marked.
#[derive(Clone, Debug)]
struct Mark {
    file: Option<String>,
    number: usize,
    line: String,
    span: Range<usize>,
}

impl Mark {
    fn new(place: &Place) -> Self {
        let (cell, span) = (&place.source.cell, &place.span);
        let start = cell.code[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = cell.code[start..].split('\n').next().unwrap_or_default();
        Self {
            file: cell.file.clone(),
            number: cell.first_line + cell.code[..start].matches('\n').count(),
            line: line.to_owned(),
            span: span.start - start..line.len().min(span.end - start),
        }
    }
}

impl Error {
    /// `places` are innermost first. Only the two ends of a long chain of calls are kept.
    pub(crate) fn new(
        kind: ErrorKind,
        diagnostic: &Diagnostic,
        places: &[Place],
        lang: Lang,
    ) -> Self {
        let mut marks: Vec<Mark> =
            places.first().into_iter().chain(places.last()).map(Mark::new).collect();
        marks.dedup_by(|a, b| (&a.file, a.number, &a.line) == (&b.file, b.number, &b.line));
        if let ([inner, outer], [first, .., last]) = (&mut marks[..], places) {
            let this = lang.pick("this cell", "このセル");
            let earlier = lang.pick("an earlier cell", "前のセル");
            let is_one_cell = Rc::ptr_eq(&first.source, &last.source);
            inner.file.get_or_insert_with(|| if is_one_cell { this } else { earlier }.to_owned());
            outer.file.get_or_insert_with(|| this.to_owned());
        }
        Self(Box::new(Details {
            kind,
            lang,
            diagnostic: diagnostic.clone(),
            marks,
            reached: None,
            is_warning: false,
        }))
    }

    /// A problem outside any cell, to be shown in the same style.
    pub(crate) fn without_place(diagnostic: &Diagnostic, lang: Lang) -> Self {
        Self::new(ErrorKind::Runtime, diagnostic, &[], lang)
    }

    pub(crate) fn interrupted(lang: Lang) -> Self {
        Self::new(
            ErrorKind::Interrupted,
            &Diagnostic::new(text!("interrupted", "とちゅうで止めました")),
            &[],
            lang,
        )
    }

    /// The same words, for something that does not stop the work.
    pub(crate) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// With other advice in place of its own.
    pub(crate) fn with_hint(mut self, hint: Text) -> Self {
        self.0.diagnostic.hint = Some(hint);
        self
    }

    /// Its words in both languages.
    pub(crate) fn diagnostic(&self) -> &Diagnostic {
        &self.0.diagnostic
    }

    /// The message with its line, for a table.
    pub(crate) fn summary(&self) -> Text {
        let whole = &self.0.diagnostic.message;
        let message =
            Text::in_each(|lang| excerpt(&whole.get(lang).replace(char::is_control, " ")));
        match self.line() {
            Some(line) => text!("{message} (line {line})", "{message}（{line}行め）"; message),
            None => message,
        }
    }

    /// The same, in its own language.
    pub(crate) fn one_line(&self) -> String {
        self.summary().get(self.0.lang).to_owned()
    }

    pub(super) fn reaching(mut self, offset: Option<usize>) -> Self {
        self.0.reached = offset;
        self
    }

    /// An offset within the top-level statement that the cell stopped in, if it began to run.
    pub(crate) fn reached(&self) -> Option<usize> {
        self.0.reached
    }

    /// Each marked line's number and text, and the bytes of it that are marked.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (usize, &str, Range<usize>)> {
        self.0.marks.iter().map(|mark| (mark.number, &*mark.line, mark.span.clone()))
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// The broad cause.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place or the advice.
    #[must_use]
    pub fn message(&self) -> &str {
        self.0.diagnostic.message.get(self.0.lang)
    }

    /// What to do about it.
    #[must_use]
    pub fn hint(&self) -> Option<&str> {
        self.0.diagnostic.hint.as_ref().map(|hint| hint.get(self.0.lang))
    }

    /// The line where it went wrong, counted from 1 in its file, or else in its cell.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.marks.first().map(|mark| mark.number)
    }

    /// The whole error as lines of text, with no newline after the last.
    #[must_use]
    pub fn to_text(&self, style: TextStyle) -> String {
        let Details { kind, lang, marks, .. } = &*self.0;
        let (message, hint) = (self.message(), self.hint());
        let level = match kind {
            ErrorKind::Interrupted => Level::WARNING.with_name(lang.pick("stopped", "中断")),
            _ if self.is_warning() => Level::WARNING.with_name(lang.pick("warning", "注意")),
            _ => Level::ERROR.with_name(lang.pick("error", "エラー")),
        };
        let snippets = marks.iter().enumerate().map(|(index, mark)| {
            let annotation = match index {
                0 => AnnotationKind::Primary.span(mark.span.clone()),
                _ => AnnotationKind::Context
                    .span(mark.span.clone())
                    .label(lang.pick("reached from here", "ここから呼び出されました")),
            };
            let snippet = Snippet::source(&mark.line).line_start(mark.number);
            snippet.path(mark.file.as_deref()).annotation(annotation)
        });
        let help = Level::HELP.with_name(lang.pick("help", "ヒント"));
        let narrower = TextStyle { width: style.width.map(|width| width.max(40) - 14), ..style };
        let hint = hint.map(|hint| help.message(narrower.wrap(hint, "", "")));
        let report = [level.primary_title(message).elements(snippets).elements(hint)];
        let renderer = if style.color { Renderer::styled() } else { Renderer::plain() };
        let text = renderer.term_width(style.width.unwrap_or(140).max(40)).render(&report);
        // With no code to show, the empty gutter line after the message has no purpose.
        let gutter =
            (marks.is_empty() && self.hint().is_some()).then(|| message.split('\n').count());
        let lines = text.split('\n').enumerate().filter(|(index, _)| Some(*index) != gutter);
        joined(lines.map(|(_, line)| line), "\n")
    }
}

/// The line that `place` is in, with the place marked.
pub(crate) fn snippet(place: &Place) -> String {
    let Mark { file, number, line, span } = Mark::new(place);
    let snippet = Snippet::source(&line).line_start(number).path(file.as_deref());
    let group = Group::with_level(Level::NOTE)
        .element(snippet.annotation(AnnotationKind::Primary.span(span)));
    Renderer::plain().render(&[group])
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(TextStyle::default()))
    }
}

impl std::error::Error for Error {}
