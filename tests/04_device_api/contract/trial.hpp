// One call on random data. All its arrays lie in one piece of memory, at any alignment and with
// gaps between, so a single comparison finds wrong results and stray writes alike.
#pragma once

#include <string>

#include <strata/buffer.hpp>

#include "calls.hpp"

namespace contract {

struct Shape {
  std::int64_t n;
  std::int64_t keys;
  std::int64_t segments;
  bool in_place = false;  // If the call can be.
};

class Trial {
 public:
  // Lays the arrays out, as `seed` says. The memory of an earlier trial is used again if it will
  // do.
  void begin(const Call& call, Shape shape, std::uint64_t seed);

  // Draws new data, and sends it.
  void fill(std::uint64_t seed, cudaStream_t stream);

  Arrays arrays() { return arrays_at(device_.data()); }
  void enqueue(strata::Context& context) { call_->enqueue(context, arrays()); }

  // Waits for `stream`, and says what is wrong, if anything is.
  std::string fault(cudaStream_t stream) const;

 private:
  Arrays arrays_at(unsigned char* memory) const;

  const Call* call_ = nullptr;
  Shape shape_{};
  size_t in_ = 0, out_ = 0, rest_ = 0, places_ = 0, tally_ = 0, sorted_ = 0, offsets_ = 0;
  std::vector<unsigned char> sent_;
  std::vector<unsigned char> expected_;
  strata::Buffer<unsigned char> device_;
};

}  // namespace contract
