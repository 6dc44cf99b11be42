//! The step that takes values out of the configuration.

use super::advice::flag;
use super::blame::Complaint;
use super::creation::Object;
use super::draft::Draft;
use super::setback::Attempt;
use super::test::Test;
use super::traffic::Haste;

impl Test<'_> {
    /// Takes away all that the updates added. Many APIs cannot unset a value, which is no fault of a definition.
    pub fn removal(&mut self, object: &mut Object, least: &Draft) -> Attempt<()> {
        let subject = self.subject;
        let mut nodes = subject
            .sampler
            .removable(&object.draft.choice, subject.kind.case.settles);
        nodes.retain(|node| !least.has(*node));
        self.begin("removal of values");
        while !nodes.is_empty() {
            let before = object.settled.held.clone();
            let draft = (nodes.iter()).fold(object.draft.clone(), |draft, node| {
                subject.dropping(&draft, *node)
            });
            let setback = match self.change(object, &draft, Haste::Never) {
                Ok(()) => break,
                Err(setback) if setback.ends_run() => return Err(setback),
                Err(setback) => setback,
            };
            let named = Complaint::of(&setback).names(subject, &object.draft);
            let is_refused = setback.traffic.refusal().is_some();
            let blamed = Vec::from_iter(nodes.extract_if(.., |node| named.contains(node)));
            let now = subject.held(&object.settled.instance).unwrap_or_default();
            let stays = |node: &&usize| {
                is_refused || subject.at(&now, **node) == subject.at(&before, **node)
            };
            for node in blamed
                .iter()
                .filter(stays)
                .filter(|node| subject.sampler.is_leaf(**node))
            {
                let problem = "the API does not unset it, so an apply fails for whoever removes it";
                self.warn(
                    problem,
                    &Default::default(),
                    (Some(*node), flag("default_from_api")),
                );
            }
            if blamed.is_empty() {
                self.warn(&setback.summary(), &setback.traffic, (None, None));
            }
            if blamed.is_empty() || !is_refused {
                break;
            }
        }
        Ok(())
    }
}
