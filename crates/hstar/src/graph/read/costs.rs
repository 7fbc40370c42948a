//! Which of the edges' attributes is the cost, and what each edge costs in each direction.

use super::attributes::Column;
use super::columns::{Role, without_direction, words};
use super::draft::Draft;
use crate::graph::Surface;
use crate::message::{Message, Notes};
use crate::text::ReadError;
use crate::text::number::refusal;
use crate::words::{likeliest, listed, quoted};

/// osm2po closes a direction with this cost.
const PROHIBITIVE: f64 = 1e6;

/// The cost of each edge as it is written, and of its way back if the file gives that. A closed way costs infinity.
pub struct Costs {
    pub column: Option<String>,
    pub forward: Vec<f64>,
    pub backward: Option<Vec<f64>>,
}

impl Costs {
    /// `wanted` is the column that the user has named.
    pub fn of(draft: &Draft, wanted: Option<&str>, notes: &mut Notes) -> Result<Self, ReadError> {
        let chosen = match wanted {
            Some(wanted) => named_column(draft, wanted.trim())?,
            None => likeliest_column(draft, notes)?,
        };
        chosen.into_iter().for_each(Column::mark_used);
        let reverse = reverse_column(draft, chosen);
        let mut costs = match (chosen, reverse) {
            (Some(chosen), Some(reverse)) => Self {
                column: None,
                forward: one_direction(draft, chosen)?,
                backward: Some(one_direction(draft, reverse)?),
            },
            (Some(column), None) => Self::alike_both_ways(draft, every_cost(draft, column, notes)?, chosen, notes)?,
            (None, _) => Self::alike_both_ways(draft, vec![1.0; draft.edge_count()], None, notes)?,
        };
        if wanted.is_some() {
            // Once the user has chosen among them, the other costs are no news.
            draft.edges_have.with_role(Role::Cost).for_each(Column::mark_used);
        }
        if costs.backward.is_some() {
            draft.edges_have.with_role(Role::ReverseCost).for_each(Column::mark_used);
        }
        costs.column = chosen.map(|column| column.name.clone());
        Ok(costs)
    }

    /// For a map of lines. A property is the cost of its whole line. Unless each line has one that is named as a cost,
    /// edges cost their lengths.
    pub fn of_lines(draft: &Draft, wanted: Option<&str>, notes: &mut Notes) -> Result<Self, ReadError> {
        const LENGTH: &str = "length";
        let is_stated = |column: &Column| column.is_complete(draft.edge_count()) && !column.is_all_zero();
        let mut named = draft.edges_have.with_role(Role::Cost);
        let is_measured = match wanted {
            Some(LENGTH) => !named.any(|column| column.name.eq_ignore_ascii_case(LENGTH) && is_stated(column)),
            Some(_) => false,
            None => !named.any(is_stated),
        };
        if is_measured {
            let is_globe = matches!(draft.places, Some((Surface::Globe, _)));
            let column = Some(if is_globe { "length in metres" } else { LENGTH }.to_owned());
            return Ok(Self { column, ..Self::alike_both_ways(draft, draft.lengths.clone(), None, notes)? });
        }
        let mut costs = Self::of(draft, wanted, notes)?;
        for side in [&mut costs.forward].into_iter().chain(&mut costs.backward).filter(|_| costs.column.is_some()) {
            side.iter_mut()
                .zip(&draft.shares)
                .filter(|(cost, _)| cost.is_finite())
                .for_each(|(cost, share)| *cost *= share);
        }
        Ok(costs)
    }

