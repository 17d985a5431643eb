/// \file
/// Room for items in registers or shared memory, whether or not they have a default constructor.
#pragma once

#include <cuda_runtime.h>

#include <strata/block/traits.cuh>

namespace strata {

/// What Strata can hold: a type that may be moved between threads as bytes, copied and assigned,
/// and whose `&` gives its address.
template <class T>
concept Item =
    std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T> &&
    std::is_convertible_v<const T&, T> && std::is_same_v<decltype(&std::declval<T&>()), T*>;

/// About how many registers an item takes: one for every four bytes, or for every narrower field.
__host__ __device__ constexpr int registers_in(int bytes, int alignment) {
  return bytes / (alignment < 4 ? alignment : 4);
}

/// The same for a `T`.
template <class T>
inline constexpr int registers_for = registers_in(sizeof(T), alignof(T));

/// Larger items do not gain from unrolled loops, which would only take long to compile.
inline constexpr int max_unrolled_bytes = 128;

/// Whether a `T` is such an item.
template <class T>
inline constexpr bool is_bulky = sizeof(T) > max_unrolled_bytes;

/// Room for `n` items. Nothing is constructed, so write an item before reading it.
///
/// A local array stays in registers only while every index is a compile-time constant, which is why
/// loops over one are unrolled.
template <Item T, int n>
struct Array {
  /// The item at `i`, for `0 <= i < n`.
  __device__ T& operator[](int i) { return reinterpret_cast<T*>(bytes)[i]; }
  /// The item at `i`, for `0 <= i < n`.
  __device__ const T& operator[](int i) const { return reinterpret_cast<const T*>(bytes)[i]; }

  alignas(T) unsigned char bytes[n * sizeof(T)];  ///< The items' storage.
};

/// What a thread holds when it has no item. It is never given to an operator.
template <Item T>
__device__ T blank() {
  const Array<T, 1> zeros{};
  return zeros[0];
}

/// The integer in which a `T`'s bytes are moved. Cutting a field that is wider than this would send
/// it through local memory.
template <class T>
using Word = std::conditional_t<(alignof(T) >= 8), unsigned long long, unsigned>;

}  // namespace strata
