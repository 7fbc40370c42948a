//! How to move on a map.

use hstar::grid::{Corners, EndsAt, HexLayout, Inflation, MapFile, Movement, StepCost};
use serde::{Deserialize, Serialize};

use super::Queries;
use crate::request::{Fault, Kind, Named, OptionInfo, names, options};

options! {
    /// What steps there are and what they cost, for a unit of what size.
    pub struct RuleOptions, "Moving" {
        /// How many directions a step may take, or any for straight lines at any angle [default: 8]
        moves: Option<Directions> = OptionInfo::new("Moves", Kind::CountOr("any")).written("8|4|any"),
        /// Where in its cell a path at any angle begins and ends: in the middle, or at the top left [default: centres]
        #[serde(with = "names::optional")]
        ends_at: Option<EndsAt> = OptionInfo::new("Ends at", Kind::Choice(EndsAt::names)).written("PLACE"),
        /// How many of the two cells beside a diagonal step may be walls [default: never]
        #[serde(with = "names::optional")]
        corners: Option<Corners> = OptionInfo::new("Corners", Kind::Choice(Corners::names)),
        /// The cells are hexagons: with the odd or even rows (r) or columns (q) shifted, or in axial coordinates
        #[serde(with = "names::optional")]
        hex: Option<HexLayout> = OptionInfo::new("Hexagons", Kind::Choice(HexLayout::names)).written("LAYOUT"),
        /// A step costs its length times the cost of the cell that it enters, or the mean of its two cells as in a GIS
        /// [default: enter]
        #[serde(with = "names::optional")]
        step_cost: Option<StepCost> = OptionInfo::new("Step cost", Kind::Choice(StepCost::names)),
        /// The unit's radius: a cell is closed to it if the nearest wall's middle is no farther from its own. In cells,
        /// or in the world's units where those are used
        radius: Option<f64> = OptionInfo::new("Radius", Kind::Amount).written("LENGTH"),
        /// Up to this far from a wall, cells cost more, as in ROS
        inflation_radius: Option<f64> = OptionInfo::new("Inflation radius", Kind::Amount).written("LENGTH"),
        /// How fast that cost falls off for each unit of length [default: 10 in the world's units, or 0.5 in cells]
        cost_scaling: Option<f64> = OptionInfo::new("Cost scaling", Kind::Amount),
    }
}

/// The value of the option `moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase", expecting = "8, 4 or \"any\"")]
pub enum Directions {
    /// Straight lines at any angle.
    Any,
    /// Steps in so many.
    #[serde(untagged)]
    Count(u64),
}

impl Named for EndsAt {
    const NAMES: &[(&str, Self)] =
        &[("centres", Self::Centres), ("corners", Self::Corners), ("centers", Self::Centres)];
}

impl Named for Corners {
    const NAMES: &[(&str, Self)] = &[("never", Self::Never), ("one", Self::One), ("always", Self::Always)];
}

impl Named for HexLayout {
    const NAMES: &[(&str, Self)] = &[
        ("odd-r", Self::OddRows),
        ("even-r", Self::EvenRows),
        ("odd-q", Self::OddColumns),
        ("even-q", Self::EvenColumns),
        ("axial", Self::Axial),
    ];
}

impl Named for StepCost {
    const NAMES: &[(&str, Self)] = &[("enter", Self::Enter), ("mean", Self::Mean)];
}

impl Queries {
    /// The map's rule in words.
    pub fn rule(&self) -> String {
        match (self.ends_at, self.grid.step_cost()) {
            (Some(EndsAt::Centres), _) => "any angle, between the centres of cells".to_owned(),
            (Some(_), _) => "any angle, between the top left corners of cells".to_owned(),
            (None, StepCost::Mean) => format!("{}, at the mean cost of two cells", self.grid.movement()),
            (None, _) => self.grid.movement().to_string(),
        }
    }
}

impl RuleOptions {
    /// Those that give a bare map the rule of `map`. A radius of 0 closes no more cells, and still keeps edits out.
    pub fn of(map: &Queries) -> Self {
        let bare = Self { radius: map.is_inflated.then_some(0.0), ..Self::default() };
        let of_steps = Self { step_cost: Some(map.grid.step_cost()), ..bare };
        match map.grid.movement() {
            _ if map.ends_at.is_some() => Self { moves: Some(Directions::Any), ends_at: map.ends_at, ..bare },
            Movement::Eight(corners) => Self { corners: Some(corners), ..of_steps },
            Movement::Hex(layout) => Self { hex: Some(layout), ..of_steps },
            _ => Self { moves: Some(Directions::Count(4)), ..of_steps },
        }
    }

    /// Where the ends of a path lie, if it runs at any angle.
    pub fn ends_in_plane(&self) -> Option<EndsAt> {
        (self.moves == Some(Directions::Any)).then(|| self.ends_at.unwrap_or_default())
    }

