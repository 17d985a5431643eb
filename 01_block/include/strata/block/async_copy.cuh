/// \file
/// Move memory without waiting for it, where the GPU has the instructions.
#pragma once

#include <strata/block/vector.cuh>

namespace strata::block {

/// Sixteen bytes, aligned to sixteen.
using WidestVector = Vector<unsigned, max_vector_bytes / sizeof(unsigned)>;

/// Starts to copy an aligned vector `from` global memory `to` shared memory. From sm_80 on it
/// passes through no register, so a thread can have any number in flight.
__device__ inline void copy_async(const void* from, void* to) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
               :
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(to))), "l"(from)
               : "memory");
#else
  *static_cast<WidestVector*>(to) = *static_cast<const WidestVector*>(from);
#endif
}

/// As `copy_async`, for one item of any type. Only one that is aligned to whole words can go
/// without a wait.
template <Item T>
__device__ void copy_item_async(const T* from, T* to) {
#if __CUDA_ARCH__ >= 800
  if constexpr (alignof(T) >= 4 && !is_bulky<T>) {
    constexpr int part = vector_bytes(alignof(T));
#pragma unroll
    for (int i = 0; i < static_cast<int>(sizeof(T)); i += part) {
      asm volatile("cp.async.ca.shared.global [%0], [%1], %2;"
                   :
                   : "r"(static_cast<unsigned>(__cvta_generic_to_shared(to)) + i),
                     "l"(reinterpret_cast<const char*>(from) + i), "n"(part)
                   : "memory");
    }
  } else {
    *to = *from;
  }
#else
  *to = *from;
#endif
}

/// Waits until this thread's copies have arrived.
__device__ inline void wait_for_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

/// Orders this thread's accesses so far before a `copy_out` that follows the next barrier. The copy
/// must see what was written to shared memory; and in place, it must not overtake a read of its
/// target. A barrier alone promises neither, since the copy engine has its own path to memory.
__device__ inline void fence_for_copy_out() {
#if __CUDA_ARCH__ >= 900
  // One fence for all spaces would also wait until this thread's writes had reached the whole GPU.
  asm volatile(
      "fence.proxy.async.shared::cta;"
      "fence.proxy.async.global;" ::
          : "memory");
#endif
}

/// Copies `bytes` of whole, aligned vectors `from` shared memory `to` global memory. All `threads`
/// threads call it. Shared memory may be written again after the next `__syncthreads()`, but the
/// copy is certain to be visible only when the kernel has ended.
template <int threads, int sender = 0>
__device__ void copy_out(const void* from, void* to, int bytes) {
#if __CUDA_ARCH__ >= 900
  // Thread `sender` hands it all to the copy engine, which takes 7% off a scan of 2^24 ints.
  if (threadIdx.x != sender || bytes == 0) return;
  asm volatile(
      "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
      "cp.async.bulk.commit_group;"
      "cp.async.bulk.wait_group.read 0;"
      :
      : "l"(to), "r"(static_cast<unsigned>(__cvta_generic_to_shared(from))), "r"(bytes)
      : "memory");
#else
  for (int i = static_cast<int>(threadIdx.x); i < bytes / max_vector_bytes; i += threads) {
    static_cast<WidestVector*>(to)[i] = static_cast<const WidestVector*>(from)[i];
  }
#endif
}

/// Has the L2 cache fetch `bytes` of global memory, and does not wait. One thread calls it. It is
/// only a hint, and does nothing before sm_90.
__device__ inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] size_t bytes) {
#if __CUDA_ARCH__ >= 900
  // The instruction takes whole vectors, so the ragged ends are left out.
  const size_t begin = (reinterpret_cast<size_t>(first) + 15) / 16 * 16;
  const size_t end = (reinterpret_cast<size_t>(first) + bytes) / 16 * 16;
  if (begin >= end) return;
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;"
               :
               : "l"(begin), "r"(static_cast<unsigned>(end - begin)));
#endif
}

/// Has the L2 cache fetch the line of global memory at `address`, and does not wait.
__device__ inline void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#endif
}

}  // namespace strata::block
