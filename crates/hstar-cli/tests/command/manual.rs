//! Runs each command that the manual shows, and holds its output against the page where that has it.

use crate::{Ended, Home, TYPICAL};

/// A line of `...` stands for any lines, and one that ends so for any end.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], _) => printed.is_empty(),
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        ([line, rest @ ..], [own, others @ ..]) => {
            line.strip_suffix(" ...").map_or(line == own, |start| own.starts_with(start)) && matches(rest, others)
        }
        _ => false,
    }
}

/// The files that the examples name.
fn with_files() -> Home {
    let home = Home::new();
    let open = format!("{}\n", ".".repeat(49)).repeat(49);
    let layer = format!("<layer name='Ground' width='10' height='5'><data encoding='csv'>{}1</data>", "1,".repeat(49));
    let key = "<key id='l' for='edge' attr.name='length'/><graph edgedefault='directed'>";
    let nodes = "<node id='53025057'/><node id='53126000'/><edge source='53025057' target='53126000'><data key='l'>9";
    let places = "<key id='x' for='node' attr.name='lon'/><key id='y' for='node' attr.name='lat'/>";
    let nodes = nodes.replace("'/><", "'><data key='x'>12</data><data key='y'>41</data></node><");
    let line = r#""geometry": {"type": "LineString", "coordinates": [[12.4922, 41.8902], [12.4769, 41.8986]]}"#;
    let arcs = String::from_iter((1..9).map(|node| format!("a {node} {} 70\na {} {node} 70\n", node + 1, node + 1)));
    let spots = String::from_iter((1..10).map(|node| format!("v {node} 1249{node}200 41890200\n")));
    let files: &[(&str, &str)] = &[
        ("arena.map", &format!("type octile\nheight 49\nwidth 49\nmap\n{open}")),
        ("arena.map.scen", "version 1\n0\tarena.map\t49\t49\t1\t1\t4\t1\t3\n"),
        ("arena.any.scen", "version 1\n0\tarena.map\t49\t49\t1\t1\t4\t5\t5\n"),
        ("board.txt", TYPICAL),
        ("boards.txt", "867254301\n023156478\n"),
        ("hard.txt", TYPICAL),
        (
            "changing.scen",
            "version 2\nheight 1\nwidth 2\ncost 1 octile\npatch a.patch\ncommands\nP 0 0 0 0\nQ 0 0 0 1 0 1\n",
        ),
        ("a.patch", "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n..\n"),
        (
            "map.yaml",
            "image: map.pgm\nresolution: 0.1\norigin: [-3, -3, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
        ),
        ("map.pgm", &format!("P2 60 60 255\n{}", "254\n".repeat(3600))),
        ("maze.lay", "%%%%%\n%P~.%\n%%%%%\n"),
        ("level.tmx", &format!("<map orientation='orthogonal'>{layer}</layer></map>")),
        ("terrain.csv", &format!("{}2\n", "3,".repeat(49)).repeat(50)),
        ("sheet.csv", "from,to,cost\nS,B,1\nS,A,4\nB,Z,1\nZ,Y,1\nA,G,1\nG,G1,1\nG,G2,1\n"),
        ("class.csv", "Name,Answer\nAda,S B Z Y A\n"),
        ("answers.csv", "Name,Sheet,A* cost\nAda,2,\n"),
        ("roads.csv", "from,to,cost\nA,B,2\n"),
        ("h.csv", "node,h\nA,1\nB,0\n"),
        ("roads.geojson", &format!(r#"{{"type": "FeatureCollection", "features": [{{"type": "Feature", {line}}}]}}"#)),
        ("city.graphml", &format!("<graphml>{places}{key}{nodes}</data></edge></graph></graphml>")),
        ("city.gr", &format!("p sp 9 16\n{arcs}")),
        ("city.co", &format!("p aux sp co 9\n{spots}")),
        ("city.p2p", "p aux sp p2p 1\nq 1 3\n"),
        ("trips.csv", "from,to\n1,3\n"),
        ("traffic.csv", "from,to,cost\n1,2,7.5\n"),
        ("hospitals.csv", "node\n1\n3\n"),
        ("depots.csv", "node\n2\n"),
        ("customers.csv", "node\n4\n9\n"),
    ];
    files.iter().for_each(|(name, text)| home.write(name, text));
    home.run("graph prepare city.gr --coordinates city.co --output city.hstar").exits(0);
    home
}

/// Each block of code in each page: the page, the block's kind, and its text.
fn blocks() -> Vec<(String, String, String)> {
    let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    let mut pages = Vec::from_iter(docs.map(|entry| entry.unwrap().path()));
    pages.retain(|page| page.extension().is_some_and(|ending| ending == "md"));
    pages.sort();
    let mut blocks = Vec::new();
    for page in pages {
        for block in std::fs::read_to_string(&page).unwrap().split("```").skip(1).step_by(2) {
            let (kind, text) = block.split_once('\n').unwrap();
            blocks.push((page.display().to_string(), kind.to_owned(), text.to_owned()));
        }
    }
    blocks
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let home = Home::new();
    let mut commands = 0;
    for (page, kind, text) in blocks() {
        if let Some(name) = kind.strip_prefix("csv ") {
            home.write(name, text);
        } else if kind == "console" {
            let lines = Vec::from_iter(text.lines());
            let printed = home.run(&lines[0].strip_prefix("$ hstar ").unwrap().replace('"', "'")).out;
            assert!(
                matches(&lines[1..], &Vec::from_iter(printed.lines())),
                "{page}: {text}\nbut it prints:\n{printed}"
            );
            commands += 1;
        }
    }
    assert!(commands > 25);
}

#[test]
fn each_other_command_of_the_manual_works() {
    let home = with_files();
    let mut commands = 0;
    for (page, _, text) in blocks().into_iter().filter(|block| block.1 == "sh") {
        // The server does not end; the page's tests start it.
        for line in text.lines().filter(|line| line.starts_with("hstar ") && *line != "hstar serve") {
            let line = line.split("  #").next().unwrap().replace('"', "'");
            let mut piped = String::new();
            for call in line.split(" | ") {
                let Ended { code, out, err } = home.feed(call.strip_prefix("hstar ").unwrap(), &piped);
                // These may show a heuristic, a local search or a student that fails.
                let may_fail = [" audit ", "hill-climb", "steepest", " mark "].iter().any(|word| call.contains(word));
                assert!(code == Some(0) || may_fail && code == Some(1), "{page}: {call}\n{out}{err}");
                piped = out;
            }
            commands += 1;
        }
    }
    assert!(commands > 50);
}

#[test]
fn the_readme_prints_what_it_shows_and_each_of_its_jobs_runs() {
    let home = Home::new();
    let readme = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../README.md")).unwrap();
    let [_, first, _, shown, ..] = readme.split("```").collect::<Vec<_>>()[..] else { panic!("it has no example") };
    let printed = home.run(&first.split_once(" -- ").unwrap().1.replace('"', "'")).exits(0).out;
    assert!(printed.starts_with(shown.strip_prefix("text\n").unwrap()), "{printed}");
    let jobs = readme.split("| `hstar ").skip(1).map(|rest| rest.split('`').next().unwrap());
    let jobs = Vec::from_iter(jobs.filter(|job| *job != "serve"));
    assert!(jobs.len() > 7);
    for job in jobs {
        home.run(&job.replace('"', "'")).exits(0);
    }
}