    /// A length is the same both ways, but a cost and its reverse beside it still tell which ways are open.
    fn alike_both_ways(
        draft: &Draft,
        mut forward: Vec<f64>,
        chosen: Option<&Column>,
        notes: &mut Notes,
    ) -> Result<Self, ReadError> {
        let is_reverse_chosen = chosen.is_some_and(|column| column.role == Role::ReverseCost);
        let tells_ways = |column: &&Column| {
            without_direction(&column.name) == "cost" || partner(draft, column, Role::Cost).is_some()
        };
        let reverse = draft.edges_have.with_role(Role::ReverseCost).next().filter(tells_ways);
        let Some(reverse) = reverse.filter(|_| !is_reverse_chosen) else {
            return Ok(Self { column: None, forward, backward: None });
        };
        let where_open = |column: &Column| -> Result<Vec<f64>, ReadError> {
            let cost = |(own, cost): (f64, &f64)| if own < PROHIBITIVE { *cost } else { f64::INFINITY };
            Ok(one_direction(draft, column)?.into_iter().zip(&forward).map(cost).collect())
        };
        let backward = where_open(reverse)?;
        reverse.mark_used();
        if let Some(partner) = partner(draft, reverse, Role::Cost) {
            forward = where_open(partner)?;
        }
        notes.push(format!("{} only tells which edges run both ways", quoted(&reverse.name)));
        Ok(Self { column: None, forward, backward: Some(backward) })
    }
}

/// The column with this `role` that measures the same as `column`, in the other direction.
fn partner<'a>(draft: &'a Draft, column: &Column, role: Role) -> Option<&'a Column> {
    let measure = without_direction(&column.name);
    draft.edges_have.with_role(role).find(|other| without_direction(&other.name) == measure)
}

fn reverse_column<'a>(draft: &'a Draft, chosen: Option<&Column>) -> Option<&'a Column> {
    let chosen = chosen.filter(|column| column.role != Role::ReverseCost)?;
    let is_only_cost = draft.edges_have.with_role(Role::Cost).all(|column| column.name == chosen.name);
    let is_plain = |column: &&Column| is_only_cost && without_direction(&column.name) == "cost";
    partner(draft, chosen, Role::ReverseCost).or_else(|| draft.edges_have.with_role(Role::ReverseCost).find(is_plain))
}

fn named_column<'a>(draft: &'a Draft, wanted: &str) -> Result<Option<&'a Column>, ReadError> {
    let columns = draft.edges_have.filled();
    let spellings: [&dyn Fn(&str) -> String; 4] = [
        &str::to_owned,
        &str::to_lowercase,
        &|name| name.strip_prefix("column ").unwrap_or(name).to_owned(),
        &|name| words(name).concat(),
    ];
    for spelling in spellings {
        let wanted = spelling(wanted);
        match Vec::from_iter(columns.clone().filter(|column| spelling(&column.name) == wanted))[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            ref several => return Err(ambiguous(several)),
        }
    }
    let numeric =
        Vec::from_iter(columns.clone().filter(|column| column.is_numeric() && column.role != Role::Identifier));
    let advice = match likeliest(wanted, columns.map(|column| column.name.as_str())) {
        _ if wanted == "none" => return Ok(None),
        Some(name) => format!("did you mean {}?", quoted(name)),
        None if numeric.is_empty() => "the edges have no numbers".to_owned(),
        None => format!("those with numbers are {}", listed(numeric.iter().map(|column| &column.name))),
    };
    Err(ReadError::whole(format_args!("there is no cost column {}; {advice}", quoted(wanted))))
}

fn ambiguous(columns: &[&Column]) -> ReadError {
    let names = listed(columns.iter().map(|column| &column.name));
    Message::new(format!("the cost could be any of {names}")).suggest("cost", "choose one with {}").refusal()
}

