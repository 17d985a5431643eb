/// \file
/// The 16-bit floats. They are only named, so that a program without them does not compile their
/// headers.
#pragma once

#include <strata/block/traits.cuh>

struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

namespace strata::detail {

// The type in which arithmetic on a T is done: float for the 16-bit floats, else T.
template <class T>
using Widened =
    std::conditional_t<std::is_same_v<T, __half> || std::is_same_v<T, __nv_bfloat16>, float, T>;

template <class T>
concept Number = Arithmetic<Widened<T>>;

}  // namespace strata::detail
