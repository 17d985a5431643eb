// Three jobs for a grid. Each input has `tiles` whole tiles, and a block takes one. Any `scratch`
// has `tiles + 2` ints, which start as 0.
#pragma once

#include <strata/block/reduce.cuh>

inline constexpr int lab_threads = 1024;

__global__ void greatest_kernel(const int* values, int* greatest) {
  __shared__ strata::block::ReduceStorage<int, lab_threads> storage;
  const int own = values[blockIdx.x * lab_threads + threadIdx.x];
  const int best = strata::block::reduce(own, strata::Maximum{}, storage);
  if (threadIdx.x == 0) atomicMax(greatest, best);
}

// Raises `*greatest` to the greatest of the values, unless it is greater already.
inline void find_greatest(const int* values, int tiles, int* greatest) {
  greatest_kernel<<<tiles, lab_threads>>>(values, greatest);
}

// A tile's word is 0 until it is 1 more than the count up to the tile's end.
__global__ void counts_kernel(const int* values, int* scratch, int* counts) {
  int* const words = scratch + 1;
  __shared__ int tile;
  if (threadIdx.x == 0) tile = atomicAdd(scratch, 1);  // So every earlier tile's block has started.
  __syncthreads();
  const int own = __syncthreads_count(values[tile * lab_threads + threadIdx.x] > 0 ? 1 : 0);
  if (threadIdx.x != 0) return;
  int word = 1;
  while (tile > 0 && (word = atomicAdd(&words[tile - 1], 0)) == 0) __nanosleep(100);
  atomicExch(&words[tile], word + own);
  counts[tile] = word - 1 + own;
}

// Sets `counts[i]` to the number of positive values in the tiles from 0 to i.
inline void running_counts(const int* values, int tiles, int* scratch, int* counts) {
  counts_kernel<<<tiles, lab_threads>>>(values, scratch, counts);
}

__global__ void keep_first_kernel(const int* values, int* first) { *first = values[0]; }

__global__ void subtract_kernel(int* values, const int* first) {
  values[blockIdx.x * lab_threads + threadIdx.x] -= *first;
}

// Subtracts the first value from every value.
inline void subtract_first(int* values, int tiles, int* scratch) {
  keep_first_kernel<<<1, 1>>>(values, scratch);
  subtract_kernel<<<tiles, lab_threads>>>(values, scratch);
}
