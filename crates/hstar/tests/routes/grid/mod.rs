mod any_angle;
mod changing;
mod fields;
mod legends;
mod published;
mod rasters;
mod reading;
mod textbook;
mod tuned;

use std::f64::consts::SQRT_2;

use hstar::grid::{Corners, Grid, HexLayout, Movement, Path, Point, StepCost};

const RULES: [Movement; 4] =
    [Movement::Four, Movement::Eight(Corners::Never), Movement::Eight(Corners::One), Movement::Eight(Corners::Always)];

/// By where their middles lie, in half cells along a line of hexagons. The cells are in neighbouring lines.
fn hexagons_touch(layout: HexLayout, a: Point, b: Point) -> bool {
    let along = |Point { x, y }| match layout {
        HexLayout::OddRows => 2 * x + y % 2,
        HexLayout::EvenRows => 2 * x + (y + 1) % 2,
        HexLayout::OddColumns => 2 * y + x % 2,
        HexLayout::EvenColumns => 2 * y + (x + 1) % 2,
        _axial => 2 * x + y,
    };
    along(a).abs_diff(along(b)) == 1
}

/// A grid with nothing clever in it.
#[derive(Clone, Debug)]
struct Model {
    width: u32,
    costs: Vec<f64>,
    movement: Movement,
    step_cost: StepCost,
}

impl Model {
    fn new(width: u32, costs: Vec<f64>, movement: Movement) -> Self {
        Self { width, costs, movement, step_cost: StepCost::Enter }
    }

    fn of(grid: &Grid) -> Self {
        let cost = |at| grid.cost((at % grid.width(), at / grid.width())).unwrap_or(f64::INFINITY);
        Self {
            width: grid.width(),
            costs: (0..grid.width() * grid.height()).map(cost).collect(),
            movement: grid.movement(),
            step_cost: grid.step_cost(),
        }
    }

    fn grid(&self) -> Grid {
        let grid = Grid::from_costs_with_zeros(self.width, self.costs.len() as u32 / self.width, |cell| {
            self.costs[self.index(cell)]
        });
        grid.unwrap().with_movement(self.movement).with_step_cost(self.step_cost)
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    fn point(&self, index: usize) -> Point {
        Point::new(index as u32 % self.width, index as u32 / self.width)
    }

    fn steps(&self, from: usize) -> Vec<(usize, f64)> {
        let own = self.costs[from];
        let is_mean = self.step_cost == StepCost::Mean && own.is_finite();
        let from = self.point(from);
        let at = |dx, dy| {
            Some(Point::new(from.x.checked_add_signed(dx).filter(|&x| x < self.width)?, from.y.checked_add_signed(dy)?))
        };
        let free = |dx, dy| {
            at(dx, dy)
                .map(|cell| self.index(cell))
                .filter(|&index| self.costs.get(index).is_some_and(|cost| cost.is_finite()))
        };
        let step = |(dx, dy): (i32, i32)| {
            let open_sides = free(dx, 0).into_iter().chain(free(0, dy)).count();
            let length = match (dx * dx + dy * dy, self.movement, open_sides) {
                (1, ..) => 1.0,
                (2, Movement::Hex(layout), _) if at(dx, dy).is_some_and(|to| hexagons_touch(layout, from, to)) => 1.0,
                (2, Movement::Eight(Corners::Never), 2)
                | (2, Movement::Eight(Corners::One), 1..)
                | (2, Movement::Eight(Corners::Always), _) => SQRT_2,
                _ => return None,
            };
            free(dx, dy).map(|to| (to, length * if is_mean { (own + self.costs[to]) / 2.0 } else { self.costs[to] }))
        };
        (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter_map(step).collect()
    }

    fn distances(&self, start: Point) -> Vec<f64> {
        crate::dijkstra(self.costs.len(), self.index(start), |cell| self.steps(cell))
    }

    /// Checks each step of `path`, its cost, and that it turns at each waypoint.
    #[track_caller]
    fn check(&self, path: &Path, start: Point) {
        let cells = Vec::from_iter(path.cells().map(|cell| self.index(cell)));
        assert_eq!(path.step_count(), cells.len() - 1);
        let cost = |step: &[usize]| {
            self.steps(step[0])
                .iter()
                .find(|next| next.0 == step[1])
                .unwrap_or_else(|| panic!("{path:?} takes a step that is not allowed"))
                .1
        };
        assert!(crate::is_near(cells.windows(2).map(cost).sum(), path.cost()), "{path:?}");
        assert_eq!((cells[0], cells[cells.len() - 1]), (self.index(start), self.index(path.end())));
        let headings =
            Vec::from_iter(path.waypoints().windows(2).map(|leg| (leg[1].x.cmp(&leg[0].x), leg[1].y.cmp(&leg[0].y))));
        assert!(headings.windows(2).all(|turn| turn[0] != turn[1]), "{path:?}");
    }
}
