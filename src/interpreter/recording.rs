//! The calls that start and stop a recording.

use crate::interpreter::Interpreter;
use crate::interpreter::capture::Capture;
use crate::recording::Recorder;

impl Interpreter {
    /// Starts recording with `recorder`, replacing any current one. Recording changes no command, trace or
    /// save.
    ///
    /// A clone has no recorder, and [`clone_from`](Clone::clone_from) keeps the destination's recorder.
    pub fn record(&mut self, recorder: Recorder) -> &mut Recorder {
        self.stop_recording();
        let capture = Capture::new(recorder, &mut self.runtime, &self.former_sources);
        &mut self.capture.insert(Box::new(capture)).recorder
    }

    /// The recorder, if there is one.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.capture.as_mut().map(|capture| &mut capture.recorder)
    }

    /// Detaches and returns the recorder, to [`finish`](Recorder::finish), to [`dump`](Recorder::dump), or to
    /// attach to a restored interpreter.
    pub fn stop_recording(&mut self) -> Option<Recorder> {
        let capture = self.capture.take()?;
        for outbox in &mut self.thread_outboxes {
            outbox.capture_buffer = None;
        }
        self.runtime.outbox.capture_buffer = None;
        Some(capture.recorder)
    }
}
