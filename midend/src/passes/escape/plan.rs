//! Decides where each allocation is virtual, without changing anything.
//!
//! A loop's header first takes whatever arrives from above to stay virtual. A name for which a back edge disagrees is
//! denied there, and the walk starts again. So is an allocation that would gain nothing.

use super::step::{self, Form, Step};
use super::tails::Tail;
use crate::context::Cx;
use crate::passes::flow::root;
use crate::resume::describes_exit;
use aotc_ir::high::{Body, Constant};
use aotc_ir::{Block, Cfg, Edge, Exit, Liveness, Value, ValueSet};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Real functions settle in three or four.
const MAX_WALKS: usize = 16;
/// An allocation that would be built in more places is left where it is.
const MAX_BUILT: usize = 4;

/// Each name that has been virtual, with its form if it still is.
pub type Forms = BTreeMap<Value, Option<Form>>;

#[derive(Default)]
pub struct Plan {
    pub allocations: ValueSet,
    /// What each value is another name for.
    pub roots: Vec<Value>,
    /// At the start of each block that can run.
    pub entries: SecondaryMap<Block, Option<Forms>>,
    pub steps: FxHashMap<Value, Step>,
    /// The only edge that a branch on a virtual allocation can take.
    pub taken: FxHashMap<Block, usize>,
    /// Where copying some code first would let more be replaced.
    pub tails: Vec<Tail>,
}

/// What replacing would bring, for the names that one allocation may have.
#[derive(Clone, Copy, Default)]
struct Worth {
    is_ever_saved: bool,
    writes: usize,
    built: usize,
}

struct Walk<'a> {
    cx: &'a Cx,
    body: &'a Body,
    cfg: &'a Cfg,
    liveness: &'a Liveness,
    plan: &'a mut Plan,
    denied: &'a mut FxHashSet<(Block, Value)>,
    worth: FxHashMap<Value, Worth>,
    /// Each parameter that is virtual, with each name that passes to it.
    passed_on: Vec<(Value, Value)>,
    tails: Vec<Tail>,
}

impl Plan {
    /// Nothing if there is no allocation, or the walks do not settle.
    pub fn new(cx: &Cx, body: &Body, cfg: &Cfg) -> Option<Plan> {
        let insts = cfg.order.iter().flat_map(|&block| &body[block].insts).copied();
        let allocations: ValueSet = insts.filter(|&inst| Form::of(body, &body[inst]).is_some()).collect();
        allocations.first()?;
        let roots = body.nodes.keys().map(|value| root(body, value)).collect();
        let mut plan = Plan { allocations, roots, ..Plan::default() };
        let names = plan.possible_names(body, cfg);
        let liveness =
            Liveness::of_names(body, cfg, |value| Some(plan.root(value)).filter(|name| names.contains(name)));
        let mut denied = FxHashSet::default();
        for _ in 0..MAX_WALKS {
            let before = (denied.len(), plan.allocations.len());
            let (worth, passed_on, tails) = Default::default();
            let (liveness, denied) = (&liveness, &mut denied);
            let mut walk = Walk { cx, body, cfg, liveness, plan: &mut plan, denied, worth, passed_on, tails };
            walk.run();
            if walk.denied.len() == before.0 {
                walk.drop_worthless();
                if walk.plan.tails.is_empty() {
                    walk.plan.tails = walk.tails;
                }
            }
            if plan.allocations.is_empty() || (denied.len(), plan.allocations.len()) == before {
                return Some(plan);
            }
        }
        None
    }

    pub fn root(&self, value: Value) -> Value {
        self.roots.get(value.as_u32() as usize).copied().unwrap_or(value)
    }

    /// The allocations, and the parameters that they may reach.
    fn possible_names(&self, body: &Body, cfg: &Cfg) -> ValueSet {
        let mut names = self.allocations.clone();
        for &block in &cfg.order {
            for edge in &body[block].term.edges {
                for (&arg, &param) in edge.args.iter().zip(&body[edge.to].params) {
                    if names.contains(&self.root(arg)) {
                        names.insert(param);
                    }
                }
            }
        }
        names
    }

    /// The indices of the edges that a block can take.
    pub fn edges(&self, body: &Body, block: Block) -> std::ops::Range<usize> {
        self.taken.get(&block).map_or(0..body[block].term.edges.len(), |&only| only..only + 1)
    }
}

