//! Numbers, the values of functions, and the metric.

use super::formula::Scope;
use super::syntax::Node;
use super::{Reader, TOTAL_COST};
use crate::plan::Diagnostic;
use crate::plan::lifted::Amount;
use crate::plan::units::MOST_COST;
use crate::words::{amount, grouped};

const MAX_DECIMALS: i32 = 6;

impl Reader {
    pub(super) fn number(&mut self, node: &Node<'_>) -> Result<f64, Diagnostic> {
        let wanted = "a number of 0 or more, such as 3 or 2.5";
        let word = node.word(wanted)?;
        let is_unsigned = word.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let number = word.parse().ok().filter(|own: &f64| is_unsigned && own.is_finite());
        let number = number.ok_or_else(|| node.is_not(wanted))?;
        // Programs write small costs as 1e-05.
        let (digits, exponent) = word.split_once('e').unwrap_or((word, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, digits)| digits.trim_end_matches('0').len());
        let decimals = decimals.saturating_add_signed(exponent.parse().map_or(isize::MAX, isize::saturating_neg));
        if decimals > MAX_DECIMALS as usize {
            return Err(node
                .place
                .says(format_args!("a cost may have up to {MAX_DECIMALS} digits after its point; round it")));
        }
        self.decimals = self.decimals.max(decimals as i32);
        Ok(number)
    }

    pub(super) fn read_value(&mut self, node: &Node<'_>) -> Result<(), Diagnostic> {
        let [function, value] = node.operands("(= (FUNCTION OBJECTS) NUMBER)")?;
        let atom = self.function(function, &Scope::default())?;
        let number = self.number(value)?;
        if number != 0.0 && matches!(function.as_form(), Some((TOTAL_COST, _))) {
            return Err(value.place.says("(total-cost) must start at 0"));
        }
        match self.task.values.insert(atom.ground(&[]).collect(), number) {
            Some(earlier) if earlier != number => {
                Err(node.place.says(format_args!("this already has the value {}", amount(earlier))))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn read_metric(&mut self, metric: Option<&Node<'_>>) -> Result<(), Diagnostic> {
        let Some(metric) = metric else {
            if let Some(place) = self.first_cost {
                self.note(place, "the problem has no (:metric minimize (total-cost)), so each action costs 1");
            }
            return Ok(());
        };
        let [direction, function] = metric.operands("(:metric minimize (total-cost))")?;
        if direction.as_word() != Some("minimize") || !matches!(function.as_form(), Some((TOTAL_COST, []))) {
            return Err(metric.place.says("the only metric that is supported is (:metric minimize (total-cost))"));
        } else if self.first_cost.is_none() {
            self.note(metric.place, "no action increases (total-cost), so every plan costs 0");
        }
        let scale = 10f64.powi(self.decimals);
        let mut greatest = vec![0.0f64; self.task.functions.len()];
        self.task
            .values
            .iter()
            .for_each(|(key, &value)| greatest[key[0] as usize] = value.max(greatest[key[0] as usize]));
        let most = |amount: &Amount| match amount {
            Amount::Number(number) => *number,
            Amount::Function(function) => greatest[function.symbol as usize],
        };
        for action in self.task.actions.values() {
            if action.costs.iter().map(most).sum::<f64>() * scale > MOST_COST.into() {
                let limit = grouped(MOST_COST / scale as u32);
                return Err(action
                    .precondition
                    .place
                    .says(format_args!("this action may cost over {limit}; scale the costs down, or round them")));
            }
        }
        self.task.cost_scale = Some(scale);
        Ok(())
    }
}
