/// \file
/// Vectors: up to 16 bytes of items, moved by one instruction.
#pragma once

#include <strata/block/array.cuh>
#include <strata/block/vector_size.cuh>

namespace strata::block {

/// A piece of a run of `T`s, aligned so that the compiler may move it all at once.
template <class T, int run, int bytes = vector_bytes(run * sizeof(T))>
struct alignas(bytes) Vector {
  /// Whole words where they fit.
  using Part = std::conditional_t<(bytes >= 4), Word<T>, unsigned char>;

  Part parts[bytes / sizeof(Part)];  ///< The contents.
};

/// Whether `Iterator` points straight at `T`s in memory.
template <class Iterator, class T>
concept PointerTo = std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*>;

/// Whether the tile of `count` items at `first` is whole and, if `first` is a pointer, aligned for
/// `Layout`'s vectors. Nearly every tile of a large input is.
template <class Layout, class Iterator>
__device__ bool is_regular(Iterator first, int count) {
  if constexpr (std::is_pointer_v<Iterator>) {
    constexpr int alignment = vector_bytes(Layout::run_items * sizeof(*first));
    if (reinterpret_cast<size_t>(first) % alignment != 0) return false;
  }
  return count == Layout::tile_items;
}

/// Copies `run` items from aligned memory into registers. Called as a function, as in a debug
/// build it would be, it takes more registers than a block of 1024 threads has.
template <int run, Item T>
__device__ __forceinline__ void load_run(const T* from, T* to) {
  using Piece = Vector<T, run>;
#pragma unroll
  for (size_t i = 0; i < run * sizeof(T) / sizeof(Piece); ++i) {
    const Piece vector = reinterpret_cast<const Piece*>(from)[i];
    memcpy(reinterpret_cast<unsigned char*>(to) + i * sizeof(Piece), &vector, sizeof(Piece));
  }
}

/// Copies `run` items from registers into aligned memory.
template <int run, Item T>
__device__ void store_run(const T* from, T* to) {
  using Piece = Vector<T, run>;
#pragma unroll
  for (size_t i = 0; i < run * sizeof(T) / sizeof(Piece); ++i) {
    Piece vector;
    memcpy(&vector, reinterpret_cast<const unsigned char*>(from) + i * sizeof(Piece),
           sizeof(Piece));
    reinterpret_cast<Piece*>(to)[i] = vector;
  }
}

}  // namespace strata::block
