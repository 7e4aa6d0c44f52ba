fn main() -> std::process::ExitCode {
    hexcrawl::cli::main()
}
