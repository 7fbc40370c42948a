use hstar::grid::{Grid, HeuristicKind, Movement};

use crate::guidance::{Guidance, Term};
use crate::route::check_prepare;
use crate::{Algorithm, Method, MethodError, Request};

/// A [`Method`] that has been checked and read for one movement rule.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) method: Method,
    /// `None` for the tuned solver.
    pub(super) guidance: Option<Guidance>,
    wants_preparation: bool,
    notes: Vec<String>,
}

impl Plan {
    /// Fails on an option that the algorithm does not take, or on a fault in a formula.
    pub fn new(method: &Method, movement: Movement, mut wants_preparation: bool) -> Result<Self, MethodError> {
        let (natural, landmarks) = (HeuristicKind::natural(movement).name(), HeuristicKind::Landmarks.name());
        let mut method = method.clone();
        if method.algorithm == Algorithm::Jps {
            wants_preparation |= method.heuristic.as_deref() == Some(landmarks);
            // It may be told what it does anyway.
            method.heuristic.take_if(|name| name == if wants_preparation { landmarks } else { natural });
        }
        let method = method.checked()?;
        let (mut guidance, mut notes) = (None, Vec::new());
        if !matches!(method.algorithm, Algorithm::Auto | Algorithm::Jps) {
            let terms =
                Vec::from_iter(HeuristicKind::ALL.iter().map(|kind| Term::new(kind.name(), kind.claim(movement))));
            let guidance =
                guidance.insert(Guidance::new(&method, &terms, if wants_preparation { landmarks } else { natural })?);
            check_prepare(wants_preparation, guidance.uses(HeuristicKind::Landmarks as usize))?;
            if movement != Movement::Four && guidance.uses(HeuristicKind::Manhattan as usize) {
                notes.push("manhattan overestimates where moves may be diagonal, so the path may not be the cheapest; use octile, or --moves 4".to_owned());
            }
        }
        Ok(Self { method, guidance, wants_preparation, notes })
    }

    /// What the user should know before the search.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Checks that the plan suits `grid`, and makes what it needs of it, out of the request's memory. Tells whether
    /// there was anything to make.
    pub fn prepare(&self, grid: &mut Grid, request: &mut Request) -> Result<bool, MethodError> {
        self.check(grid)?;
        if !self.guidance.as_ref().map_or(self.wants_preparation, |_| self.uses_landmarks()) {
            return Ok(false);
        }
        request.reserve(grid.bytes_to_prepare())?;
        if self.guidance.is_none() {
            grid.prepare()
        } else {
            grid.prepare_landmarks()
        }
        Ok(true)
    }

    /// Fails if the plan does not suit `grid`.
    pub fn check(&self, grid: &Grid) -> Result<(), MethodError> {
        let fault = "--algorithm jps needs cells that all cost the same, and this map is weighted; use auto or astar";
        if self.method.algorithm == Algorithm::Jps && grid.is_weighted() {
            Err(MethodError(fault.to_owned()))
        } else {
            Ok(())
        }
    }

    pub(super) fn uses_landmarks(&self) -> bool {
        self.guidance.as_ref().is_some_and(|guidance| guidance.uses(HeuristicKind::Landmarks as usize))
    }
}
