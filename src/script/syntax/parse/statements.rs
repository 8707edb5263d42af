//! Statements, and the expressions that hold blocks.

use super::{Parsed, Parser};
use crate::script::syntax::Kind;
use crate::script::syntax::tree::{Home, NodeId, Origin, Syntax};

const ASSIGNMENTS: [&str; 12] =
    ["=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=", "**="];
/// A statement that begins with one of these ends with its block, and needs no `;`.
const ENDING_IN_A_BLOCK: [&str; 9] =
    ["{", "if", "switch", "while", "loop", "for", "try", "fn", "private"];
pub(super) const LEAVING: [&str; 4] = ["return", "throw", "break", "continue"];

impl Parser<'_> {
    pub(super) fn top_level(&mut self) -> Parsed<()> {
        while let Some(statement) = self.next_statement()? {
            self.tree.statements.push(statement);
        }
        if self.peek(0).is_some() { Err(self.stuck()) } else { Ok(()) }
    }

    /// `None` at the end of the code or of the block.
    fn next_statement(&mut self) -> Parsed<Option<NodeId>> {
        while self.eat(";") {}
        let is_at_end = |parser: &Self| parser.peek(0).is_none() || parser.is(0, &["}"]);
        if is_at_end(self) {
            return Ok(None);
        }
        let needs_semicolon = !self.is(0, &ENDING_IN_A_BLOCK);
        let statement = self.statement()?;
        if needs_semicolon && !is_at_end(self) {
            self.expect(";")?;
        }
        Ok(Some(statement))
    }

    pub(super) fn statement(&mut self) -> Parsed {
        let first = self.peek(0).ok_or(self.stuck())?;
        self.deeper(|parser| match &*first.code {
            _ if first.kind == Kind::Text => parser.expression_or_assignment(),
            "{" | "if" | "switch" | "while" | "loop" | "for" | "do" => parser.with_blocks(),
            "try" => parser.try_catch(),
            "fn" | "private" => parser.function(),
            "let" | "const" => parser.declaration(parser.at),
            "import" => parser.import(),
            "export" => parser.export(),
            word if LEAVING.contains(&word) => parser.leave(),
            _ => parser.expression_or_assignment(),
        })
    }

    fn expression_or_assignment(&mut self) -> Parsed {
        let start = self.at;
        let target = self.expression()?;
        if !self.is(0, &ASSIGNMENTS) {
            return Ok(target);
        }
        let operator = self.at;
        self.at += 1;
        let value = self.expression()?;
        Ok(self.finish(start, Syntax::Assign { target, operator, value }))
    }

    /// What may stand as a statement or inside an expression, and has blocks.
    pub(super) fn with_blocks(&mut self) -> Parsed {
        let start = self.at;
        let syntax = if self.eat("if") {
            self.branches()?
        } else if self.eat("switch") {
            self.switch()?
        } else if self.eat("for") {
            self.for_loop()?
        } else if self.eat("while") {
            self.expression()?;
            Syntax::Loop { body: self.block()? }
        } else if self.eat("loop") {
            Syntax::Loop { body: self.block()? }
        } else if self.eat("do") {
            let body = self.block()?;
            if !self.eat("until") {
                self.expect("while")?;
            }
            self.expression()?;
            Syntax::Loop { body }
        } else {
            return self.block();
        };
        Ok(self.finish(start, syntax))
    }

    pub(super) fn block(&mut self) -> Parsed {
        let start = self.at;
        if !self.eat("${") {
            self.expect("{")?;
        }
        let statements = self.scoped(|parser| {
            std::iter::from_fn(|| parser.next_statement().transpose()).collect::<Parsed<_>>()
        })?;
        self.expect("}")?;
        Ok(self.finish(start, Syntax::Block(statements)))
    }

    fn branches(&mut self) -> Parsed<Syntax> {
        let mut branches = Vec::new();
        loop {
            self.expression()?;
            branches.push(self.block()?);
            if !self.eat("else") {
                return Ok(Syntax::If { branches });
            }
            if !self.eat("if") {
                branches.push(self.block()?);
                return Ok(Syntax::If { branches });
            }
        }
    }

    fn switch(&mut self) -> Parsed<Syntax> {
        let subject = self.expression()?;
        self.expect("{")?;
        let mut arms = Vec::new();
        while !self.eat("}") {
            self.is_in_case = true;
            self.case()?;
            while self.eat("|") {
                self.case()?;
            }
            self.is_in_case = false;
            if self.eat("if") {
                self.expression()?;
            }
            self.expect("=>")?;
            let needs_comma = !self.is(0, &ENDING_IN_A_BLOCK);
            arms.push(self.scoped(Self::statement)?);
            if !self.eat(",") && needs_comma && !self.is(0, &["}"]) {
                return Err(self.stuck());
            }
        }
        Ok(Syntax::Switch { subject, arms })
    }

    fn for_loop(&mut self) -> Parsed<Syntax> {
        let names = if self.eat("(") {
            self.items(")", Self::expect_name)?
        } else {
            vec![self.expect_name()?]
        };
        self.expect("in")?;
        self.expression()?;
        self.scoped(|parser| {
            let bindings = names.into_iter().map(|name| parser.bind(name, Origin::Item)).collect();
            Ok(Syntax::For { bindings, body: parser.block()? })
        })
    }

    fn try_catch(&mut self) -> Parsed {
        let start = self.at;
        self.expect("try")?;
        self.block()?;
        let catch = self.at;
        self.expect("catch")?;
        let syntax = self.scoped(|parser| {
            let mut caught = None;
            if parser.eat("(") {
                let name = parser.expect_name()?;
                parser.bind(name, Origin::Caught);
                parser.expect(")")?;
                caught = Some(name);
            }
            Ok(Syntax::Try { catch, caught, handler: parser.block()? })
        })?;
        Ok(self.finish(start, syntax))
    }

    fn function(&mut self) -> Parsed {
        let start = self.at;
        self.eat("private");
        self.expect("fn")?;
        // In `fn int.double()`, the type of `this` comes first.
        if self.is(1, &["."]) {
            self.at += 2;
        }
        let name = self.expect_name()?;
        self.expect("(")?;
        let syntax = self.at_home(Home { function: Some(start), named: Some(name) }, |parser| {
            let parameters = parser.items(")", Self::parameter)?.len();
            parser.block()?;
            Ok(Syntax::Function { name, parameters })
        })?;
        Ok(self.finish(start, syntax))
    }

    /// A `let` or a `const`, whose statement began at `start`.
    fn declaration(&mut self, start: usize) -> Parsed {
        let is_constant = self.is(0, &["const"]);
        let origin = if is_constant { Origin::Const } else { Origin::Let };
        self.at += 1;
        if !is_constant && self.is(0, &["("]) {
            return self.destructuring(start);
        }
        let name = self.expect_name()?;
        let value = if self.eat("=") { Some(self.expression()?) } else { None };
        let bindings = vec![self.bind(name, origin(value))];
        Ok(self.finish(start, Syntax::Let { bindings, pattern: None, value }))
    }

    /// `(a, _, c) = p`, with at least one name and no name twice.
    fn destructuring(&mut self, start: usize) -> Parsed {
        let open = self.at;
        self.expect("(")?;
        let all = self.items(")", Self::expect_name)?;
        let names: Vec<usize> =
            all.iter().copied().filter(|&at| self.tree.word(at) != "_").collect();
        let mut words: Vec<&str> = names.iter().map(|&name| self.tree.word(name)).collect();
        words.sort_unstable();
        words.dedup();
        if names.is_empty() || words.len() < names.len() || !self.is(0, &["="]) {
            return Err(self.stuck());
        }
        let pattern = Some(self.finish(open, Syntax::Pattern(all)));
        self.expect("=")?;
        let value = Some(self.expression()?);
        let bindings = names.into_iter().map(|name| self.bind(name, Origin::Let(None))).collect();
        Ok(self.finish(start, Syntax::Let { bindings, pattern, value }))
    }

    fn import(&mut self) -> Parsed {
        let start = self.at;
        self.expect("import")?;
        let path = self.expression()?;
        let alias = if self.eat("as") { Some(self.expect_name()?) } else { None };
        Ok(self.finish(start, Syntax::Import { path, alias }))
    }

    fn export(&mut self) -> Parsed {
        let start = self.at;
        self.expect("export")?;
        if self.is(0, &["let", "const"]) {
            return self.declaration(start);
        }
        self.reference()?;
        if self.eat("as") {
            self.expect_name()?;
        }
        Ok(self.finish(start, Syntax::Export))
    }

    fn leave(&mut self) -> Parsed {
        let start = self.at;
        let may_have_value = !self.is(0, &["continue"]);
        self.at += 1;
        if may_have_value && self.begins_a_value() {
            self.expression()?;
        }
        Ok(self.finish(start, Syntax::Leave))
    }
}
