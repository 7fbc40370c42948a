//! The corners that a point sees and that a path from it could turn at: those at which a wall begins to cast a shadow.
//!
//! Cones of sight are carried outward a line of cells at a time, and cut by its walls. A ray ends at the first corner
//! that it grazes, so the cones are open and never have no width.

use super::PlanePoint;
use super::quadrant::{Meeting, Quadrant};
use crate::grid::bits::Bits;
use crate::grid::{Direction, Grid};

const WORD: i64 = Bits::WORD as i64;

/// A direction within a quadrant, as a fraction. It rises toward the direction of the lines.
#[derive(Clone, Copy)]
pub struct Slope {
    pub along: i64,
    pub across: i64,
}

impl Slope {
    pub const ACROSS: Self = Self { along: 0, across: 1 };
    pub const ALONG: Self = Self { along: 1, across: 0 };

    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        self.along * other.across < other.along * self.across
    }

    /// One so little lower that no corner of any map lies between the two. The products still fit.
    #[inline(always)]
    fn just_below(self) -> Self {
        Self { along: ((self.along << 30) - 1).max(0), across: self.across << 30 }
    }
}

/// All directions strictly between two are free as far as a line.
#[derive(Clone, Copy)]
pub struct Cone {
    line: i64,
    low: Slope,
    high: Slope,
}

/// Told what a scan finds.
pub trait Finder {
    /// A corner that the ray grazes.
    fn corner(&mut self, corner: PlanePoint);

    /// The scan depends on no cell beyond the columns and the lines that it has told of, and one more of each.
    fn ends_at(&mut self, _view: &Quadrant<'_>, _column: i64, _line: i64) {}
}

impl<F: FnMut(PlanePoint)> Finder for F {
    #[inline(always)]
    fn corner(&mut self, corner: PlanePoint) {
        self(corner);
    }
}

/// Room for the cones that wait.
#[derive(Default)]
pub struct Scan(Vec<Cone>);

impl Scan {
    /// In all directions from the end of a path.
    pub fn around(&mut self, grid: &Grid, end: PlanePoint, finder: &mut impl Finder) {
        use Direction::{Down, Left, Right, Up};
        let is_pinched = !end.is_centre() && Meeting::at(grid, end).is_pinched();
        for (along, across) in [(Right, Down), (Left, Down), (Left, Up), (Right, Up)] {
            self.sweep(&Quadrant::new(grid, end, along, across), [Slope::ACROSS, Slope::ALONG], finder);
            if is_pinched {
                break;
            }
        }
        let seams = [(Right, Down), (Down, Right), (Left, Up), (Up, Left)];
        for (along, across) in seams.into_iter().take(if end.is_centre() { 0 } else { 4 >> usize::from(is_pinched) }) {
            follow_seam(&Quadrant::new(grid, end, along, across), finder);
        }
    }

    /// From a convex corner, for a path that came by `bend`: straight on, or round toward the wall.
    #[inline(always)]
    pub fn onward(&mut self, grid: &Grid, corner: PlanePoint, bend: Bend, finder: &mut impl Finder) {
        self.within(grid, corner, bend.side, [bend.heading.just_below(), Slope::ALONG], finder);
    }

    /// From a convex corner, on one side of its wall, strictly between two directions; and along either if it is an axis.
    #[inline(always)]
    pub fn within(
        &mut self,
        grid: &Grid,
        corner: PlanePoint,
        side: usize,
        [low, high]: [Slope; 2],
        finder: &mut impl Finder,
    ) {
        let [along, across] = Meeting::at(grid, corner).axes(side);
        let view = Quadrant::new(grid, corner, along, across);
        if high.across == 0 {
            follow_seam(&view, finder);
        }
        if low.is_below(high) {
            self.sweep(&view, [low, high], finder);
        }
        if low.along == 0 {
            follow_seam(&Quadrant::new(grid, corner, across, along), finder);
        }
    }

    /// All directions strictly between two.
    #[inline]
    fn sweep(&mut self, view: &Quadrant<'_>, [low, high]: [Slope; 2], finder: &mut impl Finder) {
        self.0.push(Cone { line: 0, low, high });
        'cones: while let Some(Cone { mut line, mut low, high }) = self.0.pop() {
            loop {
                let near = view.start_of(line).max(0);
                let far = view.start_of(line + 1);
                let mut column = (((low.along * near) as u64 / low.across as u64) as i64 + view.inset) >> 1;
                loop {
                    let free = i64::from(view.walls(column, line).trailing_zeros()).min(WORD);
                    column += free;
                    let shadow = Slope { along: view.start_of(column), across: far };
                    if !shadow.is_below(high) {
                        break;
                    } else if free == WORD {
                        continue;
                    }
                    if low.is_below(shadow) {
                        if view.walls(column - 1, line + 1) & 3 == 0 {
                            finder.corner(view.corner(column, line + 1));
                        }
                        self.0.push(Cone { line: line + 1, low, high: shadow });
                    }
                    let light = loop {
                        let walls = i64::from(view.walls(column, line).trailing_ones());
                        column += walls;
                        let light = Slope { along: view.start_of(column), across: near };
                        if !light.is_below(high) {
                            finder.ends_at(view, column, line);
                            continue 'cones;
                        } else if walls < WORD {
                            break light;
                        }
                    };
                    if low.is_below(light) {
                        finder.corner(view.corner(column, line));
                        low = light;
                    }
                }
                line += 1;
            }
        }
    }
}

/// Goes along the line between two lines of cells, until the walls beside it change.
#[inline(always)]
fn follow_seam(view: &Quadrant<'_>, finder: &mut impl Finder) {
    let beside = [0, -1].map(|line| view.is_wall(0, line));
    if beside == [true; 2] {
        return;
    }
    let changes = |column: i64, line: i64, is_wall: bool| view.walls(column, line) ^ u64::from(is_wall).wrapping_neg();
    let mut column = 0;
    loop {
        let same = i64::from((changes(column, 0, beside[0]) | changes(column, -1, beside[1])).trailing_zeros());
        column += same.min(WORD);
        if same < WORD {
            break;
        }
    }
    finder.ends_at(view, column, 0);
    let after = [0, -1].map(|line| view.is_wall(column, line));
    if beside.into_iter().chain(after).filter(|&is_wall| is_wall).count() == 1 {
        finder.corner(view.corner(column, 0));
    }
}

/// How a path meets a convex corner. It must go on between its heading and one side of the wall, or it would be slack.
#[derive(Clone, Copy)]
pub struct Bend {
    /// 0 for the horizontal side, and 1 for the vertical one.
    pub side: usize,
    /// Along that side, and away from the wall.
    pub heading: Slope,
}

impl Bend {
    /// Between them, these two allow every way on.
    pub const WIDEST: [Self; 2] = [Self { side: 0, heading: Slope::ACROSS }, Self { side: 1, heading: Slope::ACROSS }];

    /// The line from `before` must graze `corner`.
    #[inline(always)]
    pub fn new(grid: &Grid, before: PlanePoint, corner: PlanePoint) -> Self {
        let (dx, dy) = before.offset_to(corner);
        let [horizontal, vertical] = Meeting::at(grid, corner).faces();
        let is_horizontal = dx * i64::from(horizontal.offset().0) > dy * i64::from(vertical.offset().1);
        Self::on_side(usize::from(!is_horizontal), (dx, dy))
    }

    #[inline(always)]
    pub fn on_side(side: usize, (dx, dy): (i64, i64)) -> Self {
        let (along, across) = if side == 0 { (dx, dy) } else { (dy, dx) };
        Self { side, heading: Slope { along: along.abs(), across: across.abs() } }
    }
}
