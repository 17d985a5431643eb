/// \file
/// How wide a vector can be, and how vectors lie in shared memory.
#pragma once

#include <cuda_runtime.h>

namespace strata::block {

/// The most that a thread can load or store at once.
inline constexpr int max_vector_bytes = 16;

/// What shared memory serves a warp at once: a word from each of its 32 banks.
inline constexpr int bank_row_bytes = 128;

/// The widest vector that a run of `bytes` divides into: the lowest set bit, up to the maximum.
__host__ __device__ constexpr int vector_bytes(int bytes) {
  return bytes % max_vector_bytes == 0 ? max_vector_bytes : bytes & -bytes;
}

/// The narrowest vector that `bytes` fit in, or else the widest.
__host__ __device__ constexpr int covering_vector_bytes(int bytes) {
  int covering = 1;
  while (covering < bytes && covering < max_vector_bytes) covering *= 2;
  return covering;
}

/// The room to give each thread's `bytes` in shared memory: a vector, or an odd number of the
/// widest. Neighbouring threads then start in different banks.
__host__ __device__ constexpr int slot_bytes(int bytes, int alignment) {
  if (alignment > max_vector_bytes) return bytes;  // Such a type cannot be shifted by a vector.
  return ((bytes + max_vector_bytes - 1) / max_vector_bytes | 1) * covering_vector_bytes(bytes);
}

/// The shortest run that moves a thread's `items` items in the widest vectors that they allow.
/// Only pointers have vectors.
template <class Iterator, int items>
inline constexpr int vector_run = 1;

/// \cond
template <class T, int items>
inline constexpr int vector_run<T*, items> =
    vector_bytes(items * sizeof(T)) / vector_bytes(sizeof(T));
/// \endcond

}  // namespace strata::block
