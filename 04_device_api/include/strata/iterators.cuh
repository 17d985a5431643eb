/// \file
/// Inputs that are computed as they are read, and so take no memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <type_traits>

#include <strata/agent/iterator.cuh>
#include <strata/api/result_of.cuh>

namespace strata {

/// The numbers `first`, `first + 1`, and so on. See `counting`.
template <class T>
struct CountingIterator {
  using value_type = T;  ///< The type of the numbers.

  T first;                    ///< The number at index 0.
  std::ptrdiff_t offset = 0;  ///< Kept apart from `first`, so that a float is rounded only once.

  /// The number at index `i`.
  __host__ __device__ T operator[](std::ptrdiff_t i) const {
    // A float cannot hold every index past 2^24, and a double can.
    using Sum = std::conditional_t<std::is_same_v<T, float>, double, T>;
    return static_cast<T>(Sum{first} + (offset + i));
  }
  /// The iterator `i` items on.
  __host__ __device__ CountingIterator operator+(std::ptrdiff_t i) const {
    return {first, offset + i};
  }
};

/// Counts up from `first`, in its type, of up to 64 bits. A call that would count past that type's
/// end throws.
template <class T>
  requires(std::is_arithmetic_v<T> && sizeof(T) <= 8)
__host__ __device__ CountingIterator<T> counting(T first) {
  return {first};
}

/// `f` of each item of another iterator. See `transformed`.
template <Iterator Base, class F>
struct TransformedIterator {
  using value_type = ResultOf<F, ValueOf<Base>>;  ///< What `f` returns.

  Base base;    ///< The items.
  mutable F f;  ///< What is applied to them.

  /// `f` of the item at index `i`.
  __device__ value_type operator[](std::ptrdiff_t i) const {
    const ValueOf<Base> item = base[i];
    return f(item);
  }
  /// The iterator `i` items on.
  __host__ __device__ TransformedIterator operator+(std::ptrdiff_t i) const {
    return {base + i, f};
  }
};

/// Applies `f`, which runs on the device, to each item of `base` as it is read.
template <Iterator Base, class F>
__host__ __device__ TransformedIterator<Base, F> transformed(Base base, F f) {
  return {base, f};
}

}  // namespace strata
