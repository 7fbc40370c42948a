//! The `hstar` command.

fn main() -> std::process::ExitCode {
    hstar_cli::run(std::env::args_os().collect()).into()
}
