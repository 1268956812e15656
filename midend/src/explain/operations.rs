//! Says what each operation that is left in a fast body does, and why it is there.
//!
//! An operation that is not named here is judged by its effects, so a new one is never passed over.

use super::remarks::{Finding, Reader};
use super::sites::is_call;
use super::{Kind, Refusal, words};
use crate::passes::callees::instructions;
use crate::passes::flow::root;
use crate::predict::code_of;
use crate::predict::guess::{self, Guess, Thing};
use crate::profile::observed::ANY_OBJECT;
use crate::resume::is_rematerialised;
use aotc_ir::high::{ArithOp, FuncId, Key, Node, Op, Type, UnaryOp};
use aotc_ir::{Block, Value};

pub const PROFILE: &str = "`aotc profile` records what reaches it in a real run";

impl Reader<'_> {
    pub fn finding(&self, block: Block, inst: Value) -> Option<Finding> {
        let (review, node) = (self.review, &self.body[inst]);
        let effects = review.cx.program.effects(self.body, inst);
        let runs_anything = effects.collects && !effects.reads.is_empty();
        Some(match node.op {
            op if is_rematerialised(op) => return None,
            op if is_call(op) => self.call(node),
            // The call that follows stands for the whole of `new`.
            Op::Poll | Op::CreateThis(_) => return None,
            Op::NewObject(_) | Op::NewArray | Op::NewList | Op::NewClosure(_) | Op::NewEnvironment(_) => {
                self.allocation(inst)
            }
            Op::TryGet(key) | Op::TrySet(key) | Op::TryDefine(key) => self.cached(node, key),
            Op::GetNamed(key) | Op::SetNamed(key, _) | Op::DefineNamed(key) => self.generic_access(node, key),
            Op::TryGetKeyed | Op::TrySetKeyed | Op::GetKeyed | Op::SetKeyed(_) => return self.keyed(block, inst),
            Op::GetGlobal(name, _) => {
                let what = format!("the global `{}` is looked up", review.cx.program.strings.text(name));
                Finding::new(Kind::Generic, what, "it is no built-in that the program leaves as it is")
                    .help("copy it to a `const` before the loop")
            }
            Op::Suspend | Op::Resume => {
                let why = "`await` and `yield` leave the function and come back";
                Finding::new(Kind::Call, "variables are saved and restored", why).minor()
            }
            Op::Arith(ArithOp::Add) | Op::Unary(UnaryOp::ToString) if self.makes_string(inst) && !runs_anything => {
                Finding::new(Kind::Allocation, "a string is made", "strings cannot be changed in place").minor()
            }
            Op::Arith(_) | Op::Unary(_) | Op::Compare(_) | Op::InstanceOf if effects.collects => self.operator(node),
            Op::Arith(op) if node.args.iter().any(|&arg| self.body[arg].ty == Type::NUMBER) => {
                let what = format!("whether an operand of `{}` is an integer", words::operator(Op::Arith(op))?);
                return self.check(block, inst, what);
            }
            Op::CallKernel(_) if effects.allocates && node.ty.may_be(Type::POINTER) && self.is_made_here(node) => {
                let what = format!("{} is made", words::of_type(node.ty.without(Type::HOLE)));
                Finding::new(Kind::Allocation, what, "the runtime always makes its result").minor()
            }
            op if effects.exits || matches!(op, Op::HasShape(_) | Op::HasCode(_)) => {
                return self.check(block, inst, self.checked(node)?);
            }
            op if effects.collects => {
                Finding::new(Kind::Generic, format!("`{}` calls the runtime", op.name()), "it has no faster form")
            }
            _ => return None,
        })
    }

    fn makes_string(&self, inst: Value) -> bool {
        self.body[inst].ty.is(Type::STRING)
    }

    /// Whether a kernel function's result is sure to be a string or an array. Others mostly look something up.
    fn is_made_here(&self, node: &Node) -> bool {
        [Type::STRING, Type::ARRAY].iter().any(|&ty| node.ty.is(ty | Type::HOLE))
    }

    /// What a guard tests, to follow the word "checks".
    fn checked(&self, node: &Node) -> Option<String> {
        let review = self.review;
        Some(match node.op {
            Op::CheckType(ty) if ty == Type::ANY.without(Type::HOLE) => "that a variable is initialised".into(),
            Op::CheckType(ty) => format!("that a value is {}", words::of_type(ty)),
            Op::CheckedArith(op) => format!("that `{}` does not overflow", words::operator(Op::Arith(op))?),
            Op::CheckBounds => "that an index is in bounds".into(),
            Op::CheckShape(_) | Op::CheckFields(_) | Op::HasShape(_) => "which properties an object has".into(),
            Op::CheckKind(..) => "the class of an object".into(),
            Op::CheckCode(code) | Op::HasCode(code) => format!("that the callee is {}", review.function(code)),
            Op::CheckMethod(key, _)
            | Op::CheckInherited(key, _)
            | Op::CheckGetter(key, _)
            | Op::CheckInheritedGetter(key, _) => {
                format!("that {} has not been replaced", review.key(key))
            }
            Op::CheckBuiltin(_, key, _) => format!("that the built-in {} has not been replaced", review.key(key)),
            Op::InstancePrototype | Op::CheckAddable(_) => "that a constructor's prototype is as expected".into(),
            Op::TryInherited(key) => format!("what an object inherits as {}", review.key(key)),
            Op::InChain => "the prototypes of an object, for `instanceof`".into(),
            Op::Guard(_) => "that the usual case holds".into(),
            Op::SideExit => return None,
            op => format!("`{}`", op.name()),
        })
    }

    /// Checks are cheap, so they count only in loops.
    fn check(&self, block: Block, inst: Value, what: String) -> Option<Finding> {
        let id = self.cfg.innermost_loop(block)?;
        let varies = |&arg: &Value| {
            let value = root(self.body, arg);
            !is_rematerialised(self.body[value].op)
                && self.block_of[value].is_some_and(|home| self.cfg.loop_contains(id, home))
        };
        let why = if self.body[inst].args.iter().any(varies) {
            "the values may differ from trip to trip".into()
        } else if let Some(&call) = self.calls_in_loops.get(&self.cfg.loops[id].header) {
            format!("the loop runs code that aotc cannot see through{}", self.at(self.body[call].origin))
        } else {
            "they could not be taken out of the loop".into()
        };
        Some(Finding::new(Kind::Check, what, why))
    }

    fn operator(&self, node: &Node) -> Finding {
        let name = words::operator(node.op).map_or("a conversion".into(), |symbol| format!("`{symbol}`"));
        let what = format!("{name} calls the runtime");
        if matches!(node.op, Op::InstanceOf | Op::Unary(UnaryOp::TypeOf)) {
            return Finding::new(Kind::Generic, what, "it has no faster form here").minor();
        }
        let mut operands = Guess::default();
        (0..node.args.len()).for_each(|index| _ = operands.absorb(&self.sites.operand(node, index), &mut |_| {}));
        let finding = Finding::new(Kind::Generic, what, format!("it may get {}", self.review.guess(&operands)));
        if operands.has(guess::UNKNOWN) {
            finding.help(PROFILE)
        } else if operands.has(guess::BIGINT) || matches!(node.op, Op::Unary(_)) {
            finding
        } else {
            finding.help("give it only numbers, or only strings")
        }
    }

    fn cached(&self, node: &Node, key: Key) -> Finding {
        let (review, receiver) = (self.review, self.sites.operand(node, 0));
        let verb = if matches!(node.op, Op::TryGet(_)) { "read" } else { "written" };
        let finding =
            |why: String| Finding::new(Kind::Lookup, format!("{} is {verb} through a cache", review.key(key)), why);
        let Some(things) = receiver.only_things() else {
            let found = finding(format!("the receiver may be {}", review.guess(&receiver)));
            return if receiver.has(guess::UNKNOWN) { found.help(PROFILE) } else { found };
        };
        let (func, prediction) = (self.sites.func(node.origin), review.prediction);
        let is_plain = |thing: &&Thing| matches!(thing, Thing::Instance(_) | Thing::Literal(..) | Thing::Created(..));
        let irregular = things.iter().filter(is_plain).find(|&&thing| prediction.shape(thing, func).is_none());
        let lacks_it = things.iter().all(|&thing| !prediction.has_own(thing, key));
        if things.contains(&ANY_OBJECT) {
            finding("the profile met many layouts here, or objects with private, read-only or hidden properties".into())
        } else if lacks_it && verb == "read" {
            finding(format!("it is inherited or absent, and the receiver may be {}", review.guess(&receiver)))
        } else if lacks_it {
            finding(format!("it is being added to {}", review.guess(&receiver)))
        } else if let Some(&thing) = irregular {
            finding(format!("the properties of {} are not fixed at this point", review.thing(thing)))
                .help("give every property a value in the literal or the constructor, always, and delete none")
        } else if things.len() > 1 && things.iter().all(|thing| is_plain(&thing)) {
            finding(format!("the receiver has several layouts: it may be {}", review.guess(&receiver)))
                .help("give these objects the same properties in the same order")
        } else {
            finding(format!("the receiver may be {}, where it has no fixed place", review.guess(&receiver)))
        }
    }

    fn generic_access(&self, node: &Node, key: Key) -> Finding {
        let (review, receiver) = (self.review, self.sites.operand(node, 0));
        let verb = if matches!(node.op, Op::GetNamed(_)) { "reading" } else { "writing" };
        let what = format!("{verb} {} may run any code", review.key(key));
        let is_accessor = |&thing: &Thing| !review.prediction.accessors_of(thing, key).is_empty();
        if let Some(&thing) = receiver.things.iter().find(|thing| is_accessor(thing)) {
            let why = format!("it is a getter or setter of {}, and that was not inlined", review.thing(thing));
            Finding::new(Kind::Generic, what, why).help("keep its value in a variable, or make it a plain property")
        } else if receiver.is_empty() {
            Finding::new(Kind::Generic, what, "aotc saw no value reach it").help(PROFILE)
        } else if review.prediction.may_be_accessor(key) && receiver.only_things().is_none() {
            let why = format!(
                "some object has an accessor of that name, and the receiver may be {}",
                review.guess(&receiver)
            );
            Finding::new(Kind::Generic, what, why).help(PROFILE)
        } else {
            let why =
                format!("the receiver may be {}, and other code may rest on that property", review.guess(&receiver));
            Finding::new(Kind::Generic, what, why)
        }
    }

    fn keyed(&self, block: Block, inst: Value) -> Option<Finding> {
        let (review, node) = (self.review, &self.body[inst]);
        let (receiver, key) = (self.sites.operand(node, 0), self.sites.operand(node, 1));
        let is_guarded = matches!(node.op, Op::TryGetKeyed | Op::TrySetKeyed);
        let is_index = self.body[node.args[1]].ty.is(Type::NUMBER) || key.is(guess::NUMBERS);
        let is_array = self.body[node.args[0]].ty.is(Type::ARRAY)
            || receiver.only_things().is_some_and(|things| things.iter().all(|thing| thing.is_array()));
        if is_guarded && is_index && is_array {
            return self.check(block, inst, "that an array has the element".into());
        }
        let verb = if matches!(node.op, Op::TryGetKeyed | Op::GetKeyed) { "read" } else { "written" };
        let kind = if is_guarded { Kind::Lookup } else { Kind::Generic };
        Some(if is_index {
            let why = format!("the receiver may be {}", review.guess(&receiver));
            let finding = Finding::new(kind, format!("an element is {verb} after testing what holds it"), why);
            if receiver.has(guess::UNKNOWN) { finding.help(PROFILE) } else { finding }
        } else {
            let why = format!("the key may be {}", review.guess(&key));
            Finding::new(kind, format!("a property is {verb} by searching for its key"), why)
                .help("where the key is one of a few, write `object.name`; for a table, a `Map` or an array may suit")
        })
    }

    /// The functions that a call is likely to run, and whether it may run others too.
    pub fn callees(&self, node: &Node) -> (Vec<FuncId>, bool) {
        if let Op::CallKnown(code) | Op::CallDirect(code) | Op::CallRoutine(code) = node.op {
            return (vec![code], false);
        }
        let callee = self.sites.operand(node, 0);
        let codes: Vec<FuncId> = callee.things.iter().filter_map(|&thing| code_of(self.review.cx, thing)).collect();
        let is_open = codes.is_empty() || callee.has(guess::UNKNOWN);
        (codes, is_open)
    }

    /// Such as "`f`", for what a call runs.
    pub fn callee(&self, node: &Node) -> String {
        match (self.callees(node), node.op) {
            ((codes, false), _) if codes.len() == 1 => self.review.function(codes[0]),
            (_, Op::Call(text) | Op::Apply(text)) if !self.review.is_builtin(self.sites.func(node.origin)) => {
                format!("`{}`", self.review.cx.program.strings.text(text))
            }
            _ if node.op == Op::Construct => "a constructor".into(),
            _ => "a function".into(),
        }
    }

    fn call(&self, node: &Node) -> Finding {
        let (review, (codes, is_open)) = (self.review, self.callees(node));
        let finding =
            |why: &str| Finding::new(Kind::Call, format!("{} is called, not inlined", self.callee(node)), why);
        let refusals = review.journal.refusals(self.owner, node.origin);
        let refused = refusals.iter().find(|(code, _)| codes.contains(code) && !review.is_builtin(*code));
        if !is_open && codes.iter().all(|&code| review.is_builtin(code)) {
            finding("aotc inlines only small built-ins").minor()
        } else if !review.cx.is_enabled("inline") {
            finding("inlining is switched off")
        } else if let Some(&(code, refusal)) = refused {
            let (why, help) = self.refusal(code, refusal);
            let subject = if codes.len() == 1 && !is_open { "it".into() } else { review.function(code) };
            Finding { help, ..finding(&format!("{subject} {why}")) }
        } else if codes.is_empty() {
            finding("aotc cannot tell which function it is").help(PROFILE)
        } else {
            let names = words::list(codes.iter().map(|&code| review.function(code)), "or");
            match (is_open, codes.len()) {
                (true, _) => {
                    finding(&format!("it may be a function that aotc cannot trace, besides {names}")).help(PROFILE)
                }
                (false, 1) => finding("aotc had not analysed it for this call"),
                (false, _) => finding(&format!("it may be {names}")),
            }
        }
    }

    fn refusal(&self, code: FuncId, refusal: Refusal) -> (&'static str, Option<&'static str>) {
        let suspends = || instructions(&self.review.cx.generic(code).body).any(|(_, node)| node.op == Op::Suspend);
        match refusal {
            Refusal::TooHeavy if suspends() => ("is a generator or an async function", None),
            Refusal::TooHeavy => ("is too large", Some("move its rare cases into another function")),
            Refusal::Recursive => ("is recursive", None),
            Refusal::TooDeep => ("lies too deep among other inlined calls", None),
            Refusal::Rare => ("seems to run rarely", None),
            Refusal::NoRoom => (
                "does not fit, as the caller has grown too much by inlining",
                Some("split the caller into smaller functions"),
            ),
            Refusal::HasLoop => ("has a loop, beside which a call costs little", None),
        }
    }
}
