//! Whether a straight line is free, by integer tests alone, and what it costs.

use super::PlanePoint;
use super::quadrant::{Meeting, Quadrant};
use crate::grid::bits::Bits;
use crate::grid::{Grid, Point};

impl Grid {
    /// Whether the straight line between two points enters no wall. A cell stands for its centre.
    ///
    /// The line may touch walls, but not slip between two that meet at a corner. An end on such a corner belongs to the
    /// cell whose top left corner it is. All that is off the map is wall, and the cells are taken as squares.
    ///
    /// ```
    /// use hstar::grid::{Grid, PlanePoint};
    ///
    /// let grid = Grid::from_walls(3, 3, |cell| (cell.x, cell.y) == (1, 1))?;
    /// assert!(!grid.has_line_of_sight((0, 0), (2, 1)));
    /// assert!(grid.has_line_of_sight(PlanePoint::corner((0, 1)), PlanePoint::corner((3, 1))));
    /// # Ok::<(), hstar::grid::Error>(())
    /// ```
    pub fn has_line_of_sight(&self, from: impl Into<PlanePoint>, to: impl Into<PlanePoint>) -> bool {
        let [from, to] = [from.into(), to.into()];
        let may_leave = |end: PlanePoint, other: PlanePoint| {
            if end.is_centre() {
                self.is_free(end.cell())
            } else if end.x > 2 * self.width() || end.y > 2 * self.height() {
                false
            } else if Meeting::at(self, end).is_pinched() {
                self.is_free(end.cell()) && other.x >= end.x && other.y >= end.y
            } else {
                !Meeting::at(self, end).is_buried()
            }
        };
        may_leave(from, to) && may_leave(to, from) && self.is_clear(from, to)
    }

    /// The same, but it does not look at the ends themselves.
    #[inline]
    pub(super) fn is_clear(&self, from: PlanePoint, to: PlanePoint) -> bool {
        match Quadrant::toward(self, from, to) {
            (_, 0, _) => true,
            (view, along, 0) if view.inset == 0 => is_seam_clear(&view, along / 2),
            (view, along, across) => are_cells_clear(&view, along, across),
        }
    }

    /// What a clear line costs. Between two cells, it has the cost of the cheaper.
    pub(super) fn price_of_line(&self, from: PlanePoint, to: PlanePoint) -> f64 {
        if !self.is_weighted() || from == to {
            return from.distance(to) * self.least_cost();
        }
        let (view, along, across) = Quadrant::toward(self, from, to);
        let cost = |column: i64, line: i64| {
            let [x, y] = view.place(view.start_of(column) + 1, view.start_of(line) + 1).map(|halves| halves >> 1);
            self.cost(Point::new(x as u32, y as u32)).unwrap_or(f64::INFINITY)
        };
        if across == 0 && view.inset == 0 {
            return (0..along / 2).fold(0.0, |sum, column| sum + cost(column, 0).min(cost(column, -1)));
        }
        // The share of the way is counted in whole parts.
        let whole = along * across.max(1);
        let [mut column, mut line, mut done] = [0; 3];
        let mut sum = 0.0;
        while done < whole {
            let next_column = view.start_of(column + 1) * across.max(1);
            let next_line = if across == 0 { whole } else { view.start_of(line + 1) * along };
            let next = next_column.min(next_line).min(whole);
            sum += (next - done) as f64 * cost(column, line);
            column += i64::from(next == next_column);
            line += i64::from(next == next_line);
            done = next;
        }
        sum / whole as f64 * from.distance(to)
    }
}

/// The lowest `count` bits, or as many as a word has.
#[inline(always)]
fn lowest(count: i64) -> u64 {
    (1 << count.min(Bits::WORD as i64)) - 1
}

/// For the line between two lines of cells.
fn is_seam_clear(view: &Quadrant<'_>, cells: i64) -> bool {
    // The words overlap, so that no two neighbours are missed.
    (0..cells).step_by(Bits::WORD - 1).all(|column| {
        let [one, other] = [0, -1].map(|line| view.walls(column, line) & lowest(cells - column));
        one & (other | other << 1 | other >> 1) == 0
    })
}

#[inline(always)]
fn are_cells_clear(view: &Quadrant<'_>, along: i64, across: i64) -> bool {
    let is_free = |line: i64, first: i64, end: i64| {
        (first..end).step_by(Bits::WORD).all(|column| view.walls(column, line) & lowest(end - column) == 0)
    };
    let cells_up_to = |length: i64| (length + view.inset + 1) / 2;
    let last_line = cells_up_to(across).max(1) - 1;
    let mut first = 0;
    if last_line > 0 {
        // It leaves a line of cells in this column, and this many parts into it.
        let parts = 2 * across;
        let leaves = view.start_of(1) * along + view.inset * across;
        let mut column = leaves / parts;
        let mut rest = leaves % parts;
        let columns_per_line = along / across;
        let rest_per_line = 2 * (along % across);
        for line in 0..last_line {
            let slips = rest == 0 && view.is_wall(column, line) && view.is_wall(column - 1, line + 1);
            if slips || !is_free(line, first, column + i64::from(rest > 0)) {
                return false;
            }
            first = column;
            rest += rest_per_line;
            column += columns_per_line + i64::from(rest >= parts);
            rest -= if rest >= parts { parts } else { 0 };
        }
    }
    is_free(last_line, first, cells_up_to(along))
}
