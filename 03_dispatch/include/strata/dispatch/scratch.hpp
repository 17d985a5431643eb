/// \file
/// The device memory that calls work in.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <vector>

#include <strata/agent/turnstile.cuh>

namespace strata::dispatch {

/// Scratch memory for the calls on one stream, which run one after another and so can share it.
///
/// It has three regions. The *counters* are zero between calls: they are cleared once, and each
/// kernel leaves them as it found them. The *turnstile* is cleared with them, and then holds only
/// words that are tagged with their launch's epoch. The *data* holds whatever the last call left.
class Scratch {
 public:
  static constexpr int counters = 512;  ///< How many there are for tickets.

  /// Where a call's scratch lies.
  struct Regions {
    unsigned* counters;           ///< For tickets; zero.
    unsigned* claims;             ///< For claiming work; zero.
    agent::Turnstile* turnstile;  ///< For single-pass algorithms.
    void* data;                   ///< Aligned for any item.
  };

  /// How much scratch a call needs in order to get `data_bytes` of data, wherever the scratch
  /// starts.
  static size_t bytes_for(size_t data_bytes);

  /// Owns its memory, and has none until it is asked for some.
  Scratch() = default;
  /// Borrows `bytes` of device memory, which may hold anything, and never allocates.
  Scratch(void* memory, size_t bytes);
  /// Frees what it owns, after the work on the device has ended.
  ~Scratch();

  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  /// Returns scratch of at least `bytes` for work on `stream`, growing it if need be.
  Regions acquire(size_t bytes, cudaStream_t stream, const char* call);

  /// Where the memory starts, or null if there is none.
  const void* memory() const { return memory_; }
  /// How much there is now.
  size_t bytes() const { return bytes_; }

 private:
  void grow(size_t bytes, cudaStream_t stream, const char* call);

  void* memory_ = nullptr;
  size_t bytes_ = 0;
  bool borrowed_ = false;
  bool counters_cleared_ = false;
  bool captured_ = false;        // Whether a graph points into memory_.
  std::vector<void*> outgrown_;  // Earlier memory that graphs still point into.
};

/// The `T`s at `offset` bytes into `scratch`. Under `explain` there are none.
template <class T>
T* in_scratch(const Scratch::Regions& scratch, size_t offset) {
  if (scratch.data == nullptr) return nullptr;
  return reinterpret_cast<T*>(static_cast<char*>(scratch.data) + offset);
}

}  // namespace strata::dispatch
