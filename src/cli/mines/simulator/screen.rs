//! A game in motion on the terminal: the board, the score, the time for each mine, and the clock.
//!
//! It draws in place on standard error and hides nothing, so an interrupt leaves the terminal usable.

use super::{board, report};
use crate::Cancel;
use crate::cli::Failure;
use crate::mines::Direction;
use crate::mines::simulator::{Play, PlayError};
use clap::Args;
use console::{Key, Term};
use jiff::Timestamp;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The longest wait between two drawings, which keeps the clock running.
const TICK: Duration = Duration::from_millis(100);

#[derive(Args)]
pub(super) struct Pace {
    /// Milliseconds between moves on the terminal
    #[arg(long, value_name = "MS", default_value_t = 120)]
    delay: u32,
}

pub(super) struct Screen {
    terminal: Term,
    /// The lines of the last drawing, which the next one replaces.
    drawn: usize,
}

impl Screen {
    /// The screen, if standard error is a terminal.
    pub fn open() -> Option<Screen> {
        Some(Screen { terminal: Term::buffered_stderr(), drawn: 0 }).filter(|screen| screen.terminal.is_term())
    }

    /// Shows a robot or a recording to the end of its game. A terminal that fails does not stop it.
    pub fn watch(mut self, play: &mut Play, pace: &Pace, cancel: &Cancel) -> Result<(), PlayError> {
        while !play.view().is_over() {
            let due = Instant::now() + Duration::from_millis(pace.delay.into());
            while self.draw(play, "").is_ok() && !cancel.is_cancelled() {
                thread::sleep(due.saturating_duration_since(Instant::now()).min(TICK));
                if Instant::now() >= due {
                    break;
                }
            }
            play.advance(cancel)?;
        }
        Ok(())
    }

    /// Moves by the keyboard, until the game is over or the person quits.
    pub fn drive(mut self, play: &mut Play) -> Result<(), Failure> {
        let broken = |error: io::Error| Failure::Input(format!("cannot use the terminal: {error}"));
        while !play.view().is_over() {
            // The terminal is raw while a key is awaited, so no reader may be left waiting at the end.
            let (sender, keys) = mpsc::channel();
            thread::spawn(move || sender.send(Term::stderr().read_key_raw()));
            let key = loop {
                let _ = self.draw(play, "arrow keys move, q quits");
                match keys.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Timeout) => {}
                    key => break key.unwrap_or(Ok(Key::CtrlC)).map_err(broken)?,
                }
            };
            let direction = match key {
                Key::ArrowUp => Direction::Up,
                Key::ArrowDown => Direction::Down,
                Key::ArrowLeft => Direction::Left,
                Key::ArrowRight => Direction::Right,
                Key::Char('q' | 'Q') | Key::CtrlC => break,
                _ => continue,
            };
            match play.steer(direction) {
                Ok(()) | Err(PlayError::Move(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn draw(&mut self, play: &Play, hint: &str) -> io::Result<()> {
        let (height, width) = self.terminal.size();
        let mut lines = frame(play, Timestamp::now(), hint);
        // A line that wraps or scrolls away could not be drawn over.
        lines.truncate(height.into());
        self.rewind()?;
        for (number, line) in lines.iter().enumerate() {
            self.terminal.write_str(if number == 0 { "" } else { "\n" })?;
            self.terminal.clear_line()?;
            self.terminal.write_str(&console::truncate_str(line, width.into(), ""))?;
        }
        self.drawn = lines.len();
        self.terminal.flush()
    }

    fn rewind(&self) -> io::Result<()> {
        self.terminal.move_cursor_up(self.drawn.saturating_sub(1))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.rewind().and(self.terminal.clear_to_end_of_screen()).and(self.terminal.flush());
    }
}

/// The largest board fits 80 by 24, with the latest mines beside it.
fn frame(play: &Play, now: Timestamp, hint: &str) -> Vec<String> {
    let view = play.view();
    let (score, moves, seconds) = (view.score(), view.moves(), play.elapsed().as_secs_f64());
    let mut lines = vec![
        format!("{}   {}", report::local(now), report::title(play.player(), view)),
        format!(
            "score {score}   mines {}/{}   moves {moves}   time {seconds:.1} s   {hint}",
            view.exploded(),
            view.mines()
        ),
    ];
    let mines = (1..).zip(play.explosions()).skip(view.exploded().saturating_sub(view.size().into()));
    let times = mines.map(|(number, mine)| format!("{number:4}{:6}{:6.2}s", mine.moves, mine.time.as_secs_f64()));
    let panel = ["   # moves   time".into()].into_iter().chain(times).chain(std::iter::repeat(String::new()));
    lines.extend(board::lines(view, play.deductions(), true).into_iter().zip(panel).map(|(row, mine)| row + &mine));
    lines.push(report::legend(play));
    lines
}
