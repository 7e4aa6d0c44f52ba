//! `hexcrawl man`: one page for the program and all its subcommands.

use std::io::Write;

use anyhow::Result;
use clap_mangen::Man;

pub fn write(mut program: clap::Command, out: &mut dyn Write) -> Result<()> {
    program = program.disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    let sections = [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ];
    sections.iter().try_for_each(|section| section(&page, out))?;
    for subcommand in program.get_subcommands() {
        let (page, mut roff) = (Man::new(subcommand.clone()), Vec::new());
        let sections = [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section];
        sections.iter().try_for_each(|section| section(&page, &mut roff))?;
        // Its own headings would stand level with the page's.
        writeln!(out, ".SH \"HEXCRAWL {}\"", subcommand.get_name().to_uppercase())?;
        String::from_utf8(roff)?
            .lines()
            .try_for_each(|line| writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line }))?;
    }
    Ok(())
}
