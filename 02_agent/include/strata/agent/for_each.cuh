/// \file
/// Call a function on each item of a tile, and store what it returns, if there is anywhere to.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/agent/iterator.cuh>
#include <strata/agent/nowhere.cuh>
#include <strata/block/async_copy.cuh>
#include <strata/block/load.cuh>
#include <strata/block/store.cuh>

namespace strata::agent {

/// Whether `F` takes a `T` by value. Then it cannot tell a copy from the item itself.
template <class F, class T>
concept TakesCopy = requires(F f, T item) {
  static_cast<decltype(f(item)) (F::*)(T) const>(&F::operator());
} || requires(F f, T item) { static_cast<decltype(f(item)) (F::*)(T)>(&F::operator()); };

/// Whether `F` may be given copies of the items of `Input`. Not if indexing gives a proxy, such as
/// a tuple of references: a copy of that still refers to the item.
template <class F, class Input>
concept ContentWithCopies =
    std::is_same_v<std::remove_cvref_t<decltype(std::declval<Input>()[0])>, ValueOf<Input>> &&
    TakesCopy<F, ValueOf<Input>>;

/// Whether `for_each` must give `F` the items themselves.
template <class Input, class Output, class F>
inline constexpr bool needs_items_themselves =
    std::is_same_v<Output, Nowhere> && !ContentWithCopies<F, Input>;

namespace detail {

// The run that gives the wider of the pointers whole vectors. Other iterators have no say.
template <class Input, class Output, int n>
__host__ __device__ constexpr int shared_run() {
  constexpr int in = block::vector_run<Input, n>;
  constexpr int out = block::vector_run<Output, n>;
  if (!std::is_pointer_v<Output>) return std::is_same_v<Output, Nowhere> ? in : 1;
  return std::is_pointer_v<Input> && in < out ? in : out;
}

// All the loads come first, so that they are in flight together, and so that `out` may be `in`.
template <class Layout, class Input, class Output, class F>
__device__ void apply(Input in, Output out, int count, F& f) {
  constexpr int n = Layout::items_per_thread;
  Array<ValueOf<Input>, n> items;
  block::load<Layout>(in, items, count);

  if constexpr (std::is_pointer_v<Output>) {
    Array<ValueOf<Output>, n> results;
#pragma unroll
    for (int i = 0; i < n; ++i) {
      if (Layout::holds(i, count)) results[i] = f(items[i]);
    }
    block::store<Layout>(out, results, count);
  } else {
#pragma unroll
    for (int i = 0; i < n; ++i) {
      if (!Layout::holds(i, count)) continue;
      if constexpr (std::is_same_v<Output, Nowhere>) {
        f(items[i]);
      } else {
        out[Layout::index(i)] = f(items[i]);
      }
    }
  }
}

// Thrust's iterators give a proxy where `f` may want a `T&`. Its own function, which is found
// through the proxy's namespace, turns one into the other.
template <class F, class Reference>
__device__ void call_on(F& f, Reference&& item) {
  if constexpr (requires { f(static_cast<Reference&&>(item)); }) {
    f(static_cast<Reference&&>(item));
  } else if constexpr (requires { f(raw_reference_cast(item)); }) {
    f(raw_reference_cast(item));
  } else {
    static_assert(sizeof(F) == 0, "strata: for_each's function must take one item");
  }
}

// `f` may change its item or take its address, so it gets the item itself. A load can then pass the
// call before it only if the compiler sees that no harm is done, and no guard stands between. So a
// thread takes its items in batches of 1, 2, 4 and so on, as the bits of their number say. In case
// that is not enough, the cache is asked first for a long tile.
template <int threads, int n, class Input, class F>
__device__ void visit(Input in, int count, F& f) {
  if constexpr (std::is_pointer_v<Input> && n > 4) {
    if (threadIdx.x == 0 && count > 4 * threads) block::prefetch(in, count * sizeof(*in));
  }
  const unsigned held = (count + (threads - 1) - threadIdx.x) / threads;
  const Input own = in + threadIdx.x;
#pragma unroll
  for (unsigned batch = 1; batch <= n; batch *= 2) {
    if ((held & batch) != 0) {
      const Input first = own + held % batch * threads;
#pragma unroll
      for (unsigned i = 0; i < batch; ++i) detail::call_on(f, first[i * threads]);
    }
    if (held < 2 * batch) return;
  }
}

}  // namespace detail

/// Calls `f` once on each of the `count` items of the tile at `in`. Unless `out` is `Nowhere`, it
/// writes each result to the same place of `out`, which may be `in`. Threads do not communicate.
template <TilePolicy policy, class Input, class Output, class F>
__device__ void for_each(Input in, Output out, int count, F& f) {
  constexpr int threads = policy.threads_per_block;
  constexpr int n = policy.items_per_thread;
  using Striped = block::Striped<threads, n>;
  using Vectors = block::Layout<threads, n, detail::shared_run<Input, Output, n>()>;

  if constexpr (needs_items_themselves<Input, Output, F>) {
    detail::visit<threads, n>(in, count, f);
  } else if (block::is_regular<Vectors>(in, count) && block::is_regular<Vectors>(out, count)) {
    detail::apply<Vectors>(in, out, Vectors::tile_items, f);
  } else {
    detail::apply<Striped>(in, out, count, f);
  }
}

}  // namespace strata::agent
