//! Takes out the code that words a panic. In WebAssembly a panic is a trap, and nobody ever sees its message.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrLocId, InstrSeqId, Unreachable, Visitor, dfs_in_order};
use walrus::{FunctionId, LocalFunction, Module};

/// Makes each function that can only end in a trap do so at once. wasm-opt then drops all that served it.
pub fn trap_at_once(module: &mut Module) {
    let outlines: Vec<_> = module.funcs.iter_local().map(|(id, function)| (id, Outline::of(function))).collect();
    let may_throw = callers_of_imports(module, &outlines);
    for (id, _) in outlines.iter().filter(|(id, outline)| !outline.returns && !may_throw.contains(id)) {
        let mut body = module.funcs.get_mut(*id).kind.unwrap_local_mut().builder_mut().func_body();
        *body.instrs_mut() = vec![(Unreachable {}.into(), InstrLocId::default())];
    }
}

/// The imports, and all that calls them by name. Such a function may never return because JavaScript throws.
fn callers_of_imports(module: &Module, outlines: &[(FunctionId, Outline)]) -> HashSet<FunctionId> {
    let mut found: HashSet<_> = module.funcs.iter().map(|function| function.id()).collect();
    outlines.iter().for_each(|(local, _)| _ = found.remove(local));
    while let Some((caller, _)) =
        outlines.iter().find(|(id, outline)| !found.contains(id) && !outline.calls.is_disjoint(&found))
    {
        found.insert(*caller);
    }
    found
}

/// What a function calls, and whether it has any way to return.
struct Outline {
    body: InstrSeqId,
    calls: HashSet<FunctionId>,
    returns: bool,
}

impl Outline {
    fn of(function: &LocalFunction) -> Self {
        let body = function.entry_block();
        let runs_off_its_end = !matches!(function.block(body).last(), Some((Instr::Unreachable(_), _)));
        let mut outline = Self { body, calls: HashSet::new(), returns: runs_off_its_end };
        dfs_in_order(&mut outline, function, body);
        outline
    }
}

impl Visitor<'_> for Outline {
    fn visit_instr(&mut self, instruction: &Instr, _: &InstrLocId) {
        self.returns |= match instruction {
            Instr::Return(_) | Instr::ReturnCall(_) | Instr::ReturnCallIndirect(_) => true,
            Instr::Br(branch) => branch.block == self.body,
            Instr::BrIf(branch) => branch.block == self.body,
            Instr::BrTable(table) => table.default == self.body || table.blocks.contains(&self.body),
            _ => false,
        };
    }

    fn visit_function_id(&mut self, function: &FunctionId) {
        self.calls.insert(*function);
    }
}
