// Every asynchronous call in one shape, beside what the standard library makes of the same job.
#pragma once

#include <cstdint>
#include <vector>

#include <strata/context.hpp>

namespace contract {

// A call takes those of these that it needs. The items are unsigned integers.
struct Arrays {
  const void* in;  // The items, keys or needles.
  std::int64_t n;
  void* out;         // Room for n items, or one for each segment; and at least one.
  void* rest;        // Room for n more.
  unsigned* places;  // Room for n indices, and at least one.
  unsigned* tally;   // Each call of a user's function adds 1.

  const void* sorted;  // A haystack.
  std::int64_t keys;
  const int* offsets;
  std::int64_t segments;
};

struct Call {
  enum class Kind { plain, in_place, needs_items, no_output };

  const char* name;
  Kind kind;
  int item_bytes;
  void (*enqueue)(strata::Context& context, const Arrays& on_device);
  void (*expect)(const Arrays& on_host);  // Writes all that the call should, and nothing else.
};

// calls.cu adds to these, once for each type that it is compiled for.
inline std::vector<Call> all_calls;

}  // namespace contract
