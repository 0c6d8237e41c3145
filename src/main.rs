//! The `promet` command.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    promet::run_command_line()
}
