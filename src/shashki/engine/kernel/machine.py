"""Processor instructions that Numba does not offer. Only compiled code can call them."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending

from shashki.engine.kernel.jit import INT, VOID

_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_extending: Any = extending


def instruction(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a kernel function from `emit(builder, *values)`, which writes its LLVM code."""

    def decorate(emit: Callable[..., Any]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            value = emit(builder, *values)
            return context.get_dummy_value() if result is VOID else value

        typed = result(*parameters), generate
        typers = (
            lambda _, a: typed,
            lambda _, a, b: typed,
            lambda _, a, b, c: typed,
        )
        typer = typers[len(parameters) - 1]
        typer.__name__ = emit.__name__
        made: Callable[..., Any] = _extending.intrinsic(typer)
        return made

    return decorate


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Emit a call of one of LLVM's own intrinsics."""
    function = builder.module.globals.get(name)
    if function is None:
        function = ir.Function(builder.module, ir.FunctionType(result, [v.type for v in values]), name)
    return builder.call(function, values)


def _popcount(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


def _lowest(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


def _rotate(builder: Any, bits: Any, count: Any) -> Any:
    return call_llvm(builder, "llvm.fshl.i64", _I64, bits, bits, count)


def _reverse(builder: Any, bits: Any) -> Any:
    return call_llvm(builder, "llvm.bitreverse.i64", _I64, bits)


def _load_byte(builder: Any, address: Any) -> Any:
    return builder.zext(builder.load(builder.inttoptr(address, _I8.as_pointer())), _I64)


def _load_word(builder: Any, address: Any) -> Any:
    return builder.load_atomic(builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


def _store_word(builder: Any, address: Any, value: Any) -> None:
    builder.store_atomic(value, builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


def _prefetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, _I8.as_pointer())
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, _I32(0), _I32(3), _I32(1))


#: How many bits are set.
popcount: Callable[[int], int] = instruction(INT, INT)(_popcount)
#: The index of the lowest set bit; 64 if there is none.
lowest: Callable[[int], int] = instruction(INT, INT)(_lowest)
#: Rotate left; a negative count rotates right.
rotate: Callable[[int, int], int] = instruction(INT, INT, INT)(_rotate)
#: All 64 bits in the opposite order.
reverse: Callable[[int], int] = instruction(INT, INT)(_reverse)
#: The unsigned byte at an address.
load_byte: Callable[[int], int] = instruction(INT, INT)(_load_byte)
#: The int64 at an aligned address. It is atomic, so it sees what other threads write.
load_word: Callable[[int], int] = instruction(INT, INT)(_load_word)
store_word: Callable[[int, int], None] = instruction(VOID, INT, INT)(_store_word)
prefetch: Callable[[int], None] = instruction(VOID, INT)(_prefetch)
