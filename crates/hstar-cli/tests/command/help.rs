use crate::Home;

fn check(home: &Home, command: &str) -> usize {
    let help = home.run(&format!("{command} --help")).exits(0).out;
    if let Some((_, list)) = help.split_once("Commands:\n") {
        let lines = list.lines().take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
        let names = lines.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        return names.map(|name| check(home, &format!("{command} {name}"))).sum();
    }
    let examples = Vec::from_iter(help.lines().filter_map(|line| line.strip_prefix("  hstar ")));
    assert!(!examples.is_empty(), "{command} has no example");
    for example in examples {
        // An option that does not exist is refused before --help is reached.
        let call = example.split(['|', '>']).next().unwrap().replace('"', "'");
        home.run(&format!("{call} --help")).exits(0);
    }
    1
}

#[test]
fn every_command_has_examples_that_it_takes() {
    assert!(check(&Home::new(), "") > 20);
}

#[test]
fn each_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Home::new().run(&format!("completions {shell}")).exits(0).prints("beam-width");
    }
}
