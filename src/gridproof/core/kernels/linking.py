"""Compiling a kernel and all its helpers as one program.

Numba optimises each function together with everything that it calls, and makes machine code of the
result. So the innermost helper of a solver is optimised again at every layer above it. Here a
helper is only translated, and the kernel that needs it optimises it once.
"""

import gc
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

_NEEDLESS = (InlineClosureLikes, NopythonRewrites)
"""They serve closures and arithmetic on whole arrays, which no kernel has."""


class _HelperCode(JITCodeLibrary):  # type: ignore[misc]
    """It never becomes machine code by itself, so it has no address and no environment to set."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: Any) -> None:
        """Numba calls this on `codegen`."""


class _KernelCode(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        self._own = {function.name for function in self.get_defined_functions()}
        # The linker drops a function that nothing calls yet, so callers go before their helpers.
        needed: dict[Any, None] = {}
        _gather(self, needed)
        self._linking_libraries = list(reversed(needed))
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self.get_defined_functions():
            if function.name not in self._own and not function.name.startswith("NRT_"):
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _gather(code: Any, needed: dict[Any, None]) -> None:
    for called in code._linking_libraries:
        if called not in needed:
            if isinstance(called, _HelperCode):
                _gather(called, needed)
            needed[called] = None


class KernelCompiler(Compiler):  # type: ignore[misc]
    code: type = _KernelCode

    def define_pipelines(self) -> Any:
        name = self.state.func_id.func_qualname
        self.state.library = self.code(self.state.targetctx.codegen(), name)
        self.state.library.enable_object_caching()
        [pipeline] = super().define_pipelines()
        pipeline.passes = [one for one in pipeline.passes if one[0] not in _NEEDLESS]
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        """Nearly all that the compiler makes stays alive, so looking for garbage is wasted time."""
        collects = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if collects:
                gc.enable()


class HelperCompiler(KernelCompiler):
    code = _HelperCode
