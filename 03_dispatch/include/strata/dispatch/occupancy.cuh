/// \file
/// How many blocks fit on an SM. The limits are those of the CUDA C++ Programming Guide's table of
/// technical specifications.
#pragma once

#include <strata/block/vector_size.cuh>

namespace strata::dispatch {

/// The most blocks that an SM holds on every supported GPU.
inline constexpr int max_blocks_per_sm = 16;

/// Whether a policy's `value` is from 1 to `most`.
constexpr bool within(int value, int most) { return 1 <= value && value <= most; }

/// Whether `threads` is a size of block that has only whole warps.
constexpr bool is_whole_warps(int threads) { return within(threads, 1024) && threads % 32 == 0; }

/// The most shared memory that a kernel may declare, less a row for the kernel's own few words.
inline constexpr int max_shared_bytes = 48 * 1024 - block::bank_row_bytes;

/// `bytes`, rounded up to a multiple of `alignment`.
constexpr int padded(int bytes, int alignment) {
  return (bytes + alignment - 1) / alignment * alignment;
}

/// `wanted` blocks of `threads` threads, or as many as an SM of `threads_per_sm` has room for.
__host__ __device__ constexpr int blocks_that_fit(int threads_per_sm, int threads, int wanted) {
  const int room = threads_per_sm / 32 / ((threads + 31) / 32);  // An SM holds whole warps.
  return wanted < room ? wanted : room;
}

/// The most threads that an SM holds, on the architecture that is being compiled.
#if __CUDA_ARCH__ == 750
#define STRATA_THREADS_PER_SM 1024
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000 || __CUDA_ARCH__ == 1030
#define STRATA_THREADS_PER_SM 2048
#else
#define STRATA_THREADS_PER_SM 1536
#endif

/// Has the compiler leave registers for `blocks` blocks of `threads` on an SM, where so many fit.
/// Under separate compilation it asks only that one fits: a function that is not inlined keeps the
/// registers that it took, and the linker refuses a kernel that allows it fewer.
#ifndef __CUDACC_RDC__
#define STRATA_LAUNCH_BOUNDS(threads, blocks) \
  __launch_bounds__(threads,                  \
                    ::strata::dispatch::blocks_that_fit(STRATA_THREADS_PER_SM, threads, blocks))
#else
#define STRATA_LAUNCH_BOUNDS(threads, blocks) __launch_bounds__(threads)
#endif

}  // namespace strata::dispatch
