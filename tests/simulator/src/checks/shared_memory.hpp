// The shared variables that one block has touched.
#pragma once

#include <list>

#include "checks/region.hpp"
#include "checks/shadow.hpp"

namespace strata::simulator {

// Whether `address` is in the running block's shared memory.
bool is_in_shared(const void* address);

// It lives on the block's Seat, whose thread_local storage holds the variables. They are full of
// junk whenever no block is there.
class SharedMemory {
 public:
  // Called once on a new Seat.
  static void spoil_all();

  explicit SharedMemory(size_t dynamic_bytes);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  // The variable that `address` is in or nearest to, or null if it is not near shared memory.
  Region* near(const void* address);

  size_t static_bytes = 0;  // Of the variables touched so far.
  Shadow shadow;

 private:
  Region* nearest_to(const void* address);

  std::list<Region> regions_;  // The dynamic one first.
};

}  // namespace strata::simulator
