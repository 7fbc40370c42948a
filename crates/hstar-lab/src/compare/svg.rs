//! Charts as inline SVG. Colour is never the only sign: each series has its own marker or dashes.

use hstar::words::short;

use super::summary::count;
use super::{Axis, Chart, Series};
use crate::markup::xml;

const COLOURS: [&str; 10] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#4d4d4d", "#882255", "#999933", "#332288"];
const DASHES: [&str; 3] = ["none", "9 4", "2 3"];
const MARKERS: [&str; 4] =
    ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-5l4.5 8h-9z", "m0-5l5 5l-5 5l-5-5z"];
const CROSS: &str = "m-4-4l8 8m0-8l-8 8";
/// The left, top and right of the plot.
const PLOT: [f64; 3] = [84.0, 14.0, 880.0];

struct Scale {
    ticks: Vec<f64>,
    is_logarithmic: bool,
}

impl Scale {
    /// From 0, or from 1 if it is logarithmic, to a round number.
    fn new(axis: &Axis, most: f64) -> Self {
        let round = |power: i32| [1.0, 2.0, 5.0].map(|first| first * 10f64.powi(power));
        let all: Box<dyn Iterator<Item = f64>> = match (axis.is_logarithmic, most) {
            (true, 500.0..) => Box::new((0..).map(|power| 10f64.powi(power))),
            (true, 3.0..) => Box::new((0..).flat_map(round)),
            (is_logarithmic, _) => {
                let first = f64::from(u8::from(is_logarithmic));
                let span = Some(most - first).filter(|&span| span > 0.0).unwrap_or(0.1);
                let step =
                    (span.log10().floor() as i32 - 1..).flat_map(round).find(|step| span / step <= 8.0).unwrap_or(span);
                Box::new((0..).map(move |count| first + step * f64::from(count)))
            }
        };
        let mut ticks = Vec::new();
        all.take(400).any(|tick| {
            ticks.push(tick);
            tick >= most && ticks.len() > 1
        });
        Self { ticks, is_logarithmic: axis.is_logarithmic }
    }

    /// From 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let last = self.ticks[self.ticks.len() - 1];
        if self.is_logarithmic { value.max(1.0).ln() / last.ln() } else { value / last }.clamp(0.0, 1.0)
    }
}

pub fn svg(chart: &Chart, height: f64) -> String {
    let (across, up, all): (_, _, &[Series]) = (chart.across, chart.up, &chart.series);
    let values = |part: usize| {
        all.iter()
            .flat_map(|series| series.line.iter().chain(&series.points).chain(&series.crosses))
            .map(move |point| point[part])
    };
    // If all marks would stand in one column, it goes in the middle and the series stand side by side.
    let only_x = values(0)
        .reduce(f64::max)
        .filter(|&most| all.len() > 1 && !across.is_logarithmic && values(0).all(|x| x == most));
    let across = Axis { reach: only_x.map_or(across.reach, |x| 1.8 * x), ..across };
    let [x_scale, y_scale] = [(&across, 0), (&up, 1)].map(|(axis, part)| {
        Scale::new(axis, values(part).filter(|value| value.is_finite()).fold(axis.reach, f64::max))
    });
    let ([left, top, right], bottom) = (PLOT, height - 52.0);
    let (ticks_y, title_y, middle) = (bottom + 20.0, bottom + 45.0, f64::midpoint(top, bottom));
    let (x, y) =
        (|value| left + (right - left) * x_scale.share(value), |value| bottom - (bottom - top) * y_scale.share(value));
    let label = |tick: f64| if tick >= 100.0 { count(tick) } else { short(tick) };
    let mut parts = vec![format!(
        r#"<svg viewBox="0 0 910 {height}" role="img" aria-label="{} against {}">"#,
        up.title, across.title
    )];
    for &tick in &x_scale.ticks {
        parts.push(format!(r#"<path class="rule" d="M{0:.1} {top}V{bottom}"/><text x="{0:.1}" y="{ticks_y}" text-anchor="middle">{1}</text>"#, x(tick), label(tick)));
    }
    for &tick in &y_scale.ticks {
        parts.push(format!(r#"<path class="rule" d="M{left} {0:.1}H{right}"/><text x="78" y="{0:.1}" dy="4" text-anchor="end">{1}</text>"#, y(tick), label(tick)));
    }
    parts.push(format!(r#"<text class="axis" x="482" y="{title_y}">{}</text><text class="axis" transform="translate(13 {middle}) rotate(-90)">{}</text>"#, across.title, up.title));
    let mut legend = Vec::new();
    for (series, at) in all.iter().zip(0u32..) {
        let shift = only_x
            .map_or(0.0, |_| (f64::from(at) - (all.len() - 1) as f64 / 2.0) * (200.0 / all.len() as f64).min(22.0));
        let (colour, dashes, marker) = (
            COLOURS[series.look % 10],
            DASHES[if all.len() > 1 { series.look % 3 } else { 0 }],
            MARKERS[series.look % 4],
        );
        let place = |point: &[f64; 2]| format!("{:.1} {:.1}", x(point[0]) + shift, y(point[1]));
        let marks = |points: &[[f64; 2]], shape: &str| {
            String::from_iter(points.iter().map(|point| format!("M{}{shape}", place(point))))
        };
        let stroke = format!(
            r#"fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round" stroke-dasharray="{dashes}""#
        );
        let opacity =
            (6.0 / (series.points.len() as f64).sqrt()).clamp(0.12, if series.points.len() > 1 { 0.4 } else { 1.0 });
        parts.push(format!(
            r#"<g><title>{}</title><path fill="{colour}" opacity="{opacity:.2}" d="{}"/>"#,
            xml(&series.name),
            marks(&series.points, marker)
        ));
        parts.push(format!(r#"<path stroke="{colour}" stroke-width="1.5" d="{}"/>"#, marks(&series.crosses, CROSS)));
        parts.push(format!(
            r#"<polyline {stroke} points="{}"/></g>"#,
            Vec::from_iter(series.line.iter().map(place)).join(" ")
        ));
        legend.push(format!(r#"<li><svg viewBox="0 0 40 12"><path {stroke} d="M0 6h40"/><path fill="{colour}" d="M20 6{marker}"/></svg>{}</li>"#, xml(&series.name)));
    }
    format!("{}</svg>\n<ul class=\"legend\">{}</ul>", parts.join("\n"), legend.concat())
}