impl Walk<'_> {
    fn run(&mut self) {
        (self.plan.entries, self.plan.steps, self.plan.taken) = Default::default();
        let mut arriving = SecondaryMap::<Block, Vec<(Block, usize)>>::new();
        let mut leaving = SecondaryMap::<Block, Forms>::new();
        for &block in &self.cfg.order {
            if block != Block::ENTRY && arriving[block].is_empty() {
                continue;
            }
            let mut forms = self.merge(block, &arriving[block], &leaving);
            self.plan.entries[block] = Some(forms.clone());
            self.find_tail(block, &arriving[block], &leaving);
            for &(from, index) in &arriving[block] {
                self.cross(from, index, &leaving[from]);
            }
            self.body[block].insts.iter().for_each(|&inst| self.visit(inst, &mut forms));
            self.end(block, &mut forms);
            for index in self.plan.edges(self.body, block) {
                let to = self.body[block].term.edges[index].to;
                if self.cfg.rank(to) > self.cfg.rank(block) {
                    arriving[to].push((block, index));
                } else {
                    self.cross(block, index, &forms);
                }
            }
            leaving[block] = forms;
        }
    }

    /// Each name at the edge's target that comes from one in `forms`, with that one and the form that it can keep.
    fn carried(&self, edge: &Edge, forms: &Forms) -> Vec<(Value, Value, Option<Form>)> {
        let live = self.liveness.live_in(edge.to).iter().map(|&name| (name, name));
        let params = self.body[edge.to].params.iter().zip(&edge.args).map(|(&to, &arg)| (to, self.plan.root(arg)));
        let pairs: Vec<(Value, Value)> = live.chain(params).filter(|pair| forms.contains_key(&pair.1)).collect();
        let mut counts = FxHashMap::<Value, usize>::default();
        pairs.iter().for_each(|pair| *counts.entry(pair.1).or_default() += 1);
        pairs.into_iter().map(|(to, from)| (to, from, forms[&from].filter(|_| counts[&from] == 1))).collect()
    }

    fn merge(&self, block: Block, edges: &[(Block, usize)], leaving: &SecondaryMap<Block, Forms>) -> Forms {
        let mut each = edges.iter().map(|&(from, index)| -> Forms {
            let carried = self.carried(&self.body[from].term.edges[index], &leaving[from]);
            carried.into_iter().map(|(name, _, form)| (name, form)).collect()
        });
        let mut forms = each.next().unwrap_or_default();
        for other in each {
            forms.iter_mut().for_each(|(name, form)| *form = form.filter(|_| other.get(name) == Some(form)));
            // Where the first edge does not track a name, it brings an ordinary value.
            other.into_keys().for_each(|name| _ = forms.entry(name).or_insert(None));
        }
        forms.iter_mut().for_each(|(&name, form)| *form = form.filter(|_| !self.denied.contains(&(block, name))));
        forms.retain(|name, form| form.is_some() || !self.body[block].params.contains(name));
        forms
    }

    /// Looks for an allocation that reaches a join both virtual and built.
    fn find_tail(&mut self, block: Block, edges: &[(Block, usize)], leaving: &SecondaryMap<Block, Forms>) {
        for &name in self.liveness.live_in(block).iter().filter(|_| edges.len() > 1) {
            let is_virtual = |edge: &(Block, usize)| leaving[edge.0].get(&name).is_some_and(Option::is_some);
            if edges.iter().any(|edge| is_virtual(edge) && !self.body[edge.0].cold) {
                let built = edges.iter().copied().filter(|edge| !is_virtual(edge)).collect();
                self.tails.extend(Tail::new(self.body, self.cfg, self.liveness, name, built));
            }
        }
    }

    /// Holds an edge to what its target expects.
    fn cross(&mut self, from: Block, index: usize, forms: &Forms) {
        let (term, edge) = (&self.body[from].term, &self.body[from].term.edges[index]);
        let carried = self.carried(edge, forms);
        let expected = self.plan.entries[edge.to].as_ref().expect("the target has been entered");
        for (&name, form) in expected.iter().filter(|entry| entry.1.is_some()) {
            if !carried.iter().any(|(to, _, brought)| *to == name && brought == form) {
                self.denied.insert((edge.to, name));
            }
        }
        let is_usual = !self.body[from].cold && !self.body[edge.to].cold && (term.exit != Exit::Catch || index == 0);
        for (&name, _) in forms.iter().filter(|entry| entry.1.is_some()) {
            match carried.iter().find(|carried| carried.1 == name) {
                Some(&(to, ..)) if expected.get(&to).is_some_and(Option::is_some) => {
                    self.passed_on.extend((to != name).then_some((to, name)));
                }
                Some(_) => self.worth.entry(name).or_default().built += 1,
                None => self.worth.entry(name).or_default().is_ever_saved |= is_usual,
            }
        }
    }

    fn build(&mut self, name: Value, forms: &mut Forms) {
        if forms.get_mut(&name).and_then(Option::take).is_some() {
            self.worth.entry(name).or_default().built += 1;
        }
    }

    fn visit(&mut self, inst: Value, forms: &mut Forms) {
        let node = &self.body[inst];
        if describes_exit(node.op) {
            return;
        }
        let names: SmallVec<[Value; 4]> = node.args.iter().map(|&arg| self.plan.root(arg)).collect();
        let operands: SmallVec<[Option<Form>; 4]> = names.iter().map(|name| *forms.get(name)?).collect();
        if operands.iter().any(Option::is_some) {
            let step = step::of(self.cx, self.body, inst, &operands, names.get(1) == Some(&names[0]));
            // What is also handed on, as in `o.self = o`, must exist.
            let is_kept_apart = |step: &Step| {
                let (kept, built): (Vec<usize>, Vec<usize>) = (0..names.len()).partition(|&index| step.absorbs(index));
                kept.iter().all(|&kept| built.iter().all(|&built| names[kept] != names[built]))
            };
            let step = step.filter(is_kept_apart);
            for (_, &name) in names.iter().enumerate().filter(|&(index, _)| !step.is_some_and(|it| it.absorbs(index))) {
                self.build(name, forms);
            }
            if let Some(Step::Write { form, .. } | Step::Extend(_, form)) = step {
                forms.insert(names[0], Some(form));
                self.worth.entry(names[0]).or_default().writes += 1;
            }
            self.plan.steps.extend(step.map(|step| (inst, step)));
        }
        if self.plan.allocations.contains(&inst) {
            forms.insert(inst, Form::of(self.body, node));
        }
    }

    fn end(&mut self, block: Block, forms: &mut Forms) {
        let data = &self.body[block];
        let Some(operand) = data.term.operand else { return };
        self.build(self.plan.root(operand), forms);
        match (data.term.exit, self.plan.steps.get(&operand)) {
            (Exit::Branch, Some(&(Step::Constant(Constant::Bool(holds)) | Step::Compare(holds)))) => {
                self.plan.taken.insert(block, usize::from(!holds));
            }
            (Exit::Return, _) if !data.cold => {
                for (&name, _) in forms.iter().filter(|entry| entry.1.is_some()) {
                    self.worth.entry(name).or_default().is_ever_saved = true;
                }
            }
            _ => {}
        }
    }

    /// One that is always built still gains if that takes in its first stores.
    fn drop_worthless(&mut self) {
        let mut leaders = FxHashMap::<Value, Value>::default();
        let leader = |leaders: &FxHashMap<Value, Value>, name| {
            std::iter::successors(Some(name), |name| leaders.get(name).copied()).last().unwrap_or(name)
        };
        for &(param, name) in &self.passed_on {
            let (param, name) = (leader(&leaders, param), leader(&leaders, name));
            leaders.extend((param != name).then_some((param, name)));
        }
        let mut totals = FxHashMap::<Value, Worth>::default();
        for (&name, worth) in &self.worth {
            let total = totals.entry(leader(&leaders, name)).or_default();
            total.is_ever_saved |= worth.is_ever_saved;
            (total.writes, total.built) = (total.writes + worth.writes, total.built + worth.built);
        }
        self.plan.allocations.retain(|&allocation| {
            let Worth { is_ever_saved, writes, built } =
                totals.get(&leader(&leaders, allocation)).copied().unwrap_or_default();
            built == 0 || (is_ever_saved && built <= MAX_BUILT) || (writes > 0 && built == 1)
        });
    }
}