fn likeliest_column<'a>(draft: &'a Draft, notes: &mut Notes) -> Result<Option<&'a Column>, ReadError> {
    let count = draft.edge_count();
    let all = |test: &dyn Fn(&Column) -> bool| Vec::from_iter(draft.edges_have.filled().filter(|column| test(column)));
    // In a drawing, `weight` and `len` steer the layout, unless they are all that there is to go by.
    let outweighs_labels = |column: &Column| {
        let is_for_layout = column.name == "len" || !column.is_complete(count) || column.is_constant();
        !(draft.is_drawing && is_for_layout)
    };
    let has_named_cost = draft.edges_have.with_role(Role::Cost).any(outweighs_labels);
    let is_unnamed = |column: &Column| column.name.starts_with("column ");
    let could_be_cost = |column: &Column| {
        [Role::Label, Role::Other, Role::Estimate].contains(&column.role)
            && column.is_numeric()
            && (!column.is_flag() || column.role == Role::Label || is_unnamed(column))
    };
    let by_merit = [
        all(&|column| column.role == Role::Cost && column.name.eq_ignore_ascii_case("cost") && !column.is_all_zero()),
        all(&|column| draft.is_drawing && !has_named_cost && column.role == Role::Label && column.is_complete(count)),
        // Templates leave a column that nobody has filled in at 0.
        all(&|column| column.role == Role::Cost && !column.is_all_zero()),
        all(&|column| column.role == Role::Cost),
        all(&could_be_cost),
        // Coordinates come in pairs, so a lone `lat` is something else, such as a latency.
        Some(all(&|column| column.role.is_of_place() && column.is_numeric()))
            .filter(|lone| lone.len() == 1)
            .unwrap_or_default(),
    ];
    let Some(best) = by_merit.iter().find(|columns| !columns.is_empty()) else { return Ok(None) };
    let first = best[0];
    if !best[1..].iter().all(|column| column.has_numbers_of(first)) {
        return Err(ambiguous(best));
    }
    draft.edges_have.filled().filter(|column| column.has_numbers_of(first)).for_each(Column::mark_used);
    if ![Role::Cost, Role::Label].contains(&first.role) && !is_unnamed(first) {
        let name = quoted(&first.name);
        notes
            .push(or_count_edges(Message::new(format!("{name} is taken as the cost, since no other column could be"))));
    }
    Ok(Some(first))
}

fn or_count_edges(message: Message) -> Message {
    message.suggest_values("cost", ["none"], "{} would count edges")
}

fn numbers(draft: &Draft, column: &Column) -> Result<Vec<Option<f64>>, ReadError> {
    let Some((edge, text)) = &column.first_text else { return Ok(column.numbers(draft.edge_count())) };
    let value = if column.differs_in_unit(text) {
        format!("{}, whose unit is not that of the others", quoted(text))
    } else {
        refusal(text)
    };
    let what = format!("under {} the value {value}", quoted(&column.name));
    Err(or_count_edges(draft.fault(*edge as usize, &what)).refusal())
}

/// One of a cost and its reverse. As in pgRouting, a negative one closes that way, and so does none.
fn one_direction(draft: &Draft, column: &Column) -> Result<Vec<f64>, ReadError> {
    let cost = |number: Option<f64>| number.filter(|&cost| cost >= 0.0).unwrap_or(f64::INFINITY);
    Ok(numbers(draft, column)?.into_iter().map(cost).collect())
}

fn every_cost(draft: &Draft, column: &Column, notes: &mut Notes) -> Result<Vec<f64>, ReadError> {
    let costs = numbers(draft, column)?;
    if let Some(edge) = costs.iter().position(Option::is_none) {
        if !(draft.weight_defaults_to_one && column.name.eq_ignore_ascii_case("weight")) {
            let advice =
                if edge == 0 && draft.places.is_none() { "; if this line is a title, begin it with #" } else { "" };
            return Err(draft.fault(edge, &format!("nothing under {}{advice}", quoted(&column.name))).refusal());
        }
        let missing = costs.iter().filter(|cost| cost.is_none()).count();
        notes.push(format!("edges with no weight cost 1; it has {missing}"));
    }
    if let closed @ 1.. = costs.iter().filter(|&&cost| cost == Some(f64::INFINITY)).count() {
        notes.push(format!("edges of infinite cost are closed; it has {closed}"));
    }
    Ok(costs.into_iter().map(|cost| cost.unwrap_or(1.0)).collect())
}
