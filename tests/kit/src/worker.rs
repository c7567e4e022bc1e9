//! A parallel-for as an engine has it: a thread that outlives the batches, and shared work.

use crate::host::Host;
use kerf::ffi::*;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock, Mutex};

type Job = Box<dyn FnOnce() + Send>;

static WORKER: LazyLock<Mutex<(Sender<Job>, Receiver<()>)>> = LazyLock::new(|| {
    let ((jobs, queue), (finish, finished)) = (channel::<Job>(), channel());
    std::thread::spawn(move || {
        for job in queue {
            job();
            finish.send(()).unwrap();
        }
    });
    Mutex::new((jobs, finished))
});

impl Host {
    /// A context whose batches the caller shares with one waiting thread.
    pub fn with_worker() -> Self {
        Self::with(&KerfContextDesc { parallel_for: Some(share), ..Default::default() })
    }
}

unsafe extern "C" fn share(
    _: *mut c_void,
    count: u32,
    range: u32,
    task: KerfTask,
    data: *mut c_void,
) {
    let (task, address, next) =
        (task.unwrap(), data.expose_provenance(), Arc::new(AtomicU32::new(0)));
    let work = move || {
        let starts = std::iter::repeat_with(|| next.fetch_add(range, Relaxed));
        for begin in starts.take_while(|&begin| begin < count) {
            unsafe {
                task(
                    std::ptr::with_exposed_provenance_mut(address),
                    begin,
                    count.min(begin + range),
                )
            };
        }
    };
    let (jobs, finished) = &*WORKER.lock().unwrap();
    jobs.send(Box::new(work.clone())).unwrap();
    work();
    finished.recv().unwrap();
}
