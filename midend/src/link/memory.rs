//! Reserves the memory that starts as zeros, and turns what lowered code refers to into addresses.

use super::image::Image;
use super::sites::Sites;
use super::{plans, stack};
use crate::context::Cx;
use crate::lower::{self, Body, Lowered, Ref};
use crate::machine::Linker;
use aotc_ir::high::{FuncId, Shape};
use aotc_ir::low::{Data, DataId, Op, Symbol};
use aotc_layout::{cache, vm};
use indexmap::IndexMap;

/// Counters that several pieces of code refer to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shared {
    ExitBalance(FuncId),
    Headers(Shape),
}

pub struct Memory {
    /// Inline caches and exit balances.
    counters: DataId,
    counter_bytes: u32,
    /// The caches of the accesses whose records lie between these two addresses.
    access_caches: DataId,
    records: std::ops::Range<u32>,
    shared: IndexMap<Shared, u32>,
    nursery: DataId,
    shadow_stack: DataId,
    end: DataId,
}

impl Memory {
    pub fn new(cx: &Cx, linker: &mut Linker, image: &mut Image) -> Memory {
        let mut zeros = |size| {
            let id = linker.declare_data();
            linker.define_data(id, Data { size, align: 16, ..Default::default() });
            id
        };
        let stack_bytes = stack::shadow_bytes(cx.options.machine_stack_bytes);
        let (kernel_stack, shadow_stack) = (zeros(vm::KERNEL_STACK_BYTES), zeros(stack_bytes + stack::SLACK_BYTES));
        let (nursery, counters, end) = (zeros(vm::NURSERY_BYTES), zeros(0), linker.declare_data());
        for (field, data, offset) in [
            (vm::POLL_LIMIT, shadow_stack, stack_bytes),
            (vm::STACK_END, shadow_stack, stack_bytes),
            (vm::KERNEL_STACK_POINTER, kernel_stack, vm::KERNEL_STACK_BYTES),
            (vm::NURSERY, nursery, 0),
            (vm::HEAP_START, end, 0),
        ] {
            image.relocate(field, Symbol::Data(data, offset as i32));
        }
        let (access_caches, records) = (linker.declare_data(), image.end()..image.end());
        Memory {
            counters,
            counter_bytes: 0,
            access_caches,
            records,
            shared: IndexMap::new(),
            nursery,
            shadow_stack,
            end,
        }
    }

    fn reserve(&mut self, bytes: u32) -> u32 {
        self.counter_bytes += bytes;
        self.counter_bytes - bytes
    }

    fn shared(&mut self, counter: Shared) -> Symbol {
        if !self.shared.contains_key(&counter) {
            let offset = self.reserve(match counter {
                Shared::ExitBalance(_) => 8,
                Shared::Headers(_) => cache::HEADERS_BYTES,
            });
            self.shared.insert(counter, offset);
        }
        Symbol::Data(self.counters, self.shared[&counter] as i32)
    }

    pub fn resolve(
        &mut self,
        reference: &Ref,
        image: &mut Image,
        sites: &mut Sites,
        lowered: &IndexMap<Body, Lowered>,
    ) -> Op {
        let word = match reference {
            Ref::Calls(_) => 0,
            Ref::Constant(constant) => image.address(*constant).expect("what code refers to is live"),
            Ref::Info(id) => image.info(*id),
            Ref::Header(shape) => image.header(*shape),
            Ref::Layout(layout) => image.layout(*layout),
            Ref::Site(site) => sites.write(image, site.clone()),
            Ref::Access(key, site) => {
                let record = sites.write_after(image, image.address((*key).into()), site.clone());
                self.records.end = image.end();
                record
            }
            Ref::AccessCaches => {
                let offset = self.records.start.wrapping_mul(lower::CACHE_BYTES_PER_BYTE).wrapping_neg();
                return Op::Symbol(Symbol::Data(self.access_caches, offset as i32));
            }
            Ref::Exit(plan) => plans::write(image, sites, plan, self.shared(Shared::ExitBalance(plan.owner)), lowered),
            Ref::TableIndex(body) => return Op::Symbol(image.table_index(*body)),
            Ref::Cache => return Op::Symbol(Symbol::Data(self.counters, self.reserve(cache::BYTES) as i32)),
            Ref::Headers(shape) => return Op::Symbol(self.shared(Shared::Headers(*shape))),
            Ref::ExitBalance(owner) => return Op::Symbol(self.shared(Shared::ExitBalance(*owner))),
            Ref::Nursery => return Op::Symbol(Symbol::Data(self.nursery, 0)),
            Ref::ShadowStack => return Op::Symbol(Symbol::Data(self.shadow_stack, 0)),
        };
        Op::Const(word.into())
    }

    /// Gives the first and the last piece of memory.
    pub fn define(self, linker: &mut Linker, image: Data) -> (DataId, DataId) {
        linker.define_data(self.counters, Data { size: self.counter_bytes, align: 16, ..Default::default() });
        let size = self.records.len() as u32 * lower::CACHE_BYTES_PER_BYTE;
        linker.define_data(self.access_caches, Data { size, align: 16, ..Default::default() });
        let first = linker.declare_data();
        linker.define_data(first, image);
        (first, self.end)
    }
}
