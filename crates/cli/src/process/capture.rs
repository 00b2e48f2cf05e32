//! Reads what a program writes, up to a limit.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// A stream that a thread reads until it ends or passes a limit.
pub struct Capture {
    shared: Arc<(Mutex<Vec<u8>>, AtomicBool)>,
    /// Disconnects when the thread ends.
    done: mpsc::Receiver<()>,
}

impl Capture {
    pub fn start(stream: Option<impl Read + Send + 'static>, limit: u64) -> Self {
        let (alive, done) = mpsc::channel();
        let capture = Self { shared: Arc::default(), done };
        let shared = Arc::clone(&capture.shared);
        thread::spawn(move || {
            let (_alive, (bytes, is_flooded)) = (alive, &*shared);
            let Some(mut stream) = stream else { return };
            let mut buffer = [0; 1 << 15];
            while !is_flooded.load(SeqCst) {
                let count = match stream.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => break,
                    Ok(count) => count,
                };
                let mut bytes = bytes.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&buffer[..count]);
                is_flooded.store(bytes.len() as u64 > limit, SeqCst);
            }
        });
        capture
    }

    pub fn is_flooded(&self) -> bool {
        self.shared.1.load(SeqCst)
    }

    /// Gives a program's helpers, such as a `tee`, time to pass on the output of one that has ended.
    /// It waits until the stream closes, or has had something and then fallen quiet.
    pub fn wait_for_late_output(&self) {
        const QUIET: Duration = Duration::from_millis(100);
        const MOST_WAITS: usize = 10;
        let length = || self.shared.0.lock().unwrap_or_else(PoisonError::into_inner).len();
        for _ in 0..MOST_WAITS {
            let before = length();
            let is_closed = self.done.recv_timeout(QUIET) != Err(mpsc::RecvTimeoutError::Timeout);
            if is_closed || (before > 0 && length() == before) {
                return;
            }
        }
    }

    /// What was written. The wait is bounded in case a process beyond our reach holds the pipe.
    pub fn finish(&self) -> Vec<u8> {
        let _ = self.done.recv_timeout(Duration::from_secs(2));
        std::mem::take(&mut self.shared.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
