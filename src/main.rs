//! The `minewire` program.

fn main() -> std::process::ExitCode {
    minewire::__main()
}
