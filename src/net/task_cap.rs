//! A cap on connections that are cheap to lose. The oldest gives way to a newcomer, so silent
//! clients cannot keep anyone out.

use std::collections::VecDeque;

use tokio::task::JoinHandle;

pub(crate) struct TaskCap {
    most: usize,
    tasks: VecDeque<JoinHandle<()>>,
}

impl TaskCap {
    pub(crate) fn new(most: usize) -> Self {
        Self { most, tasks: VecDeque::new() }
    }

    /// Returns once the task that had to give way, if one did, has closed its socket.
    pub(crate) async fn admit(&mut self, task: JoinHandle<()>) {
        if self.tasks.len() >= self.most {
            self.tasks.retain(|task| !task.is_finished());
        }
        self.tasks.push_back(task);
        if self.tasks.len() > self.most
            && let Some(oldest) = self.tasks.pop_front()
        {
            oldest.abort();
            let _ = oldest.await;
        }
    }
}

impl Drop for TaskCap {
    fn drop(&mut self) {
        self.tasks.iter().for_each(JoinHandle::abort);
    }
}
