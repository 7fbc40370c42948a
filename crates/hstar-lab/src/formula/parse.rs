use std::fmt;

use super::{Formula, Operator};

const MOST_CHARACTERS: usize = 1000;
const MOST_NESTING: usize = 32;

#[derive(Clone, Debug)]
pub struct FormulaError {
    text: Vec<char>,
    /// In characters, from 0.
    pub position: usize,
    pub cause: String,
}

/// The cause, and below it the formula with a mark under the place.
impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.position.saturating_sub(50);
        let printable = |&c: &char| if c.is_control() { ' ' } else { c };
        let excerpt = String::from_iter(self.text.iter().skip(from).take(76).map(printable));
        write!(
            f,
            "character {}: {}\n  {excerpt}\n  {}^",
            self.position + 1,
            self.cause,
            " ".repeat(self.position - from)
        )
    }
}

struct Parser<'a> {
    text: Vec<char>,
    names: &'a [&'a str],
    at: usize,
    nesting: usize,
}

type Parsed = Result<Formula, FormulaError>;

impl Formula {
    pub fn parse(text: &str, names: &[&str]) -> Parsed {
        let mut parser = Parser { text: text.chars().take(MOST_CHARACTERS + 1).collect(), names, at: 0, nesting: 0 };
        if parser.text.len() > MOST_CHARACTERS {
            return parser.fail(MOST_CHARACTERS, "a formula may have at most 1,000 characters");
        }
        let formula = parser.sum()?;
        if parser.peek().is_some() { parser.unexpected() } else { Ok(formula) }
    }
}

impl Parser<'_> {
    fn fail(&self, position: usize, cause: impl Into<String>) -> Parsed {
        Err(FormulaError { text: self.text.clone(), position, cause: cause.into() })
    }

    /// Fails on what stands where an operator should.
    fn unexpected(&mut self) -> Parsed {
        let cause = match self.peek().unwrap_or(' ') {
            ')' => "this bracket was never opened".to_owned(),
            ',' => "a comma belongs inside min or max; write a decimal with a point".to_owned(),
            c if c.is_alphanumeric() || c == '(' => "an operator is missing; write * to multiply".to_owned(),
            c => format!("{c:?} is no operator; there are + - * / and ^"),
        };
        self.fail(self.at, cause)
    }

    /// The next character that is not a space, with typeset signs made plain.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.text.get(self.at).map(|&c| match c {
            '−' | '–' => '-',
            '×' | '·' => '*',
            '÷' => '/',
            c => c,
        })
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> String {
        let taken = String::from_iter(self.text[self.at..].iter().take_while(|&&c| is_part(c)));
        self.at += taken.chars().count();
        taken
    }

    fn chain(&mut self, operators: [(char, Operator); 2], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut formula = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|&(sign, _)| self.take(sign)) {
            formula = Formula::apply(operator, formula, operand(self)?);
        }
        Ok(formula)
    }

    fn sum(&mut self) -> Parsed {
        let product = |this: &mut Self| this.chain([('*', Operator::Multiply), ('/', Operator::Divide)], Self::factor);
        self.chain([('+', Operator::Add), ('-', Operator::Subtract)], product)
    }

    /// Parses what the character just taken opens.
    fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MOST_NESTING {
            return self.fail(self.at - 1, format!("the formula is nested more than {MOST_NESTING} deep"));
        }
        self.nesting += 1;
        let formula = inner(self);
        self.nesting -= 1;
        formula
    }

    fn factor(&mut self) -> Parsed {
        if self.take('-') {
            return Ok(Formula::apply(Operator::Subtract, Formula::Number(0.0), self.nested(Self::factor)?));
        }
        let base = self.atom()?;
        let has_stars = self.peek().is_some() && self.text[self.at..].starts_with(&['*', '*']);
        self.at += 2 * usize::from(has_stars);
        Ok(if has_stars || self.take('^') {
            Formula::apply(Operator::Power, base, self.nested(Self::factor)?)
        } else {
            base
        })
    }

    fn atom(&mut self) -> Parsed {
        let first = self.peek().unwrap_or(' ');
        let start = self.at;
        if self.take('(') {
            let inner = self.nested(Self::sum)?;
            self.close(start, inner)
        } else if first.is_ascii_digit() || first == '.' {
            self.number(start)
        } else if first.is_alphabetic() || first == '_' {
            match self.take_while(|c| c.is_alphanumeric() || c == '_').to_lowercase().as_str() {
                "min" => self.call("min", Operator::Min),
                "max" => self.call("max", Operator::Max),
                word => self.name(word, start),
            }
        } else {
            self.fail(start, "a name or a number is missing")
        }
    }

    fn close(&mut self, opening: usize, inner: Formula) -> Parsed {
        match self.peek() {
            None => self.fail(opening, "this bracket is never closed"),
            Some(_) if self.take(')') => Ok(inner),
            Some(_) => self.unexpected(),
        }
    }

    fn number(&mut self, start: usize) -> Parsed {
        self.take_while(|c| c.is_ascii_digit() || c == '.');
        if let ['e' | 'E', '0'..='9', ..] | ['e' | 'E', '+' | '-', '0'..='9', ..] = self.text[self.at..] {
            self.at += 2;
            self.take_while(|c| c.is_ascii_digit());
        }
        let text = String::from_iter(&self.text[start..self.at]);
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Formula::Number(number)),
            _ => self.fail(start, format!("{text} is not a number, or is too large")),
        }
    }

    fn call(&mut self, name: &str, operator: Operator) -> Parsed {
        let usage = format!("{name} needs two or more values in brackets, as in {name}(a, b)");
        if !self.take('(') {
            return self.fail(self.at, usage);
        }
        let opening = self.at - 1;
        let mut formula = self.nested(Self::sum)?;
        if self.peek() == Some(')') {
            return self.fail(self.at, usage);
        }
        while self.take(',') {
            formula = Formula::apply(operator, formula, self.nested(Self::sum)?);
        }
        self.close(opening, formula)
    }

    fn name(&self, word: &str, start: usize) -> Parsed {
        if let Some(name) = self.names.iter().position(|&name| name == word) {
            return Ok(Formula::Name(name));
        }
        // Other planners write ff for hff, and blind for zero.
        let is_meant = |name: &str| {
            word.len() > 2 && name.starts_with(word)
                || name.strip_prefix('h') == Some(word)
                || (word, name) == ("blind", "zero")
        };
        let likeness = |name: &str| if is_meant(name) { 1.0 } else { strsim::jaro(word, name) };
        let likeliest = self.names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let advice = match likeliest.filter(|name| likeness(name) > 0.8) {
            _ if word == "g" => "g, the cost so far, belongs in a score".to_owned(),
            Some(name) => format!("did you mean {name}?"),
            None => format!("the names are {}", self.names.join(", ")),
        };
        self.fail(start, format!("there is no name {word}; {advice}"))
    }
}
