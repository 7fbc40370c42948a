//! Version 1.4.0 of the search trace that the Posthoc viewer reads.

use std::io::{self, Write};

use hstar::search::EventKind;
use serde_json::{Value, json};

use super::rows::cut;
use super::{Ending, Entry, Heading, Shape, Sink, Step};

pub struct Posthoc<'a> {
    out: Box<dyn Write + 'a>,
    has_begun: bool,
}

impl<'a> Posthoc<'a> {
    pub fn new(out: Box<dyn Write + 'a>) -> Self {
        Self { out, has_begun: false }
    }

    fn event(&mut self, kind: &str, node: &Entry) -> io::Result<()> {
        let Some(id) = node.id else { return Ok(()) };
        if std::mem::replace(&mut self.has_begun, true) {
            self.out.write_all(b",\n")?;
        } else {
            writeln!(
                self.out,
                r#"{{"version":"1.4.0",{}"events":["#,
                view(&node.figure.shape).map(|view| format!(r#""views":{{"main":[{view}]}},"#)).unwrap_or_default()
            )?;
        }
        // Posthoc takes a parent of 0 for none, and compares f from parent to child.
        let (parent, f) = (node.parent.map(|parent| parent + 1), node.f.unwrap_or(node.g).clamp(f64::MIN, f64::MAX));
        let mut event = json!({"type": kind, "id": id + 1, "pId": parent, "g": node.g, "h": node.h.unwrap_or(0.0), "f": f, "state": node.figure.name});
        match node.figure.shape {
            Shape::Name => {}
            Shape::Board(_, ref tiles) => event["tiles"] = json!(tiles),
            Shape::Cell(x, y) => (event["x"], event["y"]) = (x.into(), y.into()),
            Shape::Point(x, y) => (event["x"], event["y"]) = (x.into(), y.into()),
        }
        write!(self.out, "{event}")
    }
}

fn view(shape: &Shape) -> Option<Value> {
    let fill =
        "${{ $.type == 'closing' ? '#8ec1f0' : $.type == 'expanding' || $.type == 'end' ? '#e84a1c' : '#9be09b' }}";
    Some(match shape {
        Shape::Name => return None,
        Shape::Cell(..) => {
            json!({"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1, "fill": fill})
        }
        Shape::Point(..) => json!({"$": "circle", "x": "${{ $.x }}", "y": "${{ $.y }}", "radius": 6, "fill": fill}),
        Shape::Board(width, tiles) => json!({
            "$": "rect", "$for": {"$let": "i", "$to": tiles.len()}, "$if": "${{ $.tiles[$.i] != 0 }}", "clear": true,
            "x": format!("${{{{ $.i % {width} }}}}"), "y": format!("${{{{ ($.i - $.i % {width}) / {width} }}}}"), "width": 0.94, "height": 0.94, "fill": fill,
            "label": "${{ '' + $.tiles[$.i] }}", "label-x": 0.25, "label-y": 0.65, "label-size": 0.5, "label-color": "#222222"
        }),
    })
}

impl Sink for Posthoc<'_> {
    fn step(&mut self, _: &Heading, step: &Step) -> io::Result<()> {
        step.expanded.iter().try_for_each(|node| self.event("expanding", node))?;
        for change in &step.events {
            match change.kind {
                EventKind::Generated if change.node.parent.is_none() => self.event("source", &change.node)?,
                EventKind::Generated => self.event("generating", &change.node)?,
                EventKind::Improved | EventKind::Reopened => self.event("updating", &change.node)?,
                _ => {}
            }
        }
        step.expanded.iter().try_for_each(|node| self.event("closing", node))?;
        step.events
            .iter()
            .filter(|change| change.kind == EventKind::Goal)
            .try_for_each(|goal| self.event("end", &goal.node))
    }

    fn end(&mut self, _: &Heading, ending: &Ending<'_>) -> io::Result<()> {
        let opening = if self.has_begun { "\n" } else { r#"{"version":"1.4.0","events":["# };
        writeln!(
            self.out,
            "{opening}]{}}}",
            cut(ending).map(|cut| format!(r#","note":{}"#, json!(cut))).unwrap_or_default()
        )?;
        self.out.flush()
    }
}
