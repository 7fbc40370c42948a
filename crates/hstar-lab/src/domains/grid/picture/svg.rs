use std::collections::BTreeMap;

use hstar::grid::Point;

use super::{Colour, FLOOR, GOAL, PATH, Picture, START, WALL, cells};
use crate::number::rounded;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Picture {
    /// The text of an SVG file. Its unit is the cell.
    pub fn svg(&self) -> String {
        if let Some(drawing) = self.of_hexagons() {
            return drawing.svg();
        }
        let width = self.grid.width();
        let height = self.grid.height();
        let zoom = self.zoom();
        let (line, radius) = self.pen();
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}" height="{}">"#,
                width * zoom,
                height * zoom
            ),
            format!("<title>A search on a grid. {}</title>", Self::LEGEND),
            format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(FLOOR)),
        ];
        parts.extend(self.runs().into_iter().map(|(colour, runs)| {
            format!(r#"<path shape-rendering="crispEdges" fill="{}" d="{runs}"/>"#, hex(colour))
        }));
        if zoom >= 8 {
            let rules = String::from_iter(
                (0..=width).map(|x| format!("M{x} 0V{height}")).chain((0..=height).map(|y| format!("M0 {y}H{width}"))),
            );
            parts
                .push(format!(r#"<path stroke="{}" stroke-opacity=".15" stroke-width=".02" d="{rules}"/>"#, hex(WALL)));
        }
        parts.push(r#"<g transform="translate(.5 .5)" font-family="sans-serif" font-size=".3">"#.to_owned());
        for cell in cells(&self.grid).take_while(|_| zoom >= 24 && self.grid.is_weighted()) {
            let label = |cost: f64| {
                format!(r#"<text x="{}" y="{}" dx="-.42" dy="-.2">{}</text>"#, cell.x, cell.y, rounded(cost, 3))
            };
            parts.extend(self.grid.cost(cell).filter(|&cost| cost != 1.0 && (0.01..1e4).contains(&cost)).map(label));
        }
        // The group is moved to the centres of the cells.
        let moved = |point: [f64; 2]| point.map(|part| part - 0.5);
        let written = |point: [f64; 2]| moved(point).map(|part| part.to_string()).join(",");
        for (colour, branches) in self.branches().into_iter().filter(|_| !self.tree.is_empty()) {
            let lines = String::from_iter(branches.map(|[from, to]| format!("M{} {}", written(from), written(to))));
            parts.push(format!(r#"<path stroke="{}" stroke-width="{:.3}" d="{lines}"/>"#, hex(colour), 0.4 * line));
        }
        if let Some(path) = &self.path {
            let points = Vec::from_iter(path.points().iter().map(|point| written(point.xy()))).join(" ");
            parts.push(format!(r#"<polyline fill="none" stroke="{}" stroke-width="{line:.3}" stroke-linejoin="round" points="{points}"/>"#, hex(PATH)));
        }
        let rim = format!(r#"stroke="{}" stroke-width="{:.3}" paint-order="stroke""#, hex(FLOOR), 0.4 * radius);
        for goal in &self.goals {
            let [x, y] = moved(goal.xy()).map(|part| part - 0.9 * radius);
            let side = 1.8 * radius;
            parts.push(format!(
                r#"<rect x="{x:.3}" y="{y:.3}" width="{side:.3}" height="{side:.3}" fill="{}" {rim}/>"#,
                hex(GOAL)
            ));
        }
        parts.extend(
            self.start
                .map(|start| moved(start.xy()))
                .map(|[x, y]| format!(r#"<circle cx="{x}" cy="{y}" r="{radius:.3}" fill="{}" {rim}/>"#, hex(START))),
        );
        parts.join("\n") + "\n</g>\n</svg>\n"
    }

    /// For each colour but the floor's, the outline of its runs of cells.
    fn runs(&self) -> BTreeMap<Colour, String> {
        let mut runs = BTreeMap::<Colour, String>::new();
        for y in 0..self.grid.height() {
            let row = Vec::from_iter((0..self.grid.width()).map(|x| self.colour(Point { x, y })));
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                *runs.entry(run[0]).or_default() += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                x += run.len();
            }
        }
        runs.remove(&FLOOR);
        runs
    }
}
