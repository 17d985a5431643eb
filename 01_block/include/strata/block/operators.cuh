/// \file
/// What an operator is, and the three that Strata provides.
#pragma once

#include <cuda_runtime.h>

#include <strata/block/short_floats.cuh>

namespace strata {

/// Combines two `T`s into one. It must be associative; it need not commute or have an identity.
template <class Op, class T>
concept BinaryOperator = requires(Op op, T value) { static_cast<T>(op(value, value)); };

/// Addition.
struct Plus {
  /// Returns `left + right`, in their type.
  template <class T>
    requires requires(const T& value) { static_cast<T>(value + value); }
  __device__ T operator()(const T& left, const T& right) const {
    return static_cast<T>(left + right);
  }
};

/// Picks one of two values: the least, or with `greatest` the greatest.
template <bool greatest>
struct Extreme {
  /// Whether `challenger` strictly beats `holder`. A NaN beats every number, and no other NaN.
  template <class T>
  __device__ static bool beats(const T& challenger, const T& holder) {
    if constexpr (std::is_floating_point_v<detail::Widened<T>>) {
      // Every comparison with a NaN is false, so a NaN challenger never loses and a NaN holder
      // is not equal to itself.
      const detail::Widened<T> c = challenger;
      const detail::Widened<T> h = holder;
      const bool loses = greatest ? c <= h : h <= c;
      return !loses && h == h;  // NOLINT(misc-redundant-expression)
    } else {
      return greatest ? holder < challenger : challenger < holder;
    }
  }

  /// Returns the winner, or `left` on a tie.
  template <class T>
  __device__ T operator()(const T& left, const T& right) const {
    return beats(right, left) ? right : left;
  }
};

using Minimum = Extreme<false>;  ///< The lesser of two values by `<`, or NaN if either is.
using Maximum = Extreme<true>;   ///< The greater of two values by `<`, or NaN if either is.

}  // namespace strata
