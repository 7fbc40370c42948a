//! Points, GeoJSON lines, and the files of places and of changes.

use hstar::graph::{
    Graph, GraphBuilder, GraphFile, ReadOptions, Surface, examples, read_changes, read_graph, read_sources,
    read_targets,
};
use oorandom::Rand32;

use crate::{is_near, pick};

fn haversine([x, y]: [f64; 2], [other_x, other_y]: [f64; 2]) -> f64 {
    let half = |angle: f64| (angle.to_radians() / 2.0).sin().powi(2);
    let share = half(y - other_y) + y.to_radians().cos() * other_y.to_radians().cos() * half(x - other_x);
    2.0 * 6_371_008.8 * share.sqrt().asin()
}

#[test]
fn the_index_finds_what_a_scan_finds() {
    for seed in 0..200 {
        let mut random = Rand32::new(seed);
        let count = pick(&mut random, &[1, 7, 60, 900]);
        let step = pick(&mut random, &[0.001, 1.0, 20.0]);
        let mut point =
            || [360.0, 180.0].map(|span| ((f64::from(random.rand_float()) - 0.5) * span / step).trunc() * step);
        let places = Vec::from_iter((0..count).map(|_| point()));
        let surface = [Surface::Plane, Surface::Globe][seed as usize % 2];
        let mut graph = GraphBuilder::numbered(count).unwrap().build();
        graph.set_coordinates(surface, |node| places[node as usize]).unwrap();
        for [x, y] in [(); 30].map(|()| point()) {
            let gap =
                |own: &[f64; 2]| if seed % 2 == 0 { (own[0] - x).hypot(own[1] - y) } else { haversine(*own, [x, y]) };
            let least = places.iter().map(gap).fold(f64::INFINITY, f64::min);
            let snap = graph.nearest([x, y]).unwrap();
            assert!((snap.distance - least).abs() < 1e-6 * (1.0 + least), "seed {seed}: {snap:?} for {least}");
            assert!((gap(&places[snap.node as usize]) - least).abs() < 1e-6 * (1.0 + least));
            assert_eq!(places.iter().position(|&own| own == places[snap.node as usize]), Some(snap.node as usize));
        }
        assert!(graph.nearest([f64::NAN, 0.0]).is_err());
    }
}

