//! `hexcrawl serve`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::say;
use crate::store::Follower;
use crate::web::{Server, qr_lines};

const POLL: Duration = Duration::from_millis(15);

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// The port to listen on; without it, 8737 or else any that is free
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the page to the room's network, at a secret address shown with a QR code
    #[arg(long)]
    room: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut follower = Follower::open(&args.file)?;
    let server = Server::start(follower.campaign(), args.port, args.room)?;
    say(out, server.address())?;
    out.flush()?;
    // A script that has read the address may close the pipe, and the page is served all the same.
    let _ = explain(&server, args.room, out);
    loop {
        match follower.refresh() {
            Ok(true) => server.publish(follower.campaign()),
            Ok(false) => {}
            Err(error) => drop(say(&mut io::stderr(), format_args!("hexcrawl: {error:#}; the page stays as it was"))),
        }
        std::thread::sleep(POLL);
    }
}

fn explain(server: &Server, room: bool, out: &mut dyn Write) -> io::Result<()> {
    if room {
        // A camera needs black on white, whatever the terminal's colours.
        let (on, off) = if io::stdout().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
        qr_lines(server.address()).iter().try_for_each(|line| writeln!(out, "{on}{line}{off}"))?;
    }
    let who = if room { "Anyone on this network with the address" } else { "Only this machine (see --room)" };
    writeln!(out, "{who} can see the players' map. Ctrl+C stops it.")?;
    out.flush()
}
