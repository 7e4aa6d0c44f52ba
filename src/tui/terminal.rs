//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::ResetColor;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};

use super::frame::{Display, Frame};
use super::theme::Theme;

static TAKEN: AtomicBool = AtomicBool::new(false);
static TOLD_TO_STOP: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    /// Large enough that a frame is one write.
    out: BufWriter<Stdout>,
    /// Blank and of the terminal's size; None when that must be asked again.
    frame: Option<Frame>,
    display: Display,
    mouse: bool,
}

pub enum Input {
    Event(Event),
    Timeout,
    /// The terminal was closed, or the program was asked to end.
    Stop,
}

pub fn require_terminal() -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        "The full screen needs a terminal. In a script, use `hexcrawl do` and `hexcrawl status`."
    );
    Ok(())
}

fn take(mouse: bool) -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // Old Windows consoles refuse this; elsewhere it keeps pasted text from being read as steps.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    if mouse { execute!(io::stdout(), event::EnableMouseCapture) } else { Ok(()) }
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

/// A signal asks the event loop to stop, so that the save is brought up to date first.
#[cfg(unix)]
fn catch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        // Ctrl-C in $EDITOR is for the editor.
        let Some(signal) =
            signals.forever().find(|&signal| TAKEN.load(Ordering::SeqCst) || matches!(signal, SIGHUP | SIGTERM))
        else {
            return;
        };
        TOLD_TO_STOP.store(true, Ordering::SeqCst);
        // A resize is the one thing that wakes crossterm's wait.
        let _ = signal_hook::low_level::raise(SIGWINCH);
        std::thread::sleep(Duration::from_secs(3));
        give_back();
        std::process::exit(128 + signal);
    })?;
    Ok(())
}

impl Terminal {
    pub fn start(mouse: bool) -> Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // The game outlasts a panic in an export or a forecast, and still needs the terminal.
            if std::thread::current().name() == Some("main") {
                give_back();
            }
            report(panic);
        }));
        let terminal = Self {
            out: BufWriter::with_capacity(1 << 18, io::stdout()),
            frame: None,
            display: Display::default(),
            mouse,
        };
        take(mouse)?;
        #[cfg(unix)]
        catch_signals()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, theme: &Theme, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let frame = match &mut self.frame {
            Some(frame) => frame,
            none => {
                self.display = Display::default();
                none.insert(Frame::new(crossterm::terminal::size()?, theme))
            }
        };
        draw(frame);
        theme.finish(frame.buffer_mut());
        self.display.show(frame, &mut self.out)?;
        // Now, while nobody waits.
        frame.wipe(theme);
        Ok(())
    }

    /// Sleeps until there is something to answer, or for `patience`.
    pub fn next(&mut self, patience: Option<Duration>) -> Input {
        loop {
            let ready = patience.map_or(Ok(true), event::poll);
            let event = ready.and_then(|ready| ready.then(event::read).transpose());
            return match event {
                _ if TOLD_TO_STOP.load(Ordering::SeqCst) => Input::Stop,
                Err(_) => Input::Stop,
                Ok(None) => Input::Timeout,
                Ok(Some(Event::Key(key))) if key.kind == KeyEventKind::Release => continue,
                Ok(Some(Event::Mouse(mouse))) if mouse.kind == event::MouseEventKind::Moved => continue,
                Ok(Some(Event::Key(key))) if (key.code, key.modifiers) == (KeyCode::Char(']'), KeyModifiers::ALT) => {
                    skip_late_reply();
                    continue;
                }
                Ok(Some(event)) => {
                    self.frame.take_if(|_| matches!(event, Event::Resize(..)));
                    Input::Event(event)
                }
            };
        }
    }

    /// Lends the terminal to another program.
    pub fn lend<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        give_back();
        let result = work();
        take(self.mouse)?;
        self.frame = None;
        Ok(result)
    }
}

/// A slow link can deliver the answer about the background after we stopped waiting. Its letters must not move the party.
fn skip_late_reply() {
    while event::poll(Duration::from_millis(50)).is_ok_and(|ready| ready) {
        if !matches!(event::read(), Ok(Event::Key(key)) if !key.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::CONTROL))
        {
            break;
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}
