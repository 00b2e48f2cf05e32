//! Every claim of a worked solution, against the plain evaluator of random puzzles.

use std::collections::BTreeSet;

use fastrand::Rng;
use sumprod_puzzle::why::{Reason, Topic};
use sumprod_puzzle::worked::{Cause, Group, Views};
use sumprod_puzzle::{Line, Method, Puzzle, Value};

use crate::cut::world;
use crate::definition::{Dialogue, World, truth_of, values};

struct Audit {
    dialogue: Dialogue,
    /// A sum that `secretly` rules out, if any world has it.
    hidden_sum: i64,
    claims: usize,
}

impl Audit {
    fn moment(&self, line: &Line) -> usize {
        self.dialogue.moments[&line.number] + line.rounds[0] as usize - 1
    }

    fn alive(&self, moment: usize) -> &[World] {
        &self.dialogue.states[moment].0
    }

    fn candidates(&self, moment: usize) -> Vec<World> {
        self.alive(moment).iter().copied().filter(|[x, y]| x + y != self.hidden_sum).collect()
    }

    fn seen(&self, player: &str, moment: usize, world: World) -> Vec<Value> {
        let terms = &self.dialogue.states[moment].1[usize::from(player == "P1")];
        terms.iter().map(|(_, term)| Value::Integer(term(world))).collect()
    }

    /// A formula with a quantifier's name in it has no truth of its own, and is passed over.
    fn claim(&mut self, text: &str, moment: usize, world: World, holds: bool) {
        assert!(self.alive(moment).contains(&world));
        if let Some(truth) = truth_of(text, &self.dialogue.states[..=moment], world) {
            assert_eq!(truth, holds, "{text} of {world:?} at {moment} in\n{}", self.dialogue.text);
            self.claims += 1;
        }
    }

    fn views(&self, views: &Views, moment: usize, worlds: &[World]) {
        let all = BTreeSet::from_iter(worlds.iter().map(|&w| self.seen(&views.player, moment, w)));
        assert_eq!(views.count, all.len() as u64);
        assert!(all.iter().take(12).eq(&views.listed));
    }

    /// Its cause must be true of it, and enough to drop any candidate that looks the same.
    fn group(&mut self, group: &Group, now: usize) {
        let (then, worlds) =
            (self.moment(&group.before), Vec::from_iter(group.listed.iter().map(|c| world(c))));
        match &group.cause {
            Cause::Knowledge { views, topic, knows } => {
                if worlds.len() as u64 == group.count {
                    self.views(views, then, &worlds);
                }
                for other in self.alive(now).to_vec() {
                    if views.listed.contains(&self.seen(&views.player, then, other)) {
                        self.claim(
                            &format!("{} knows {}", views.player, about(topic)),
                            then,
                            other,
                            *knows,
                        );
                        assert!(!self.alive(now + 1).contains(&other));
                    }
                }
            }
            Cause::Test { text, holds } => {
                worlds.iter().for_each(|&w| self.claim(&text.text, then, w, *holds))
            }
            Cause::Several | Cause::Others => {}
        }
        assert!(!group.examples.is_empty() || matches!(group.cause, Cause::Several));
        self.reasons(&group.examples, then);
    }

