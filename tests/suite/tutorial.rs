//! The tutorial's commands, run as they stand on the page.

use std::process::Command;

use crate::support::PROGRAM;

const PAGE: &str = include_str!("../../docs/tutorial.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn each_command_works_and_prints_what_the_page_shows() {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("vale.txt"), blocks("text").next().unwrap()).unwrap();
    let mut printed = String::new();
    for line in blocks("console").flat_map(str::lines) {
        let Some(command) = line.strip_prefix("$ hexcrawl ") else {
            assert!(printed.contains(line), "no `{line}` in:\n{printed}");
            continue;
        };
        let mut program = Command::new(PROGRAM);
        let output = program.args(shell_words::split(command).unwrap()).current_dir(folder.path()).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        printed = String::from_utf8(output.stdout).unwrap();
    }
    assert!(std::fs::read_to_string(folder.path().join("recap.md")).unwrap().contains("The party is lost"));
}
