use hstar::grid::{
    AnyAngle, EndsAt, PlanePoint, Point, Query, ReadOptions, load_map, read_changing_scenario, read_scenarios,
};
use hstar::search::Limits;

use super::Model;
use super::any_angle::Plane;
use crate::data;

#[test]
#[ignore = "needs HSTAR_DATA"]
fn every_scenario_has_its_published_length() {
    let maps = [
        "16room_000",
        "AR0011SR",
        "Aftershock",
        "Berlin_0_512",
        "arena",
        "battleground",
        "brc202d",
        "maze512-8-0",
        "random512-10-0",
    ];
    for name in maps {
        let plain = load_map(data(&format!("grids/{name}.map")), &ReadOptions::new()).unwrap().grid;
        let model = Model::of(&plain);
        let mut prepared = plain.clone();
        prepared.prepare();
        let scenarios =
            read_scenarios(&std::fs::read(data(&format!("grids/{name}.map.scen"))).unwrap(), &plain).unwrap();
        assert!(scenarios.len() > 100);
        for (scenario, grid) in
            scenarios.iter().flat_map(|scenario| [&plain, &prepared].map(|grid| (scenario.as_ref().unwrap(), grid)))
        {
            let path = grid.path(scenario.start, scenario.goal).unwrap().unwrap();
            let expected = scenario.expected.unwrap();
            assert!(
                (path.cost() - expected).abs() <= if name == "AR0011SR" { 0.0051 } else { 1e-5 * expected },
                "{name}: {scenario:?}"
            );
            model.check(&path, scenario.start);
            assert_eq!(path.end(), scenario.goal);
        }
    }
}

#[test]
#[ignore = "needs HSTAR_DATA"]
fn a_robots_map_and_a_maze_agree_with_dijkstra() {
    let robot = load_map(data("grids/map.yaml"), &ReadOptions::new()).unwrap();
    let ends = [[-2.0, -0.5], [1.5, 1.5]].map(|metres| robot.world.unwrap().cell(metres).unwrap());
    assert!(ends[0] == Point::new(160, 193) && !robot.grid.is_free((0, 0)), "unknown cells are walls");
    let maze = load_map(data("grids/maze_small.png"), &ReadOptions::new()).unwrap().grid;
    for (grid, [start, goal]) in [(robot.grid, ends), (maze, [Point::new(2, 2), Point::new(1799, 1799)])] {
        let model = Model::of(&grid);
        let path = grid.path(start, goal).unwrap().unwrap();
        model.check(&path, start);
        assert!(crate::is_near(path.cost(), model.distances(start)[model.index(goal)]));
    }
}

#[test]
#[ignore = "needs HSTAR_DATA"]
fn every_query_at_any_angle_has_the_competitions_length() {
    let maps = ["Aftershock", "Berlin_0_512", "brc202d", "maze512-8-0", "random512-10-0"];
    let files = maps.map(|name| [format!("grids/{name}.map"), format!("anyangle/{name}.any.scen")]);
    let cape = ["map", "map.scen"].map(|end| format!("anyangle/AcrosstheCape.{end}"));
    for [map, scenario] in files.into_iter().chain([cape]) {
        let plain = load_map(data(&map), &ReadOptions::new()).unwrap().grid;
        let model = Model::of(&plain);
        let mut prepared = plain.clone();
        prepared.prepare_any_angle();
        let scenarios = read_scenarios(&std::fs::read(data(&scenario)).unwrap(), &plain).unwrap();
        assert!(scenarios.len() >= 200);
        for (own, grid) in
            scenarios.iter().flat_map(|own| [&plain, &prepared].map(|grid| (own.as_ref().unwrap(), grid)))
        {
            let query = Query::new(own.start, own.goal);
            let outcome = grid.solve_any_angle(&query, EndsAt::Corners, AnyAngle::Exact, &Limits::none()).unwrap();
            assert!((outcome.cost().unwrap() - own.expected.unwrap()).abs() < 1e-7, "{map}: {own:?}");
            Plane(&model).check(outcome.solution().unwrap(), PlanePoint::corner(own.start));
        }
    }
}

#[test]
#[ignore = "needs HSTAR_DATA"]
fn every_query_on_a_changing_map_has_the_competitions_length() {
    let read = |name: &str| std::fs::read(data(&format!("dynamic/{name}")));
    for name in ["dao_arena2", "switch_sc1_Aurora_TheFrozenSea"] {
        let scenario = read_changing_scenario(&read(&format!("{name}.scen")).unwrap(), read).unwrap();
        let mut grids = [scenario.grid.clone(), scenario.grid];
        grids[1].prepare();
        assert!(scenario.rounds.iter().map(|round| round.queries.len()).sum::<usize>() >= 2000);
        for (round, at) in scenario.rounds.iter().flat_map(|round| [(round, 0), (round, 1)]) {
            round.apply(&mut grids[at]).unwrap();
            for query in round.queries.iter().map(|query| query.as_ref().unwrap()) {
                let cost = grids[at].path(query.start, query.goal).unwrap().map_or(-1.0, |path| path.cost());
                assert!((cost - query.expected.unwrap()).abs() < 1e-7, "{name}: {query:?}");
            }
        }
    }
}
