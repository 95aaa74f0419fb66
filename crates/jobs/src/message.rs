//! Jobs and their outputs as bytes. A request is the job's name and then the job, in MessagePack.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Work that is too slow for the UI thread. A new kind also gets a line in `WORKERS`.
pub trait Job: Serialize + DeserializeOwned + 'static {
    /// Tells this kind of job from all others.
    const NAME: &str;
    /// What comes of it.
    type Output: Serialize + DeserializeOwned;

    /// Does the work.
    fn run(self) -> Self::Output;
}

/// A message that its reader cannot understand. Both ends come from one build, so this is a bug.
#[derive(Debug, thiserror::Error)]
#[error("a job's message is garbled: {0}")]
pub struct Garbled(String);

/// The bytes that ask for `job` to be done.
pub fn request<J: Job>(job: &J) -> Vec<u8> {
    let mut bytes = encode(&J::NAME);
    bytes.append(&mut encode(job));
    bytes
}

/// The output of a job of the kind `J`.
pub fn reply<J: Job>(bytes: &[u8]) -> Result<J::Output, Garbled> {
    decode(bytes)
}

/// Does one kind of job.
pub(crate) struct Worker {
    name: &'static str,
    run: fn(&[u8]) -> Result<Vec<u8>, Garbled>,
}

impl Worker {
    pub(crate) const fn of<J: Job>() -> Self {
        Self { name: J::NAME, run: |job| Ok(encode(&decode::<J>(job)?.run())) }
    }
}

pub(crate) fn perform(workers: &[Worker], mut request: &[u8]) -> Result<Vec<u8>, Garbled> {
    let name: String = rmp_serde::from_read(&mut request).map_err(garbled)?;
    let worker = workers.iter().find(|worker| worker.name == name);
    (worker.ok_or_else(|| Garbled(format!("no job is called {name}")))?.run)(request)
}

/// Fields are named, because the stored formats leave out those that are empty.
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data can be written to memory")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Garbled> {
    rmp_serde::from_slice(bytes).map_err(garbled)
}

fn garbled(error: rmp_serde::decode::Error) -> Garbled {
    Garbled(error.to_string())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_two_jobs_share_a_name() {
        let names: HashSet<_> = crate::WORKERS.iter().map(|worker| worker.name).collect();
        assert_eq!(names.len(), crate::WORKERS.len());
    }

    #[test]
    fn an_unknown_job_is_refused_by_name() {
        let refusal = crate::perform(&super::encode(&"juggle")).unwrap_err();
        assert!(refusal.to_string().ends_with("no job is called juggle"));
    }
}
