fn main() -> std::process::ExitCode {
    antgolf::command_line()
}
