use unicode_width::UnicodeWidthStr;

use super::rows::{cut, short, verdict};
use super::tree::{Fate, PATH_COLOUR, Twig};
use super::{Ending, Heading, Shape};
use crate::markup::{shortened, xml};

const TILE: f64 = 19.0;
/// A larger board is written as its name.
const MOST_TILES: usize = 100;
const MOST_CHARACTERS: usize = 28;
const MARGIN: f64 = 28.0;
const LINE: &str = "#8893a0";

fn board<'a>(twig: &Twig<'a>) -> Option<(usize, &'a [u16])> {
    match &twig.node.figure.shape {
        Shape::Board(width, tiles) if tiles.len() <= MOST_TILES => Some((*width, tiles)),
        _ => None,
    }
}

/// The width and height of a node's box.
fn size(twig: &Twig<'_>) -> [f64; 2] {
    let name = || [7.8 * shortened(&twig.node.figure.name, MOST_CHARACTERS).width() as f64, 17.0];
    let [width, height] =
        board(twig).map_or_else(name, |(width, tiles)| [width, tiles.len() / width].map(|count| count as f64 * TILE));
    [width.max(6.5 * twig.caption.len() as f64) + 18.0, height + 32.0]
}

/// Each node's centre. Subtrees are pushed as close as their outlines allow, and a parent stands midway over its children.
fn centres(twigs: &[Twig<'_>], sizes: &[[f64; 2]]) -> Vec<f64> {
    const GAP: f64 = 14.0;
    let mut children = vec![Vec::new(); twigs.len() + 1];
    twigs.iter().enumerate().for_each(|(at, twig)| children[twig.parent.unwrap_or(twigs.len())].push(at));
    // For each subtree, its left and right edge at each depth, from its root's centre.
    let (mut outlines, mut offsets) = (vec![Vec::<[f64; 2]>::new(); twigs.len()], vec![0.0; twigs.len()]);
    for parent in (0..twigs.len()).rev().chain([twigs.len()]) {
        let (mut joint, gap) = (Vec::<[f64; 2]>::new(), if parent == twigs.len() { 4.0 * GAP } else { GAP });
        for &child in &children[parent] {
            let outline = std::mem::take(&mut outlines[child]);
            offsets[child] =
                joint.iter().zip(&outline).map(|(left, right)| left[1] + gap - right[0]).fold(0.0, f64::max);
            for (depth, edges) in outline.into_iter().map(|edges| edges.map(|edge| edge + offsets[child])).enumerate() {
                if depth < joint.len() { joint[depth][1] = edges[1] } else { joint.push(edges) }
            }
        }
        let middle = children[parent].last().map_or(0.0, |&last| offsets[last] / 2.0);
        children[parent].iter().for_each(|&child| offsets[child] -= middle);
        if let Some(outline) = outlines.get_mut(parent) {
            let own = [-sizes[parent][0] / 2.0, sizes[parent][0] / 2.0];
            *outline =
                [own].into_iter().chain(joint.into_iter().map(|edges| edges.map(|edge| edge - middle))).collect();
        }
    }
    (0..twigs.len()).for_each(|at| offsets[at] += twigs[at].parent.map_or(0.0, |parent| offsets[parent]));
    offsets
}

fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, xml(content))
}

fn rectangle([x, y, width, height]: [f64; 4], fate: Fate, is_on_path: bool) -> String {
    let (stroke, weight) = if is_on_path { (PATH_COLOUR, 2.5) } else { (LINE, 1.0) };
    let dashes = if fate == Fate::Dropped { r#" stroke-dasharray="4 3""# } else { "" };
    format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="6" fill="{}" stroke="{stroke}" stroke-width="{weight}"{dashes}/>"#,
        fate.colour()
    )
}