    fn reasons(&mut self, reasons: &[Reason], moment: usize) {
        for reason in reasons {
            match reason {
                Reason::Comparison { candidate, text, holds, .. } => {
                    self.claim(&text.text, moment, world(candidate), *holds)
                }
                Reason::Fact { because, .. } => self.reasons(because, moment),
                Reason::Earlier { before, because } => {
                    self.reasons(because, self.moment(before.as_ref().unwrap()))
                }
                Reason::Knowledge { candidate, view, topic, witness, because, .. } => {
                    let (player, own) = (&view.player, world(candidate));
                    self.claim(
                        &format!("{player} knows {}", about(topic)),
                        moment,
                        own,
                        witness.is_none(),
                    );
                    let fits =
                        |&w: &World| self.seen(player, moment, w) == self.seen(player, moment, own);
                    let fitting =
                        Vec::from_iter(self.alive(moment).iter().copied().filter(fits).map(values));
                    assert_eq!(view.count, fitting.len() as u64);
                    assert!(
                        view.fitting.iter().chain(witness).all(|other| fitting.contains(other))
                    );
                    for other in &view.ruled_out {
                        let (then, other_world) =
                            (self.moment(&other.line), world(&other.candidate));
                        assert!(
                            self.alive(then).contains(&other_world)
                                && !self.alive(then + 1).contains(&other_world)
                        );
                        self.reasons(&other.because, then);
                    }
                    self.reasons(because, moment);
                }
                Reason::Cut => {}
            }
        }
    }
}

fn about(topic: &Topic) -> String {
    match topic {
        Topic::Everything => String::new(),
        Topic::Value(value) => value.to_string(),
        Topic::That(formula) => format!("that {formula}"),
        Topic::Whether(formula) => format!("whether {formula}"),
    }
}

#[test]
fn every_reason_is_true() {
    let mut claims = 0;
    for seed in 0..1200 {
        let dialogue = Dialogue::random(seed, &mut Rng::with_seed(seed));
        let hidden_sum = if seed % 3 == 0 { 3 } else { 99 };
        let secret = if seed % 3 == 0 { "0..5\nsecretly x + y != 3" } else { "0..5\n" };
        let text = dialogue.text.replacen("# Random.\n", "", 1).replacen("0..5", secret, 1);
        let method = [Method::Bulk, Method::Demand][seed as usize % 2];
        let worked = Puzzle::parse(&text).unwrap().restricted(Some(method), None).worked().unwrap();
        let mut audit = Audit { dialogue, hidden_sum, claims };
        for (step, stage) in worked.solution.steps.iter().zip(&worked.stages) {
            let now = audit.moment(&step.line);
            let (before, after) = (audit.candidates(now), audit.candidates(now + 1));
            let fallen = stage.groups.iter().map(|group| group.count as usize).sum::<usize>();
            assert_eq!(
                (fallen, step.remaining as usize),
                (before.len() - after.len(), after.len()),
                "{text}"
            );
            let listed =
                Vec::from_iter(stage.groups.iter().flat_map(|g| &g.listed).map(|c| world(c)));
            assert!(listed.iter().all(|w| before.contains(w) && !after.contains(w)), "{text}");
            assert_eq!(BTreeSet::from_iter(&listed).len(), listed.len(), "{text}");
            stage.groups.iter().for_each(|group| audit.group(group, now));
            audit.reasons(&stage.survivors, now);
            // The check shows each line, or marks it as cut.
            let is_checked = (1..=3).contains(&worked.solution.steps.last().unwrap().remaining);
            assert!(!is_checked || !stage.survivors.is_empty(), "{text}");
            stage.left.iter().for_each(|views| audit.views(views, now, &after));
        }
        claims = audit.claims;
    }
    assert!(claims > 20_000, "{claims}");
}

#[test]
fn a_line_whose_check_is_too_costly_or_too_early_is_marked_as_cut() {
    let text = "choose x, y in 1..40\nA sees x\nB sees y\nrepeat 30\nsay B does not know\nend\nsay x = 1\n\
        say B knows that every(v in 1..40: A does not know that y != v)\nsay y = 2";
    let mut kinds = BTreeSet::new();
    for steps in [100_000, 300_000, 1_000_000, 3_000_000, 100_000_000] {
        let Ok(worked) = Puzzle::parse(text).unwrap().restricted(None, Some(steps)).worked() else {
            continue;
        };
        assert!(worked.stages.iter().all(|stage| !stage.survivors.is_empty()), "{steps}");
        kinds.extend(worked.stages.iter().map(|stage| stage.survivors == [Reason::Cut]));
    }
    assert_eq!(kinds.len(), 2);
}
