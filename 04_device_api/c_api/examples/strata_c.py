"""The little of strata/c_api.h that arrays.py needs, through ctypes."""

import ctypes
import weakref
from ctypes import byref, c_char_p, c_int, c_int64, c_size_t, c_void_p

GPU_PRESENT = 0


class Type(ctypes.Structure):
    _fields_ = (("kind", c_int), ("size", c_size_t), ("alignment", c_size_t), ("name", c_char_p))


class Op(ctypes.Structure):
    _fields_ = (
        ("kind", c_int),
        ("flags", c_int),
        ("name", c_char_p),
        ("source", c_char_p),
        ("state_size", c_size_t),
        ("state_alignment", c_size_t),
    )


NO_TYPE = Type(0)
INT32 = Type(3)
PLUS = Op(0)
LESS = Op(3)

# What each call takes after its algorithm and its context.
PARAMETERS = {
    "radix_sort": (c_void_p, c_void_p, c_int64, c_void_p, c_void_p, c_int),
    "inclusive_scan": (c_void_p, c_int64, c_void_p, c_void_p),
    "lower_bound": (c_void_p, c_int64, c_void_p, c_int64, c_void_p, c_void_p),
}


class Strata:
    """The library, with a context on one stream."""

    def __init__(self, path: str, stream: int) -> None:
        self.library = ctypes.CDLL(path)
        self.library.strata_last_error.restype = c_char_p
        self.context = c_void_p()
        self.check(self.library.strata_context_create(c_void_p(stream), byref(self.context)))
        weakref.finalize(self, self.library.strata_context_destroy, self.context)

    def check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self.library.strata_last_error().decode(errors="replace"))


class Algorithm:
    """Built when it is made, and run when it is called."""

    def __init__(self, strata: Strata, name: str, *description: Type | Op) -> None:
        self.strata = strata
        self.handle = c_void_p()
        build = strata.library[f"strata_build_{name}"]
        strata.check(build(*description, GPU_PRESENT, byref(self.handle)))
        weakref.finalize(self, strata.library.strata_algorithm_destroy, self.handle)
        self.run = strata.library[f"strata_{name}"]
        self.run.argtypes = (c_void_p, c_void_p, *PARAMETERS[name])

    def __call__(self, *arguments: int | None) -> None:
        self.strata.check(self.run(self.handle, self.strata.context, *arguments))
