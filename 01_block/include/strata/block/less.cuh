/// \file
/// The order in which comparisons go unless they are told another.
#pragma once

#include <cuda_runtime.h>

#include <strata/block/short_floats.cuh>

namespace strata {

/// Order by `<`, with NaNs last. So on floats it is a strict weak order, which `<` alone is not,
/// and the same order as `radix_sort`'s.
struct Less {
  /// Whether `left` comes strictly before `right`.
  template <class A, class B>
    requires requires(const A& a, const B& b) { static_cast<bool>(a < b); }
  __device__ bool operator()(const A& left, const B& right) const {
    if constexpr (detail::Number<A> && detail::Number<B> &&
                  !(detail::Integer<A> && detail::Integer<B>)) {
      // Every comparison with a NaN is false.
      const detail::Widened<A> a = left;
      const detail::Widened<B> b = right;
      return !(a >= b) && a == a;  // NOLINT(misc-redundant-expression)
    } else {
      return static_cast<bool>(left < right);
    }
  }
};

}  // namespace strata
