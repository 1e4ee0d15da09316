"""A program that turns one game's kernels into a WebAssembly object file, in the working folder.

`kernels.py` starts it with Numba's optimiser off, since optimised code has the 8-byte pointer built
into its offsets. The game's `warm_up` shows which kernels its pages need, and with which arguments.
Each gets an entry `call_N(words, result)` that takes its arguments from an array of 64-bit words.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import event, types
from numba.np.numpy_support import as_dtype

from gridproof.games import game_named
from gridproof.publish.browser.jit import kind_of_array

_TRIPLE = "wasm32-unknown-emscripten"
_NO_DELETION = "define void @NRT_MemInfo_call_dtor(ptr %owner) { ret void }"
_IN_THE_RUNTIME = {"exp", "lgamma", "log", "log1p"}
"""Numba's own library is not, so a published kernel allocates and reshapes no array."""
_WORD, _POINTER = ir.IntType(64), ir.PointerType()


def translate(game: str) -> None:
    with event.install_recorder("numba:compile") as recorder:
        game_named(game).playable().warm_up()
    functions = dict.fromkeys(heard.data["dispatcher"] for _, heard in recorder.buffer)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(reloc="pic", opt=2)
    program = _retargeted("", machine)
    entries: dict[str, object] = {}
    for function in (one for one in functions if one.targetoptions.get("nogil")):
        for compiled in function.overloads.values():
            if None in (kinds := [_kind_of(argument) for argument in compiled.signature.args]):
                continue  # Only another kernel calls it in this way.
            entry = f"call_{len(entries)}"
            name = f"{function.py_func.__module__}.{function.py_func.__name__}"
            returns = compiled.signature.return_type != types.none
            entries[entry] = {"kernel": name, "takes": kinds, "returns": returns}
            program.link_in(_callable_as(entry, compiled, machine))
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(program, passes)
    called = {one.name for one in program.functions if one.is_declaration}
    if absent := {name for name in called - _IN_THE_RUNTIME if not name.startswith("llvm.")}:
        sys.exit(f"a kernel calls {', '.join(sorted(absent))}, which a browser does not have")
    Path("kernels.o").write_bytes(machine.emit_object(program))
    Path("kernels.json").write_text(json.dumps(entries))


def _kind_of(argument: Any) -> str | None:
    if argument == types.int64:
        return "int"
    if isinstance(argument, types.Array) and argument.layout == "C":
        return kind_of_array(as_dtype(argument.dtype), argument.ndim)
    return None


def _callable_as(entry: str, compiled: Any, machine: Any) -> Any:
    """The kernel with its helpers, of which only the entry can be seen from outside."""
    module = _retargeted(compiled.library.get_llvm_str(), machine)
    module.link_in(_retargeted(_entry_code(entry, compiled), machine))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != entry:
            value.linkage = "internal"
    return module


def _entry_code(entry: str, compiled: Any) -> str:
    context, signature, module = compiled.target_context, compiled.signature, ir.Module()
    kind = context.call_conv.get_function_type(signature.return_type, signature.args)
    kernel = ir.Function(module, kind, compiled.fndesc.mangled_name)
    caller = ir.Function(module, ir.FunctionType(kind.return_type, [_POINTER] * 2), entry)
    code = ir.IRBuilder(caller.append_basic_block())
    words, result = caller.args
    arguments = [code.inttoptr(code.ptrtoint(result, _WORD), kind.args[0])]
    arguments.append(code.alloca(kind.args[1].pointee))  # For an exception, which `call_N` reports.
    for place, wanted in enumerate(kind.args[2:]):
        word = code.load(code.gep(words, [_WORD(place)], source_etype=_WORD), typ=_WORD)
        arguments.append(word if wanted == _WORD else code.inttoptr(word, wanted))
    code.ret(code.call(kernel, arguments))
    return str(module)


def _retargeted(text: str, machine: Any) -> Any:
    # An array from outside has no owner, so its references are never counted down to a deletion.
    text = re.sub(r"declare void @NRT_MemInfo_call_dtor\(.*", _NO_DELETION, text)
    # Numba notes where each helper's Python object lies, which no kernel reads.
    text = re.sub(
        r"^(@numba\.dynamic\.globals\S+) = .*", r"\1 = constant ptr null", text, flags=re.M
    )
    text = re.sub(r"^target (triple|datalayout) = .*", "", text, flags=re.M)
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


if __name__ == "__main__":
    translate(sys.argv[1])
