use hstar::search::{Claim, Limits, Pause, Search, Status};

#[test]
fn a_count_has_all_its_digits() {
    let steps = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)].map(|next| (next, 1));
    let all = Search::from_fns((0, 0), steps, |&at| at == (100, 100)).all_optimal(&Limits::none()).unwrap();
    // 200 choose 100.
    assert_eq!(all.count().unwrap().to_string(), "90548514656103281165404177077484163874504589675413336841320");
    assert_eq!((all.cost(), all.count().unwrap().to_u128(), all.paths().take(9).count()), (Some(200), None, 9));
}

#[test]
fn an_admissible_heuristic_loses_no_path_even_if_it_is_inconsistent() {
    for seed in 0..200 {
        let steps = |&n: &u32| [(n + 1, 2), (n + 2, 4), (n + 3, 7), (n * 2, 9)];
        let search = || Search::from_fns(1, steps, |&n| n == 23);
        let distance =
            |from: u32| hstar::dijkstra(from, |n| steps(n).into_iter().filter(|step| step.0 <= 23), |&n| n == 23);
        let estimate = |&n: &u32| {
            let most = distance(n).unwrap().map_or(0, |path| path.cost());
            oorandom::Rand32::new(seed * 99 + u64::from(n)).rand_range(0..most + 1)
        };
        let plain = search().all_optimal(&Limits::none()).unwrap();
        let guided = search().heuristic_fn(estimate).claim(Claim::Admissible).all_optimal(&Limits::none()).unwrap();
        assert_eq!((guided.cost(), guided.count()), (plain.cost(), plain.count()));
        assert!(guided.is_optimal() && guided.paths().count() == plain.paths().count());
        assert!(!search().heuristic_fn(estimate).all_optimal(&Limits::none()).unwrap().is_optimal());
    }
}

#[test]
fn rounding_ties_but_whole_numbers_do_not() {
    let count = |costs: [f64; 3]| {
        let steps = |&n: &u8| [vec![(1, costs[0]), (2, costs[2])], vec![(2, costs[1])], vec![]][usize::from(n)].clone();
        Search::from_fns(0, steps, |&n| n == 2).all_optimal(&Limits::none()).unwrap().paths().count()
    };
    assert_eq!([count([0.1, 0.2, 0.3]), count([1e13, 1.0, 1e13]), count([2e15, 100.0, 2e15])], [2, 1, 1]);
}

#[test]
fn free_cycles_too_many_to_count_still_give_paths() {
    let clique =
        |&n: &u32| (1..30).chain((n > 0).then_some(30)).map(move |next| (next, u32::from(n == 0 || next == 30)));
    let all = Search::from_fns(0, clique, |&n| n == 30).all_optimal(&Limits::none().expansions(9999)).unwrap();
    assert_eq!((all.status(), all.cost(), all.count()), (Status::Paused(Pause::Expansions), Some(2), None));
    assert_eq!(all.paths().take(500).count(), 500);
    let unlimited = Search::from_fns(0, clique, |&n| n == 30).all_optimal(&Limits::none()).unwrap();
    assert_eq!((unlimited.status(), unlimited.cost(), unlimited.count()), (Status::Solved, Some(2), None));
}

#[test]
fn a_long_chain_of_free_steps_has_one_path() {
    let both_ways = |&n: &u32| [(n + 1, 0u32), (n.saturating_sub(1), 0)];
    let all = Search::from_fns(0, both_ways, |&n| n == 9000).all_optimal(&Limits::none()).unwrap();
    assert_eq!(all.count().and_then(|count| count.to_u128()), Some(1));
}