    /// Whether the unit has a size, so that the map that is searched is not the one that was read.
    pub fn inflates(&self) -> bool {
        self.radius.is_some() || self.inflation_radius.is_some()
    }

    /// `own` is that of the file.
    fn movement(&self, own: Movement) -> Result<Movement, Fault> {
        let hex = self.hex.map(Movement::Hex).or(matches!(own, Movement::Hex(_)).then_some(own));
        let count = match self.moves {
            Some(Directions::Any) if hex.is_none() => return self.movement_in_plane(),
            Some(Directions::Any) => return Err(Fault::about("moves", "is for squares, and these cells are hexagons")),
            _ if self.ends_at.is_some() => {
                let fault = Fault::about("ends_at", "is for paths at any angle");
                return Err(fault.suggest_values("moves", ["any"], "give {} too"));
            }
            Some(Directions::Count(count)) => Some(count),
            None => None,
        };
        match (hex, count, self.corners.unwrap_or_default()) {
            (Some(hex), None | Some(6), Corners::Never) => Ok(hex),
            (Some(_), None | Some(6), _) => {
                Err(Fault::about("corners", "is for squares, and these cells are hexagons"))
            }
            (Some(_), ..) => Err(Fault::about("moves", "is for squares, and these cells are hexagons")),
            (None, None | Some(8), corners) => Ok(Movement::Eight(corners)),
            (None, Some(4), Corners::Never) => Ok(Movement::Four),
            (None, Some(4), _) => {
                Err(Fault::about("corners", "is about diagonal steps, and four directions have none"))
            }
            (None, Some(moves), _) => Err(Fault::about("moves", format!("must be 8, 4 or any, and not {moves}"))
                .suggest_values("hex", (moves == 6).then_some("odd-r"), "for hexagons, give their layout, as in {}")),
        }
    }

    /// That of the steps which are smoothed, and which tell the regions.
    fn movement_in_plane(&self) -> Result<Movement, Fault> {
        if self.corners.is_some_and(|corners| corners != Corners::Never) {
            Err(Fault::about(
                "corners",
                "is about steps; a path at any angle may touch walls, but never slips between two",
            ))
        } else if self.step_cost.is_some() {
            Err(Fault::about(
                "step_cost",
                "is about steps; a line costs its length in each cell times that cell's cost",
            ))
        } else {
            Ok(Movement::default())
        }
    }

    /// Gives the map its rule. Lengths are in the units of its world if `uses_world`, and else in cells.
    pub fn apply(&self, mut map: MapFile, uses_world: bool) -> Result<MapFile, Fault> {
        let movement = self.movement(map.grid.movement())?;
        if matches!(map.grid.movement(), own @ Movement::Hex(_) if own != movement) {
            map.remarks.push(Fault::about("hex", format!("takes the place of the file's own {}", map.grid.movement())));
        }
        // The mean is what a step costs as a line.
        let step_cost = self.ends_in_plane().map_or(self.step_cost.unwrap_or_default(), |_| StepCost::Mean);
        map.grid = map.grid.with_movement(movement).with_step_cost(step_cost);
        let is_hex = matches!(movement, Movement::Hex(_));
        if uses_world && is_hex {
            return Err(Fault::about("world", "is for squares, and these cells are hexagons"));
        } else if uses_world && map.world.is_none() {
            let cause = "needs a raster with square cells, or a ROS map: give the YAML file, and not its image";
            return Err(Fault::about("world", cause));
        } else if self.cost_scaling.is_some() && self.inflation_radius.is_none() {
            return Err(Fault::about("cost_scaling", "would be ignored").suggest("inflation_radius", "give {} too"));
        } else if !self.inflates() {
            return Ok(map);
        }
        let field = if self.radius.is_some() { "radius" } else { "inflation_radius" };
        let side = map.world.filter(|_| uses_world).map_or(1.0, |world| world.resolution());
        let radius = self.radius.unwrap_or(0.0);
        let reach = self.inflation_radius.unwrap_or(radius);
        if is_hex {
            return Err(Fault::about(field, "is for squares, and these cells are hexagons"));
        } else if reach < radius {
            return Err(Fault::about("inflation_radius", format!("must be at least the radius, which is {radius}")));
        } else if reach > 0.0 && !uses_world && map.world.is_some() {
            map.remarks
                .push(Fault::about(field, "is taken in cells").suggest_switch("world", "{} takes the map's own units"));
        } else if reach > 0.0 && reach < side {
            map.remarks.push(Fault::about(field, "changes nothing, since it is less than the side of a cell"));
        }
        let scaling = self.cost_scaling.unwrap_or(if uses_world { 10.0 } else { 0.5 });
        let inflation = Inflation::new(radius / side).falloff(reach / side, (scaling * side).min(f64::MAX));
        map.grid = map.grid.inflated(inflation).map_err(|error| Fault::new(error).in_field(field))?;
        Ok(map)
    }
}
