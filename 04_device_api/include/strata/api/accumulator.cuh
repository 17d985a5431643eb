/// \file
/// The type that a reduce accumulates in, and the checks that nothing is lost on the way.
#pragma once

#include <string>

#include <strata/agent/commutative.cuh>
#include <strata/agent/iterator.cuh>
#include <strata/api/numbers.cuh>
#include <strata/block/partial.cuh>
#include <strata/error.hpp>

namespace strata::detail {

inline constexpr size_t max_item_bytes = 1024;

// What an output takes. One that does not say, as some iterators do not, takes `Otherwise`.
template <class Output, class Otherwise>
using OutputOf = std::conditional_t<std::is_void_v<ValueOf<Output>>, Otherwise, ValueOf<Output>>;

// Numbers accumulate in the common type of item, initial value and output; all else in the type
// of the initial value.
template <class In, class Init, class Out>
struct AccumulatorFor {
  using type = Widened<Init>;
};
template <Number In, Number Init, Number Out>
struct AccumulatorFor<In, Init, Out> {
  using type = std::common_type_t<Widened<In>, Widened<Init>, Widened<Out>>;
};
template <Number In, Number Init, class Out>
  requires(!Number<Out>)
struct AccumulatorFor<In, Init, Out> : AccumulatorFor<In, Init, In> {};

template <class In, class Init, class Out>
using Accumulator = typename AccumulatorFor<In, Init, Out>::type;

// Whether items that are loaded as `Loaded`, and become `In`, can be accumulated in `T` and written
// to `Output` as `Out`. If not, it fails to compile, with the first reason only.
template <class Loaded, class In, class T, class Out, class Output>
constexpr bool check_types() {
  if constexpr (!Item<Loaded> || !Item<T>) {
    static_assert(never<T>,
                  "strata: items and the initial value must be trivially copyable and "
                  "assignable, with no explicit copy constructor and no operator&");
  } else if constexpr (sizeof(Loaded) > max_item_bytes || sizeof(T) > max_item_bytes) {
    static_assert(never<T>, "strata: an item or initial value may have at most 1024 bytes");
  } else if constexpr (Number<In> && Number<T> && !std::is_constructible_v<T, const In&>) {
    static_assert(never<T>,
                  "strata: this call needs the conversions of 16-bit floats; compile it without "
                  "__CUDA_NO_HALF_CONVERSIONS__ and __CUDA_NO_BFLOAT16_CONVERSIONS__");
  } else if constexpr (!std::is_constructible_v<T, const In&>) {
    static_assert(
        never<T>,
        "strata: an item does not convert to the type of the initial value, in which it would be "
        "accumulated; note that the operator comes first, then the initial value");
  } else if constexpr (!requires(Output out, T total) { *out = total; }) {
    static_assert(never<T>,
                  "strata: the result cannot be written to the output; is it const, or of "
                  "another type?");
  } else if constexpr (!holds<Out, std::conditional_t<Number<In>, In, T>>) {
    static_assert(never<T>,
                  "strata: the output's type cannot hold every item without losing sign "
                  "or precision; use a wider output, or convert with strata::transformed");
  } else if constexpr (!holds<T, In> ||
                       (Number<In> && Integer<Out> && std::is_floating_point_v<T>)) {
    static_assert(never<T>,
                  "strata: the initial value's type would cost the items or the result "
                  "their sign or precision; give it the output's type");
  } else {
    return true;
  }
  return false;
}

// Where a sum starts.
template <class T>
Widened<T> zero() {
  static_assert(
      std::is_default_constructible_v<T>,
      "strata: a sum starts from T{}, which this type lacks; pass Plus{} and an initial value");
  return Widened<T>{};
}

// The initial value as a T. An integer is judged by its value, so that 0 suits every type.
template <class T, class Out, class Init>
T checked_init(const char* call, const Init& init) {
  if constexpr (Integer<Init> && Number<Out>) {
    if (!holds_value<Out>(init)) {
      throw Error(call, "the result's type cannot hold the initial value",
                  "Give an initial value of the result's type, or reduce into a wider one");
    }
  }
  return static_cast<T>(init);
}

template <class T, class Out>
NoInit checked_init(const char* /*call*/, const NoInit& none) {
  return none;
}

// The user's operator, checked. Only device code can see what a __device__ function returns, so the
// checks stand inside one.
template <class Op, class Out>
struct Checked {
  Op op;

  template <class T>
  __device__ T operator()(const T& left, const T& right) {
    if constexpr (!BinaryOperator<Op, T>) {
      static_assert(never<T>,
                    "strata: the operator must take two values of the accumulator's type, "
                    "and return one");
      return left;
    } else {
      using Result = std::remove_cvref_t<decltype(op(left, right))>;
      static_assert(holds<Result, Out> || std::is_same_v<Result, bool>,
                    "strata: the operator returns a type that cannot hold every value of the "
                    "output; make it take and return the output's type");
      return static_cast<T>(op(left, right));
    }
  }
};

}  // namespace strata::detail

/// \cond
template <class Op, class Out, class T>
inline constexpr bool strata::commutes<strata::detail::Checked<Op, Out>, T> =
    strata::commutes<Op, T>;
/// \endcond
