//! A small map as a sheet has it, with the numbers of its rows and columns.

use hstar::grid::{Grid, Movement, Point, Query};
use hstar::words::short;

use super::Route;
use super::mosaic::{extent, outline};
use crate::render::drawing::{Drawing, FAINT_INK, Font, LINE, PALE_BLUE, PALE_GREEN, PAPER, PATH, Pen, YELLOW};
use crate::request::Fault;

const MOST_SIDE: u32 = 64;
const CELL: f64 = 36.0;

pub fn draw(grid: &Grid, query: Option<&Query>, path: Option<&Route>) -> Result<Drawing, Fault> {
    let (width, height) = (grid.width(), grid.height());
    if width.max(height) > MOST_SIDE {
        let cause = format!("a figure takes maps of up to {MOST_SIDE}x{MOST_SIDE}, and this is {width}x{height}");
        return Err(Fault::new(cause).suggest("picture", "solve {} draws any"));
    }
    let movement = grid.movement();
    let is_hex = matches!(movement, Movement::Hex(_));
    let middle = |at: f64| (at + 1.3) * CELL;
    let centre = |cell: Point| movement.centre(cell).map(middle);
    let mut drawing = Drawing::new("The map", extent(grid).map(|last| middle(last + 1.0)));
    let axis = Font::new(12.0).coloured(FAINT_INK);
    (0..width).for_each(|x| drawing.text([centre(Point::new(x, 0))[0], 0.45 * CELL], axis, x.to_string()));
    (0..height).for_each(|y| drawing.text([0.45 * CELL, centre(Point::new(0, y))[1]], axis, y.to_string()));
    let cells = || (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
    let letter = |cell: Point| match query? {
        query if query.start() == cell => Some(("S", PALE_BLUE)),
        query => query.goals().contains(&cell).then_some(("G", PALE_GREEN)),
    };
    for cell in cells() {
        let ground = grid.cost(cell).map_or(FAINT_INK, |cost| if cost == 1.0 { PAPER } else { YELLOW });
        let fill = letter(cell).filter(|_| grid.is_free(cell)).map_or(ground, |(_, fill)| fill);
        if is_hex {
            drawing.polygons(vec![outline(movement, centre(cell), CELL)], fill);
            drawing.ring(outline(movement, centre(cell), CELL), Pen::new(LINE, 1.0));
        } else {
            drawing.rectangle(centre(cell), [CELL; 2], 0.0, fill, Some(Pen::new(LINE, 1.0)));
        }
    }
    // Among hexagons, a straight line of rows or columns zigzags.
    let turns = match path {
        Some(Route::Steps(path)) if is_hex => path.cells().map(centre).collect(),
        _ => {
            Vec::from_iter(path.into_iter().flat_map(Route::points).map(|point| point.xy().map(|at| middle(at - 0.5))))
        }
    };
    turns.windows(2).for_each(|line| drawing.line(line[0], line[1], Pen::new(PATH, 3.0)));
    for cell in cells() {
        let [x, y] = centre(cell);
        if let Some((letter, fill)) = letter(cell) {
            drawing.rectangle([x, y], [20.0; 2], 10.0, fill, None);
            drawing.text([x, y], Font::new(17.0).bold(), letter);
        }
        if let Some(cost) = grid.cost(cell).filter(|&cost| cost != 1.0).map(short) {
            let font = Font::new((54.0 / cost.len() as f64).min(12.0)).flush_left();
            let inset = if is_hex { 4.0 } else { 0.0 };
            drawing.text([x - CELL / 2.0 + 3.0 + inset, y - CELL / 2.0 + 9.0 + inset], font, cost);
        }
    }
    Ok(drawing)
}
