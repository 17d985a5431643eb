/// \file
/// Which operators allow their items to be reordered.
#pragma once

#include <strata/block/operators.cuh>

namespace strata {

/// An operator with its user's promise that `op(a, b)` equals `op(b, a)`. See `commutative`.
template <class Op>
struct Commutative {
  Op op;  ///< The operator itself.

  /// Returns `op(left, right)`.
  template <class T>
    requires BinaryOperator<Op, T>
  __device__ auto operator()(const T& left, const T& right) {
    return op(left, right);
  }
};

/// Promises that `op` commutes, which lets an algorithm reorder the items.
template <class Op>
__host__ __device__ constexpr Commutative<Op> commutative(Op op) {
  return {op};
}

/// Whether `Op` is known to commute on values of type `T`. Strata's own operators are known to
/// only on numbers: a `+` that a user wrote may well join strings.
template <class Op, class T>
inline constexpr bool commutes =
    detail::Arithmetic<T> &&
    (std::is_same_v<Op, Plus> || std::is_same_v<Op, Minimum> || std::is_same_v<Op, Maximum>);

/// \cond
template <class Op, class T>
inline constexpr bool commutes<Commutative<Op>, T> = true;
/// \endcond

}  // namespace strata
