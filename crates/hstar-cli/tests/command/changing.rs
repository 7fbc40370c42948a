use serde_json::json;

use crate::Home;

const HEADER: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch walls.patch\ncommands\n";

fn home_with(commands: &str) -> Home {
    let home = Home::new();
    std::fs::create_dir(home.path("maps")).unwrap();
    home.write("maps/a.scen", format!("{HEADER}{commands}"));
    let patch = |id: u32, cell: char| format!("patch {id}\nheight 1\nwidth 1\nmap\n{cell}\n");
    home.write("maps/walls.patch", format!("type patch\npatches 2\n{}{}", patch(0, '@'), patch(1, '.')));
    home
}

#[test]
fn each_query_is_on_the_map_as_it_then_is() {
    let query = |length: i32| format!("Q 0 0 0 2 0 {length}\n");
    let home = home_with(
        &[&query(2), &query(2), "P 0 0 1 0\n", &query(4), "P 0 0 1 1\n", &query(-1), "P 0 1 1 0\n", &query(2)].concat(),
    );
    for options in [
        "",
        "--prepare",
        "--threads 1",
        "--moves 4",
        "--algorithm dstar-lite",
        "--algorithm astar --heuristic landmarks",
    ] {
        let ended = home.run(&format!("grid solve --scenario maps/a.scen --json {options}")).exits(1);
        assert_eq!(
            [ended.column("cost"), ended.column("line")],
            [json!([2, 2, 4, null, 2]), json!([7, 8, 10, 12, 14])]
        );
        assert!(!ended.err.contains("cannot be right"), "{options}");
    }
    let ended = home.run("grid solve --scenario maps/a.scen --json --moves any --ends-at corners");
    assert_eq!(ended.column("cost"), json!([2, 2, 3.414_213_562_37, null, 2]));
    home.run("grid compare --scenario maps/a.scen --algorithm auto,dstar-lite,astar").exits(1).prints("dstar-lite");
}

#[test]
fn faults_name_their_file_and_line() {
    let home = home_with("Q 0 0 0 2 0 -1\nQ 0 0\nP 0 0 1 0\nQ 0 1 0 2 0 1\n");
    let ended = home
        .run("grid solve --scenario maps/a.scen")
        .exits(2)
        .says("line 8:")
        .says("line 10: the start 1,0 is blocked");
    ended.says("1 length that cannot be right for this map, the first on line 7");
    home.run("grid solve S.G --scenario maps/a.scen").exits(2).says("brings its own map");
    home.run("grid solve maps/a.scen").exits(2).says("give it with --scenario alone");
    home.run("grid solve --scenario maps/a.scen --radius 1").exits(2).says("a map that does not change");
    home.write("b.scen", "version 1\n0 a.map 3 2 0 0 2 0 2\n");
    home.run("grid solve --scenario b.scen").exits(2).says("its queries need a map");
    home.run("grid solve --from 0,0 --to 1,1").exits(2).says("MAP");
    std::fs::remove_file(home.path("maps/walls.patch")).unwrap();
    home.run("grid solve --scenario maps/a.scen").exits(2).says("line 5: walls.patch: cannot read the file");
}
