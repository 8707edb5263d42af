//! Operators, calls, indexes and the values that they work on.

use super::statements::LEAVING;
use super::{MAX_LINKS, Parsed, Parser};
use crate::script::syntax::tree::{Home, Syntax};
use crate::script::syntax::{Kind, Token};

const WITH_BLOCKS: [&str; 7] = ["{", "if", "switch", "while", "loop", "for", "do"];
const RANGES: [&str; 2] = ["..", "..="];
const UNARY: [&str; 3] = ["-", "+", "!"];

/// How tightly rhai binds an operator.
pub(crate) fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" | "|" | "^" => 30,
        "&&" | "&" => 60,
        "==" | "!=" => 90,
        "in" => 110,
        "<" | "<=" | ">" | ">=" => 130,
        "??" => 135,
        ".." | "..=" => 140,
        "+" | "-" => 150,
        "*" | "/" | "%" => 180,
        "**" => 190,
        "<<" | ">>" => 210,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed {
        self.operations(0)
    }

    /// A case of a `switch`, which a `|` ends.
    pub(super) fn case(&mut self) -> Parsed {
        self.operations(precedence("|").unwrap_or(0))
    }

    pub(super) fn begins_a_value(&self) -> bool {
        self.peek(0).is_some_and(|next| next.kind != Kind::Close && !next.is_any(&[";", ",", "=>"]))
    }

    /// An expression whose operators all bind more tightly than `loosest`.
    fn operations(&mut self, loosest: u8) -> Parsed {
        let start = self.at;
        let mut left = self.unary()?;
        for _ in 0..MAX_LINKS {
            let negation = usize::from(self.is(0, &["!"]) && self.is(1, &["in"]));
            let Some(sign) = self.peek(negation).filter(|sign| sign.kind != Kind::Text) else {
                return Ok(left);
            };
            let Some(own) = precedence(&sign.code).filter(|&own| own > loosest) else {
                return Ok(left);
            };
            let operator = self.at;
            self.at += negation + 1;
            let right = if sign.is_any(&RANGES) && !self.begins_a_value() {
                None
            } else if sign.is("??") && self.is(0, &LEAVING) {
                Some(self.statement()?)
            } else if sign.is("**") {
                // A tower of powers is worked out from the right.
                Some(self.deeper(|parser| parser.operations(own - 1))?)
            } else {
                Some(self.operations(own)?)
            };
            left = self.finish(start, Syntax::Binary { left, operator, right });
        }
        Err(self.too_deep())
    }

    fn unary(&mut self) -> Parsed {
        self.deeper(|parser| {
            let start = parser.at;
            if !parser.is(0, &UNARY) {
                return parser.chain();
            }
            parser.at += 1;
            let operand = parser.unary()?;
            Ok(parser.finish(start, Syntax::Unary(operand)))
        })
    }

    /// A value, and the methods, properties and indexes after it.
    fn chain(&mut self) -> Parsed {
        let start = self.at;
        let mut receiver = self.value()?;
        for _ in 0..MAX_LINKS {
            if self.is(0, &["?"]) && self.is(1, &["["]) {
                self.at += 1;
            }
            let step = if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                Syntax::Index { receiver, index }
            } else if self.eat(".") || self.eat("?.") {
                let name = self.expect_name()?;
                if self.eat("(") {
                    let arguments = self.items(")", Self::expression)?;
                    Syntax::Method { receiver, name, namesake: self.variable(name), arguments }
                } else {
                    Syntax::Property { receiver }
                }
            } else {
                return Ok(receiver);
            };
            receiver = self.finish(start, step);
        }
        Err(self.too_deep())
    }

    fn value(&mut self) -> Parsed {
        let start = self.at;
        let first = self.peek(0).ok_or(self.stuck())?;
        let syntax = match first.kind {
            Kind::Name => return self.name_or_call(),
            Kind::Text => self.text()?,
            Kind::Number => self.number(first),
            _ if first.is_any(&WITH_BLOCKS) => return self.with_blocks(),
            _ if first.is("(") => return self.in_brackets(),
            _ if first.is_any(&["|", "||"]) => self.closure()?,
            // `..5` begins at a 0 that nobody typed.
            _ if first.is_any(&RANGES) => Syntax::Literal,
            _ if self.eat("true") || self.eat("false") => Syntax::Literal,
            _ if self.eat("this") => Syntax::This,
            _ if self.eat("[") => Syntax::List(self.items("]", Self::expression)?),
            _ if self.eat("#{") => {
                self.items("}", Self::entry)?;
                Syntax::Map
            }
            _ => return Err(self.stuck()),
        };
        Ok(self.finish(start, syntax))
    }

    fn name_or_call(&mut self) -> Parsed {
        let start = self.at;
        let callee = if self.is(1, &["::"]) {
            self.expect_name()?;
            while self.eat("::") {
                self.expect_name()?;
            }
            self.finish(start, Syntax::Path)
        } else {
            self.reference()?
        };
        if self.is(0, &["!"]) && self.is(1, &["("]) {
            self.at += 1;
        }
        if !self.eat("(") {
            return Ok(callee);
        }
        let arguments = self.items(")", Self::expression)?;
        Ok(self.finish(start, Syntax::Call { callee, arguments }))
    }

    fn text(&mut self) -> Parsed<Syntax> {
        let mut syntax = Syntax::Literal;
        self.at += 1;
        while self.is(0, &["${"]) {
            self.block()?;
            // The lexer always gives the text after a hole, even if it is empty.
            self.at += 1;
            syntax = Syntax::Template;
        }
        Ok(syntax)
    }

    /// For rhai, `1.` is a decimal unless a name follows at once.
    fn number(&mut self, number: &Token<'_>) -> Syntax {
        self.at += 1;
        if let Some(dot) = self.peek(0).filter(|dot| dot.is(".") && number.touches(dot))
            && !self.peek(1).is_some_and(|next| next.kind == Kind::Name && dot.touches(next))
        {
            self.at += 1;
        }
        Syntax::Literal
    }

    fn in_brackets(&mut self) -> Parsed {
        let start = self.at;
        self.expect("(")?;
        if self.eat(")") {
            return Ok(self.finish(start, Syntax::Literal));
        }
        let first = self.expression()?;
        if !self.is(0, &[","]) || self.is(1, &[")"]) {
            self.expect(")")?;
            return Ok(self.finish(start, Syntax::Group(first)));
        }
        self.at += 1;
        // A position with a mistake inside is still a node, so that rhai reads on to the mistake.
        let is_case = self.is_in_case;
        let rest = self.items(")", Self::expression);
        let tuple = self.finish(start, Syntax::Tuple { is_case, is_whole: rest.is_ok() });
        rest.map(|_| tuple)
    }

    fn closure(&mut self) -> Parsed<Syntax> {
        self.at_home(Home { function: Some(self.at), ..self.home }, |parser| {
            let mut parameters = Vec::new();
            if !parser.eat("||") {
                parser.expect("|")?;
                parameters = parser.items("|", Self::parameter)?;
            }
            Ok(Syntax::Closure { parameters, body: parser.statement()? })
        })
    }

    /// `key: value`. Besides a name or a text, a key may be a number or a position that is written out.
    fn entry(&mut self) -> Parsed {
        let start = self.at;
        let number = |parser: &mut Self| {
            let is_number = parser.is_kind(Kind::Number);
            parser.at += usize::from(is_number);
            if is_number { Ok(()) } else { Err(parser.stuck()) }
        };
        if self.is_kind(Kind::Name) || self.is_kind(Kind::Text) {
            self.at += 1;
        } else if self.eat("(") {
            self.items(")", number)?;
        } else {
            self.eat("-");
            number(self)?;
        }
        self.finish(start, Syntax::Key);
        self.expect(":")?;
        self.expression()
    }
}
