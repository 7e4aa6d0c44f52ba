//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use super::theme::Theme;

static TAKEN: AtomicBool = AtomicBool::new(false);
static TOLD_TO_STOP: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>,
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
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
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
            give_back();
            report(panic);
        }));
        // One write for a whole frame.
        let screen = ratatui::Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 18, io::stdout())))?;
        let terminal = Self { screen, mouse };
        take(mouse)?;
        #[cfg(unix)]
        catch_signals()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, theme: &Theme, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.screen.draw(|frame| super::paint::whole_frame(frame, theme, draw)).map(drop)
    }

    /// Sleeps until there is something to answer, or for `patience`.
    pub fn next(&self, patience: Option<Duration>) -> Input {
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
                Ok(Some(event)) => Input::Event(event),
            };
        }
    }

    /// Lends the terminal to another program.
    pub fn lend<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        give_back();
        let result = work();
        take(self.mouse)?;
        let area = self.screen.get_frame().area();
        self.screen.resize(area)?;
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
        // Shown here, ratatui does not try to on a terminal that may be gone.
        let _ = self.screen.show_cursor();
        give_back();
    }
}