fn lines(features: &[(&str, &str)], options: &ReadOptions) -> Result<GraphFile, String> {
    let feature = |(points, properties): &(&str, &str)| {
        let kind = if points.starts_with("[[") { "MultiLineString" } else { "LineString" };
        format!(
            r#"{{"type":"Feature","properties":{{{properties}}},"geometry":{{"type":"{kind}","coordinates":[{points}]}}}}"#
        )
    };
    let features = Vec::from_iter(features.iter().map(feature)).join(",\n");
    let text = format!(r#"{{"type":"FeatureCollection","features":[{features}]}}"#);
    read_graph(text.as_bytes(), options).map_err(|error| error.to_string())
}

fn cost(file: &GraphFile, from: &str, to: &str) -> Option<f64> {
    file.graph.path(from, to).unwrap().map(|route| route.cost())
}

#[test]
fn lines_join_at_any_shared_point_and_cost_their_length() {
    let streets = [
        ("[12,41],[12.01,41,35.5],[12.01,41],[12.02,41]", r#""lanes":2,"name":"Via Uno""#),
        ("[[12.010,41.0],[12.01,41.01]],[[13,41],[13,42]]", r#""oneway":"yes","id":"w7","length":3"#),
    ];
    let file = lines(&streets, &ReadOptions::new()).unwrap();
    let expected = haversine([12.0, 41.0], [12.01, 41.0]) + haversine([12.01, 41.0], [12.01, 41.01]);
    assert!((cost(&file, "12,41", "12.01,41.01").unwrap() - expected).abs() < 1e-6);
    assert_eq!(cost(&file, "12.01,41.01", "12,41"), None);
    assert!(cost(&file, "12.02,41", "12,41").is_some());
    assert_eq!([0, 1, 2, 3].map(|edge| file.edge_id(edge).unwrap()), ["0", "0", "w7", "w7"]);
    let notes = file.notes.join("; ");
    assert!(["\"lanes\"", "\"length\"", "2 separate networks"].iter().all(|part| notes.contains(part)), "{notes}");
}

#[test]
fn a_property_is_the_cost_of_its_whole_line() {
    let streets = [("[0,0],[0,1],[0,4]", r#""minutes":8,"toll":1"#), ("[0,4],[0,5]", r#""minutes":1,"toll":0"#)];
    let file = lines(&streets, &ReadOptions::new()).unwrap();
    assert!(is_near(cost(&file, "0,1", "0,5").unwrap(), 7.0));
    assert!(is_near(cost(&lines(&streets, &ReadOptions::new().cost("toll")).unwrap(), "0,5", "0,0").unwrap(), 1.0));
    assert!(cost(&lines(&streets, &ReadOptions::new().cost("length")).unwrap(), "0,0", "0,1").unwrap() > 1e5);
}

#[test]
fn positions_that_are_no_degrees_are_told_of() {
    let file = lines(&[("[500000,4000000],[500030,4000040]", "")], &ReadOptions::new()).unwrap();
    assert_eq!(cost(&file, "500000,4000000", "500030,4000040"), Some(50.0));
    assert!(file.notes[0].contains("points of a plane"));
    let refusal = |points| lines(&[("[0,0],[1,1]", ""), (points, "")], &ReadOptions::new()).unwrap_err();
    assert!(refusal("[37.7,-122.4],[37.8,-122.4]").contains("line 2: 37.7,-122.4 is not a longitude and a latitude"));
    assert!(refusal("[1],[2,2]").contains("a position such as"));
}

fn towns() -> Graph {
    let text = b"from,to,km\nNew York,Boston,3\nBoston,Salem,1\nBoston,Salem,2\nSalem,Boston,4";
    let mut graph = read_graph(text, &ReadOptions::new()).unwrap().graph;
    graph.set_coordinates(Surface::Globe, |node| [[-74.0, 40.7], [-71.1, 42.4], [-70.9, 42.5]][node as usize]).unwrap();
    graph
}

#[test]
fn places_are_read_in_each_form() {
    let read =
        |text: &str| read_sources(text.as_bytes(), &towns()).map(|read| read.places).map_err(|error| error.to_string());
    for text in [
        "New York\nSalem\n",
        "\u{feff}source\r\n\"New York\"\r\n\r\nSalem",
        "# depots\nnode,demand\nNew York,3\nSalem,4",
        "name;lat;lon\nDepot;40,6;-74,1\nShop;42,6;-70,8",
        "x,y\n-74,40\n-70,43",
        "Depots in 2024,,\n\nname,lon,lat\nDepot,-74,40\nShop,-70,43",
        "```csv\nnode\nNew York\nSalem\n```\n",
        r#"{"features":[{"geometry":{"type":"Point","coordinates":[-74,40]}},{"geometry":{"type":"Point","coordinates":[-70,43]}}]}"#,
    ] {
        assert_eq!(Vec::from_iter(read(text).unwrap().iter().map(|place| place.node)), [0, 2], "{text}");
    }
    let depot = &read("name,lon,lat\nDepot,-74,40.8").unwrap()[0];
    assert!(depot.name == "Depot" && (depot.point.unwrap().1 - 11_119.5).abs() < 0.1);
    let trips = b"origin,destination\nSalem,Boston\nNew York,Salem";
    let nodes = [read_sources, read_targets]
        .map(|read| Vec::from_iter(read(trips, &towns()).unwrap().places.iter().map(|own| own.node)));
    assert_eq!(nodes, [[2, 0], [1, 2]]);
    let numbered = GraphBuilder::numbered(9).unwrap().build();
    let shop = &read_sources(b"id,name,nearest_node\n1,Shop,4", &numbered).unwrap().places[0];
    assert_eq!((shop.name.as_str(), shop.node), ("Shop", 4));
    assert!(read_sources(b"id,junction\n1,4", &numbered).unwrap().notes[0].contains("taken from \"id\""));
    assert_eq!(read("Boston,Salem,Boston").unwrap().len(), 3);
    assert!(read("-74,40\n-70,43").unwrap_err().contains("a header such as node or lon,lat"));
    assert!(read("Boston\nSalme").unwrap_err().starts_with("line 2: there is no node \"Salme\"; did you mean"));
    assert!(read("node\n").unwrap_err().contains("no place"));
}

#[test]
fn changes_are_read_in_each_form() {
    let read = |text: &str| {
        read_changes(text.as_bytes(), &towns().into()).map(|read| read.costs).map_err(|error| error.to_string())
    };
    for text in ["Boston,Salem,closed\nNew York,Boston,7", "to;from;minutes\nBoston;New York;7,0\nSalem;Boston;inf"] {
        assert_eq!(read(text).unwrap(), [(0, 7.0), (1, f64::INFINITY), (2, f64::INFINITY)], "{text}");
    }
    assert_eq!(read("edge,from,to,cost,two_way\n2,Boston,Salem,5,false").unwrap(), [(2, 5.0)]);
    assert!(read("edge,from,to,cost\n0,Boston,Salem,5").unwrap_err().contains("not the number of an edge between"));
    assert!(read("Boston,New York,1").unwrap_err().contains("one the other way"));
    assert_eq!(read("```\nNew York,Boston,7\n```").unwrap(), [(0, 7.0)]);
    assert_eq!(read("from,to,cost\n").unwrap(), []);
    assert!(read(" \n").unwrap_err().contains("empty"));
    assert!(read("Boston,Salem,-1").unwrap_err().contains("costs -1"));
    let both_ways = read_changes(b"Arad,Sibiu,1\nSibiu,Arad,2", &examples::romania().graph.into()).unwrap_err();
    assert!(both_ways.to_string().ends_with("a two-way edge has one cost"));
}

#[test]
fn changes_never_guess_the_cost_or_the_edge() {
    let roads = b"edge,from,to,length,minutes\n1,A,B,9,1\n2,B,C,9,1\n3,A,C,9,5\n3,A,C,9,6";
    let file = read_graph(roads, &ReadOptions::new().cost("minutes")).unwrap();
    let read = |text: &str| read_changes(text.as_bytes(), &file).map_err(|error| error.to_string());
    let closed = f64::INFINITY;
    for (text, costs) in [
        ("from,to,closed\nA,B,0\nB,C,1", vec![(1, closed)]),
        ("from,to,cost,closed\nA,B,4,no\nB,C,4,yes", vec![(0, 4.0), (1, closed)]),
        ("from,to,length,minutes\nA,B,9,4", vec![(0, 4.0)]),
        ("from,to,cost,new_cost\nA,B,1,4", vec![(0, 4.0)]),
        ("id,cost\n3,closed", vec![(2, closed), (3, closed)]),
        ("edge_number,cost\n2,4", vec![(2, 4.0)]),
    ] {
        assert_eq!(read(text).unwrap().costs, costs, "{text}");
    }
    assert_eq!(read("from,to,cost,delay\nA,B,4,2").unwrap().notes, ["not used: \"delay\""]);
    for (text, cause) in [
        ("from,to,speed_kmh\nA,B,30", "which column has the new costs"),
        ("from,to,length\nA,B,30", "in place of \"minutes\""),
        ("edge,cost\n2,closed", "an edge's id or its number"),
        ("u,v,key,minutes\nA,C,0,closed", "a key cannot tell"),
        ("from,to,closed\nA,B,at night", "yes or no"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_change_follows_the_directions_that_the_file_states() {
    let costs_after = |text: &str, [from, to]: [&str; 2], cost: f64| {
        let mut graph = read_graph(text.as_bytes(), &ReadOptions::new()).unwrap().graph;
        graph.set_cost(graph.node(from).unwrap(), graph.node(to).unwrap(), cost).unwrap();
        [["A", "B"], ["B", "A"]].map(|[from, to]| graph.path(from, to).unwrap().map(|route| route.cost()))
    };
    assert_eq!(costs_after("from,to,cost,oneway\nA,B,inf,no", ["A", "B"], 1.0), [Some(1.0); 2]);
    assert_eq!(costs_after("from,to,cost,oneway\nA,B,inf,-1", ["B", "A"], 1.0), [None, Some(1.0)]);
    assert_eq!(costs_after("from,to,cost,reverse_cost\nA,B,5,5", ["A", "B"], f64::INFINITY), [None, Some(5.0)]);
    let romania = examples::romania().graph;
    let [arad, sibiu] = ["Arad", "Sibiu"].map(|name| romania.node(name).unwrap());
    assert!(romania.changes_between([([arad, sibiu], 1.0), ([sibiu, arad], 2.0)]).is_err());
    assert_eq!(romania.changes_between([([arad, sibiu], 1.0), ([sibiu, arad], 1.0)]).unwrap().len(), 2);
    assert!(towns().changes_between([([1, 2], 1.0), ([1, 2], 2.0)]).is_err());
}

#[test]
fn lines_keep_their_directions_when_they_cost_their_lengths() {
    for properties in [r#""cost":3,"reverse_cost":-1"#, r#""junction":"roundabout""#] {
        let line = r#""geometry":{"type":"LineString","coordinates":[[12.0,41.0],[12.01,41]]}"#;
        let text = format!(r#"{{"type":"Feature","properties":{{{properties}}},{line}}}"#);
        let graph = read_graph(text.as_bytes(), &ReadOptions::new().cost("length")).unwrap().graph;
        assert!(graph.path("12.0, 41.0", "12.01,41").unwrap().is_some(), "{properties}");
        assert!(graph.path("12.01,41", "12,41").unwrap().is_none(), "{properties}");
    }
    let bridge = br#"{"type":"MultiLineString","coordinates":[[[0,0,0],[1,1,0]],[[1,1,8],[2,0,8]]]}"#;
    assert!(read_graph(bridge, &ReadOptions::new()).unwrap().notes[0].contains("different heights"));
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_replaces_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
    std::fs::write(&target, "old").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let file = GraphFile::from(towns());
    file.save(&link).unwrap();
    assert!(link.is_symlink() && std::fs::read(&target).unwrap() == file.to_bytes());
    assert_eq!(file.save(folder.path()).unwrap_err().kind(), std::io::ErrorKind::IsADirectory);
}
