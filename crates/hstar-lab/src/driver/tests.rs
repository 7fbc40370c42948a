//! The driver on a domain that has nothing but successors: counting up from 1 by adding 1 or doubling.

use std::convert::Infallible;

use hstar::audit::Atlas;
use hstar::search::{Claim, Heuristic, Problem, Space, Successors};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Auditor, Domain, Driver, Jobs, Plan, Searcher};
use crate::formula::Term;
use crate::request::{Abilities, Algorithm, Fault, Method, Named};
use crate::trace::{Figure, Format};
use crate::{Detail, Report, ReportStatus, audit};

#[derive(Clone, Copy)]
struct CountTo(u32);

impl Space for CountTo {
    type State = u32;
    type Action = ();
    type Cost = f64;

    fn successors(&self, &number: &u32, out: &mut Successors<'_, u32, (), f64>) {
        out.extend([number + 1, number * 2].into_iter().filter(|&next| next <= self.0).map(|next| ((), next, 1.0)));
    }
}

impl Problem for CountTo {
    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == self.0
    }
}

impl Heuristic<u32, f64> for CountTo {
    fn estimate(&self, &number: &u32) -> Option<f64> {
        Some(f64::from(self.0 / number).log2().floor())
    }
}

#[derive(Default, Serialize)]
struct Numbers {
    path: Option<Vec<u32>>,
}

impl Detail for Numbers {
    fn solution(&self) -> Option<String> {
        self.path.as_ref().map(|path| format!("{path:?}"))
    }
}

struct Goals(Vec<u32>);

impl Domain for Goals {
    type Detail = Numbers;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn name(&self, problem: usize) -> String {
        format!("1 to {}", self.0[problem])
    }

    fn setting(&self) -> String {
        "adding 1 or doubling".to_owned()
    }

    fn plan(&self, method: &Method, wants_preparation: bool) -> Result<Plan, Fault> {
        let terms = [Term::new("doublings", Claim::Admissible)];
        Plan::new(method.checked(Abilities::default())?, &terms, "doublings")?.without_tables(wants_preparation)
    }

    fn usual_methods(&self) -> Vec<Method> {
        vec![Method::of(Algorithm::Bfs), Method::of(Algorithm::HillClimb)]
    }

    fn solve(&self, problem: usize, searcher: &Searcher<'_>, report: &mut Report<Numbers>) -> Result<(), Fault> {
        let space = Some(CountTo(self.0[problem])).filter(|space| space.0 > 0).ok_or("0 cannot be reached")?;
        let Ok(heuristic) = searcher.formulas().heuristic(Vec::new, |_| Ok::<_, Infallible>(space));
        let outcome = searcher.search(space, &heuristic, |number| Figure::named(number.to_string()), report)?;
        report.detail.path = outcome.solution().filter(|_| !searcher.omits_paths).map(|path| path.states().to_vec());
        Ok(())
    }

    fn audit(&self, problem: usize, auditor: &Auditor) -> Result<audit::Report, Fault> {
        auditor.refuse_sampling()?;
        let space = CountTo(self.0[problem]);
        let heuristics = auditor.heuristics(Vec::new(), |_| Ok(space))?;
        audit::Report::of_formulas(
            &Atlas::new(&space, &auditor.limits)?,
            &heuristics,
            self.name(problem),
            None,
            u32::to_string,
        )
    }
}

fn driver(mut request: Value) -> Driver {
    request["problem"] = Value::Null;
    let mut driver = Driver { request: serde_json::from_value(request).unwrap(), ..Driver::default() };
    driver.resources.threads = 2;
    driver
}

#[test]
fn each_algorithm_runs_or_is_refused_for_what_the_domain_lacks() {
    for &(name, algorithm) in Algorithm::NAMES {
        let solved = driver(json!({"method": {"algorithm": name}})).solve_all(&mut Goals(vec![8]));
        match solved {
            Ok(reports) if algorithm == Algorithm::HillClimb => assert_eq!(reports[0].status, ReportStatus::GaveUp),
            Ok(reports) => assert_eq!(reports[0].detail.path.as_ref().and_then(|path| path.last()), Some(&8), "{name}"),
            Err(fault) => {
                assert!(algorithm.is_for_grids() || algorithm == Algorithm::Bidirectional, "{name}: {fault:?}")
            }
        }
    }
    assert_eq!(driver(json!({"prepare": true})).solve_all(&mut Goals(vec![8])).err().unwrap().field, Some("prepare"));
}

#[test]
fn reports_come_in_order_and_a_bad_problem_spoils_only_its_own() {
    let reports = Jobs::solve(&mut Goals(vec![100, 0, 3]), &mut driver(json!({}))).unwrap();
    let found = Vec::from_iter(reports.iter().map(|report| (report.line, report.status, report.cost, report.optimal)));
    let solved = ReportStatus::Solved;
    assert_eq!(
        found,
        [(1, solved, Some(8.0), true), (2, ReportStatus::Invalid, None, false), (3, solved, Some(2.0), true)]
    );
    assert_eq!(reports[2].detail, json!({"path": [1, 2, 3]}));
}

#[test]
fn limits_hold_for_each_problem() {
    let reports = driver(json!({"limits": {"node_limit": 3}})).solve_all(&mut Goals(vec![100, 2])).unwrap();
    assert_eq!(
        (reports[0].status, reports[0].expanded, reports[1].status),
        (ReportStatus::Limit, 3, ReportStatus::Solved)
    );
}

#[test]
fn a_fault_names_its_field() {
    let field = |request: Value| driver(request).audit(&Goals(vec![8]), 0).unwrap_err().field;
    assert_eq!(field(json!({"heuristic": "1 +"})), Some("heuristic"));
    assert_eq!(field(json!({"against": ["halvings"]})), Some("against"));
    let reports = driver(json!({"method": {"heuristic": "doublings - 9"}})).solve_all(&mut Goals(vec![8])).unwrap();
    assert_eq!(reports[0].cause.as_ref().unwrap().field, Some("heuristic"));
}

#[test]
fn a_trace_follows_one_problem() {
    let mut text = Vec::new();
    let report = driver(json!({"steps": 2})).trace(&mut Goals(vec![12]), Format::Json.writer(&mut text)).unwrap();
    let trace: Value = serde_json::from_slice(&text).unwrap();
    assert_eq!(
        (&trace["method"], &trace["cut_after"], report.cost),
        (&json!("astar with doublings"), &json!(2), Some(4.0))
    );
    assert!(driver(json!({})).trace(&mut Goals(vec![2, 3]), Format::Json.writer(Vec::new())).is_err());
}

#[test]
fn a_comparison_proves_its_yardstick_and_an_audit_finds_overestimates() {
    let asked = json!({"methods": [{"algorithm": "dfs"}, {"algorithm": "hill-climb"}, {"algorithm": "dfs"}]});
    let comparison = driver(asked).compare(&mut Goals(vec![100, 3]), &|_, _| ()).unwrap();
    assert_eq!((comparison.methods.len(), comparison.optimum(0), comparison.optimum(1)), (2, Some(8.0), Some(2.0)));
    assert!(comparison.methods[1].descent.is_some());
    let is_admissible =
        |formula: &str| driver(json!({"heuristic": formula})).audit(&Goals(vec![20]), 0).unwrap().admissible;
    assert_eq!([is_admissible("doublings"), is_admissible("3 * doublings")], [Some(true), Some(false)]);
}
