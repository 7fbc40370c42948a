//! Tasks of the International Planning Competitions, with the least costs that Fast Downward proves.

use std::path::PathBuf;

use hstar::plan::{Strategy, Task};
use hstar::search::Limits;

use crate::{ground, written};

#[test]
#[ignore = "it needs HSTAR_DATA"]
fn competition_tasks_cost_the_published_least() {
    let folder = PathBuf::from(std::env::var_os("HSTAR_DATA").unwrap()).join("planning");
    let read = |path: PathBuf| std::fs::read_to_string(path).unwrap();
    let answers = read(folder.join("answers.tsv"));
    assert!(answers.lines().count() > 70);
    for row in answers.lines().skip(1) {
        let [domain, problem, least, ..] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let task = Task::read(&read(folder.join(domain).join("domain.pddl")), &read(folder.join(domain).join(problem)))
            .unwrap();
        let ground = ground(&task);
        for strategy in [Strategy::Optimal, Strategy::Greedy] {
            let outcome = ground.solve(strategy, &Limits::none());
            let verdict = outcome.plan().map(|plan| task.verify(&written(&ground, plan), &Limits::none()).unwrap());
            assert_eq!(
                verdict.filter(|verdict| verdict.is_valid()).map(|verdict| verdict.cost),
                outcome.cost(),
                "{row}"
            );
            let least = least.parse::<f64>().ok();
            assert!(outcome.cost() >= least && outcome.cost().is_some() == least.is_some(), "{row}");
            assert!(strategy == Strategy::Greedy || outcome.cost() == least, "{row}");
        }
    }
}
