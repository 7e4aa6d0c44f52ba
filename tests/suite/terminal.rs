//! A program on a real terminal of 120 by 40.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// What a program may ask of its terminal on starting, and the answers of a dark one.
const REPLIES: [(&str, &str); 4] = [
    ("\x1b]10;?", "\x1b]10;rgb:ffff/ffff/ffff\x1b\\"),
    ("\x1b]11;?", "\x1b]11;rgb:0000/0000/0000\x1b\\"),
    ("\x1b[6n", "\x1b[1;1R"),
    ("\x1b[c", "\x1b[?62;22c"),
];

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub screen: vt100::Parser,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// The program keeps its settings and its list of campaigns under `home`.
    pub fn start(program: &str, args: &[&str], home: &std::path::Path) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(home);
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        for folder in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"] {
            command.env(folder, home);
        }
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        let child = pty.slave.spawn_command(command).unwrap();
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send((Instant::now(), buffer[..length].to_vec()));
            }
        });
        let (keyboard, screen) =
            (pty.master.take_writer().unwrap(), vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0));
        Self { child, screen, keyboard, output, _master: pty.master }
    }

    pub fn press(&mut self, keys: &str) {
        // The program may have just quit.
        let _ = self.keyboard.write_all(keys.as_bytes());
    }

    /// Draws the next piece of output, and tells when it came. None if none comes in time, or the program has gone.
    pub fn draw(&mut self, patience: Duration) -> Option<Instant> {
        let (came, bytes) = self.output.recv_timeout(patience).ok()?;
        for (query, reply) in REPLIES {
            if memchr::memmem::find(&bytes, query.as_bytes()).is_some() {
                self.press(reply);
            }
        }
        self.screen.process(&bytes);
        Some(came)
    }

    /// Draws until the screen shows `text`, and tells when that came.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> Instant {
        while let Some(came) = self.draw(Duration::from_secs(60)) {
            if self.screen.screen().contents().contains(text) {
                return came;
            }
        }
        panic!("no `{text}` in:\n{}", self.screen.screen().contents());
    }

    pub fn kill(&mut self) {
        if let (Ok(None), Some(id)) = (self.child.try_wait(), self.child.process_id()) {
            // SAFETY: it takes no pointers, and the child has not been waited for, so the id is still its own.
            unsafe { libc::kill(id as i32, libc::SIGKILL) };
            let _ = self.child.wait();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.kill();
    }
}
