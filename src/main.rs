//! The `npctype` command.

fn main() -> std::process::ExitCode {
    npctype::cli::main()
}
