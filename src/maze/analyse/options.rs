//! What to find out about a hack.

use super::evidence::Detail;
use crate::trusted::maze::analysis::AnalysisPart;

const USUAL_MAX_HACKS: usize = 100;

/// What to find out about a hack. The default is every part, up to 100 hacks, and no certificate.
#[derive(Clone, Debug)]
pub struct AnalysisOptions {
    pub(super) parts: Vec<AnalysisPart>,
    pub(super) max_hacks: usize,
    pub(super) number: usize,
    pub(super) detail: Detail,
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        AnalysisOptions {
            parts: AnalysisPart::ALL.into(),
            max_hacks: USUAL_MAX_HACKS,
            number: 1,
            detail: Detail::Nothing,
        }
    }
}

impl AnalysisOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out all but `parts`.
    #[must_use]
    pub fn only(mut self, parts: &[AnalysisPart]) -> Self {
        self.parts.retain(|part| parts.contains(part));
        self
    }

    /// Lists at most this many hacks.
    #[must_use]
    pub fn max_hacks(self, max_hacks: usize) -> Self {
        // A certificate can state no more.
        let max_hacks = max_hacks.min(u32::MAX as usize);
        AnalysisOptions { max_hacks, ..self }
    }

    /// Says which task of its script this is, from 1, as an audit has to find it there.
    #[must_use]
    pub fn task_number(self, number: usize) -> Self {
        AnalysisOptions { number, ..self }
    }

    /// Asks for a certificate. A part is then known only once its proof has passed an audit.
    #[must_use]
    pub fn certified(mut self) -> Self {
        self.detail = self.detail.max(Detail::Certificate);
        self
    }

    /// Asks for a certificate, and for each of its claims as a maze and an ordinary certificate.
    #[must_use]
    pub(crate) fn with_claims(mut self) -> Self {
        self.detail = Detail::Claims;
        self
    }

    pub(super) fn has(&self, part: AnalysisPart) -> bool {
        self.parts.contains(&part)
    }
}
