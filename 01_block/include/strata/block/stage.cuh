/// \file
/// Keep a tile in shared memory, in its order. It comes and goes striped, which suits global
/// memory, and in between any thread can take any item. A tile here can be several times as large
/// as one in registers.
#pragma once

#include <strata/block/async_copy.cuh>
#include <strata/block/load.cuh>

namespace strata::block {

/// Shared memory for a tile of up to `capacity` items.
template <Item T, int capacity>
struct Stage {
  /// The first item.
  __device__ T* data() { return &items[0]; }

  alignas(T) alignas(max_vector_bytes) Array<T, capacity> items;  ///< The tile.
};

/// A `Storage` that begins with a `Stage`, placed at the start of a row of the banks. Otherwise any
/// small `__shared__` variable may shift it, and copies to it then take up to 20% longer.
template <class Storage>
struct alignas(alignof(Storage) > bank_row_bytes ? alignof(Storage) : bank_row_bytes) RowAligned
    : Storage {};

/// How many bytes `pointer` lies past the start of a vector.
__device__ inline int bytes_past_vector(const void* pointer) {
  return static_cast<int>(reinterpret_cast<size_t>(pointer) % max_vector_bytes);
}

namespace detail {

// Some bytes that lie alike in two places: a ragged head, whole vectors, and a ragged tail.
struct RaggedCopy {
  __device__ RaggedCopy(const void* source, void* target, int size)
      : from(static_cast<const unsigned char*>(source)),
        to(static_cast<unsigned char*>(target)),
        bytes(size),
        head(::min(-block::bytes_past_vector(source) & (max_vector_bytes - 1), bytes)),
        whole((bytes - head) & -max_vector_bytes) {}

  // Copies the head and the tail. Each of `threads` passes its number.
  __device__ void copy_ends(int thread, int threads) const {
#pragma unroll 1
    for (int i = thread; i < bytes - whole; i += threads) {
      const int at = i < head ? i : i + whole;
      to[at] = from[at];
    }
  }

  const unsigned char* from;
  unsigned char* to;
  int bytes, head, whole;
};

}  // namespace detail

/// Starts to copy the `count` items at `in` to `staged`, which lies as far past the start of a
/// vector. All but the two ragged ends then moves as vectors. Each of `threads` passes its number.
template <int threads, Item T>
__device__ void copy_in(const T* in, int count, T* staged, int thread) {
  const detail::RaggedCopy copy(in, staged, count * static_cast<int>(sizeof(T)));
#pragma unroll 4
  for (int i = thread * max_vector_bytes; i < copy.whole; i += threads * max_vector_bytes)
    copy_async(copy.from + copy.head + i, copy.to + copy.head + i);
  copy.copy_ends(thread, threads);
}

/// Starts to put the `count` items at `in` on the stage, as `T`s. `in` is a pointer of any
/// alignment, or a random-access iterator; each item is read once.
///
/// All `threads` threads call it, and the items are there after `wait_for_stage`. A warp may fill a
/// stage of its own, with `threads` as 32; it then calls `wait_for_copies` and `__syncwarp`.
template <int threads, class Input, Item T, int capacity>
__device__ void stage_in(Input in, int count, Stage<T, capacity>& stage) {
  const int thread = static_cast<int>(threads == warp::size ? warp::lane() : threadIdx.x);

  // Aligned items move as vectors, whatever their type.
  if constexpr (PointerTo<Input, T>) {
    if (block::bytes_past_vector(in) == 0)
      return copy_in<threads, T>(in, count, stage.data(), thread);
  }

  if constexpr (PointerTo<Input, T> && alignof(T) >= sizeof(unsigned)) {
    // Items that are made of words move as those.
    using Part = Vector<Word<T>, 1>;
    const auto* const from = reinterpret_cast<const Part*>(in);
    auto* const to = reinterpret_cast<Part*>(stage.data());
    const int parts = count * static_cast<int>(sizeof(T) / sizeof(Part));
#pragma unroll 4
    for (int i = thread; i < parts; i += threads) block::copy_item_async(from + i, to + i);
  } else {
    // Any other input passes through registers, as much at a time as they can spare.
    using Loaded = std::conditional_t<std::is_pointer_v<Input>,
                                      std::remove_cv_t<std::remove_pointer_t<Input>>, T>;
    // Kernels leave wide items more registers, and with fewer than four in flight memory idles.
    constexpr int registers = registers_for<Loaded>;
    constexpr int few = registers <= 4 ? 16 / registers : registers <= 16 ? 4 : 1;
#pragma unroll 1
    for (int first = thread; first < count; first += threads * few) {
      Array<Loaded, few> items{};
      block::load_spaced<threads>(in + first, items, count - first);
#pragma unroll
      for (int i = 0; i < few; ++i) {
        if (i * threads < count - first)
          stage.items[first + i * threads] = static_cast<T>(items[i]);
      }
    }
  }
}

/// Waits until every thread's items are on the stage. It is a `__syncthreads()` too.
__device__ inline void wait_for_stage() {
  wait_for_copies();
  __syncthreads();
}

/// Waits until every thread has written what is to leave the stage. It is a `__syncthreads()` too.
__device__ inline void close_stage() {
  fence_for_copy_out();
  __syncthreads();
}

/// The first place from `earliest` on, at most 15 bytes later, from which `stage_out` can move
/// items to `out` as vectors.
template <Item T, class Output>
__device__ T* place_for(T* earliest, const Output& out) {
  if constexpr (PointerTo<Output, T>) {
    const int shift = (block::bytes_past_vector(out) - block::bytes_past_vector(earliest)) &
                      (max_vector_bytes - 1);
    return reinterpret_cast<T*>(reinterpret_cast<unsigned char*>(earliest) + shift);
  } else {
    return earliest;
  }
}

/// Writes the `count` items at `staged` to `out`, a pointer of any alignment or a random-access
/// iterator.
///
/// All `threads` threads call it, after `close_stage`. The stage may be written again after the
/// next `__syncthreads()`. Only later kernels may read `out`. Thread `sender` may have to wait for
/// the copy, so two copies overlap only if their senders are in different warps.
template <int threads, int sender = 0, Item T, class Output>
__device__ void stage_out(const T* staged, int count, Output out) {
  int first = static_cast<int>(threadIdx.x);

  // If both sides are aligned alike, all but the two ragged ends moves as vectors.
  if constexpr (PointerTo<Output, T>) {
    if (block::bytes_past_vector(staged) == block::bytes_past_vector(out)) {
      const detail::RaggedCopy copy(staged, out, count * static_cast<int>(sizeof(T)));
      copy.copy_ends(first, threads);
      return copy_out<threads, sender>(copy.from + copy.head, copy.to + copy.head, copy.whole);
    }
  }

  // Otherwise it goes item by item. The first lanes hold back, so that each warp fills whole
  // sectors.
  if constexpr (std::is_pointer_v<Output>) {
    first -= static_cast<int>(reinterpret_cast<size_t>(out) / sizeof(*out) % 32);
  }
#pragma unroll(is_bulky<T> ? 1 : 4)
  for (int i = first; i < count; i += threads) {
    if (i >= 0) out[i] = staged[i];
  }
}

}  // namespace strata::block