/// A box whose top edge has its middle at the origin.
fn node(twig: &Twig<'_>, parent: Option<&Twig<'_>>, [width, height]: [f64; 2]) -> String {
    let mut parts = vec![rectangle([-width / 2.0, 0.0, width, height], twig.fate, twig.is_on_path)];
    match board(twig) {
        Some((columns, tiles)) => {
            for (cell, tile) in tiles.iter().enumerate().filter(|tile| *tile.1 != 0) {
                let (x, y) =
                    (((cell % columns) as f64 - columns as f64 / 2.0) * TILE, 8.0 + (cell / columns) as f64 * TILE);
                let fill =
                    if parent.and_then(board).is_some_and(|before| before.1[cell] == 0) { "#ffe08a" } else { "#fff" };
                parts.push(format!(r#"<rect x="{:.1}" y="{y}" width="18" height="18" rx="2" fill="{fill}" stroke="{LINE}" stroke-width=".6"/>"#, x + 0.5));
                parts.push(text(x + TILE / 2.0, y + 13.3, r#"font-size="12""#, &tile.to_string()));
            }
        }
        None => {
            parts.push(text(0.0, 20.0, r#"font-weight="600""#, &shortened(&twig.node.figure.name, MOST_CHARACTERS)))
        }
    }
    parts.push(text(0.0, height - 9.0, r#"font-size="11.5""#, &twig.caption));
    if let Fate::Expanded(step) = twig.fate {
        parts.push(format!(r##"<circle cx="{:.1}" r="10" fill="#1f5fa8"/>"##, 2.0 - width / 2.0));
        parts.push(text(
            2.0 - width / 2.0,
            3.8,
            &format!(r##"font-size="{}" fill="#fff""##, if step > 99 { 8 } else { 11 }),
            &step.to_string(),
        ));
    }
    let above = twig
        .bound
        .map(|bound| format!("bound {}", short(bound)))
        .or((twig.node.backward && parent.is_none()).then(|| "backward".to_owned()));
    parts.extend(above.map(|above| text(0.0, -14.0, r#"font-weight="600""#, &above)));
    parts.concat()
}

pub fn draw(heading: &Heading, twigs: &[Twig<'_>], ending: &Ending<'_>) -> String {
    let sizes = Vec::from_iter(twigs.iter().map(size));
    let centres = centres(twigs, &sizes);
    let edges = |side: f64| centres.iter().zip(&sizes).map(move |(centre, size)| centre + side * size[0] / 2.0);
    let (left, right) = (edges(-1.0).fold(0.0, f64::min), edges(1.0).fold(0.0, f64::max));
    let notes = Vec::from_iter([shortened(&heading.problem, 140), verdict(ending)].into_iter().chain(cut(ending)));
    let widest_note =
        notes.iter().map(|note| 7.0 * note.width() as f64).fold(10.5 * heading.method.width() as f64, f64::max);
    let (width, pitch) = (
        (right - left).max(widest_note).max(560.0) + 2.0 * MARGIN,
        sizes.iter().map(|size| size[1]).fold(0.0, f64::max) + 34.0,
    );
    let top = 92.0 + 19.0 * notes.len() as f64;
    let height = top + pitch * twigs.iter().map(|twig| twig.node.depth + 1).max().unwrap_or(0) as f64 + 36.0;
    let place = |at: usize| (centres[at] + (width - left - right) / 2.0, top + pitch * twigs[at].node.depth as f64);

    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" width="{width:.0}" height="{height:.0}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1c2430">"##
        ),
        format!(
            r##"<title>The search tree</title><rect width="100%" height="100%" fill="#fff"/>{}"##,
            text(MARGIN, 38.0, r#"font-size="19" font-weight="600""#, &heading.method)
        ),
    ];
    parts.extend(
        notes
            .iter()
            .zip(0..)
            .map(|(note, line)| text(MARGIN, 60.0 + 19.0 * f64::from(line), r##"fill="#566170""##, note)),
    );
    for (at, parent) in twigs.iter().enumerate().filter_map(|(at, twig)| Some((at, twig.parent?))) {
        let ((x, y), (from_x, from_y)) = (place(at), place(parent));
        let (stroke, weight) = if twigs[at].is_on_path { (PATH_COLOUR, 3.0) } else { (LINE, 1.0) };
        parts.push(format!(
            r#"<path d="M{from_x:.1} {:.1}L{x:.1} {y:.1}" stroke="{stroke}" stroke-width="{weight}"/>"#,
            from_y + sizes[parent][1]
        ));
    }
    for (at, twig) in twigs.iter().enumerate() {
        let ((x, y), parent) = (place(at), twig.parent.map(|parent| &twigs[parent]));
        parts.push(format!(
            r#"<g transform="translate({x:.1} {y:.1})" text-anchor="middle">{}</g>"#,
            node(twig, parent, sizes[at])
        ));
    }
    let legend = [
        (0.0, Fate::Expanded(0), "expanded, at this step"),
        (180.0, Fate::Waiting, "not expanded"),
        (305.0, Fate::Dropped, "cut off or replaced"),
        (465.0, Fate::Waiting, "the path"),
    ];
    for (x, fate, meaning) in legend {
        parts.push(
            rectangle([MARGIN + x, height - 36.0, 20.0, 16.0], fate, meaning == "the path")
                + &text(MARGIN + x + 27.0, height - 23.0, "", meaning),
        );
    }
    parts.join("\n") + "\n</svg>\n"
}
