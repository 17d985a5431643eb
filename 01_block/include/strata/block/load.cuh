/// \file
/// Load a tile from memory into the threads' registers. No load waits for the one before, so all of
/// a thread's loads are in flight together.
#pragma once

#include <strata/block/layout.cuh>
#include <strata/block/vector.cuh>

namespace strata::block {

/// Loads the first `count` items of a tile one by one. A thread's other items become `blank`.
template <class Layout, class Input, Item T>
__device__ void load_guarded(Input in, Array<T, Layout::items_per_thread>& items, int count) {
#pragma unroll
  for (int i = 0; i < Layout::items_per_thread; ++i) {
    // An item left unset would keep its register through the whole of the caller's loop.
    items[i] = Layout::holds(i, count) ? static_cast<T>(in[Layout::index(i)]) : blank<T>();
  }
}

/// Loads `in[0]`, `in[stride]` and so on, as far as they lie before `in[reach]`, and leaves the
/// other `items` as they are. If no thread has more than `most`, they skip the rest four at a time.
template <int stride, class Input, Item T, int n>
__device__ void load_spaced(Input in, Array<T, n>& items, int reach, int most = n) {
  const auto for_each_held = [&](auto load) {
#pragma unroll
    for (int i = 0; i < n; ++i) {
      if (i > 0 && i % 4 == 0 && i >= most) return;
      if (i * stride < reach) load(i);
    }
  };
  // The compiler would load a struct field by field, since it knows only their alignment.
  if constexpr (PointerTo<Input, T> && sizeof(T) % max_vector_bytes == 0 && !is_bulky<T>) {
    if (reinterpret_cast<size_t>(in) % max_vector_bytes == 0)
      return for_each_held([&](int i) { block::load_run<1>(in + i * stride, &items[i]); });
  }
  for_each_held([&](int i) { items[i] = static_cast<T>(in[i * stride]); });
}

/// Loads a tile for which `is_regular` holds: with no guards, and from a pointer in vectors.
template <class Layout, class Input, Item T>
__device__ void load_regular(Input in, Array<T, Layout::items_per_thread>& items) {
  if constexpr (PointerTo<Input, T>) {
#pragma unroll
    for (int i = 0; i < Layout::items_per_thread; i += Layout::run_items) {
      load_run<Layout::run_items>(in + Layout::index(i), &items[i]);
    }
  } else {
#pragma unroll
    for (int i = 0; i < Layout::items_per_thread; ++i)
      items[i] = static_cast<T>(in[Layout::index(i)]);
  }
}

/// Loads the first `count` items of the tile at `in`, dealt by `Layout`, and reads no others.
///
/// `in` is a pointer of any alignment, or a random-access iterator. Threads do not
/// communicate.
template <class Layout, class Input, Item T>
__device__ void load(Input in, Array<T, Layout::items_per_thread>& items,
                     int count = Layout::tile_items) {
  if (is_regular<Layout>(in, count)) {
    load_regular<Layout>(in, items);
  } else {
    load_guarded<Layout>(in, items, count);
  }
}

}  // namespace strata::block
