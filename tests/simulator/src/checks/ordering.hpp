// Which accesses are sure to have happened before a thread's next one.
//
// Each block has a clock, which ticks at every barrier, __syncwarp and fence. Within the block, a
// few readings of it say all that a thread knows. Between blocks, a fence saves those readings, a
// later atomic *releases* them at its address, and any atomic there *observes* them. To
// rely on them, a thread must then *acquire* them.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include <strata/simulator/block_functions.hpp>

#include "checks/shadow.hpp"

namespace strata::simulator {

class Block;
struct Thread;

// For each lane of a warp, the time before which its accesses are known.
using LaneTimes = std::array<std::uint32_t, warpSize>;

// What a thread knew of its own block when it made a fence.
struct Fence {
  Scope scope;
  std::uint32_t block;
  int warp;
  std::uint32_t barrier_time;
  LaneTimes lanes;
};

// A set of fences: one, and all that two other sets hold. Joining two sets takes one new node,
// where a vector clock would take an entry for every block.
struct Release {
  const Fence* fence;
  const Release* left;
  const Release* right;
  mutable const Fence* shortcut = nullptr;  // One far down in it, that a search has needed.
};

// A launch's releases.
struct Releases {
  std::deque<Fence> fences;
  std::deque<Release> nodes;
  std::unordered_map<const void*, const Release*> by_address;
};

// A search through what a thread or a block has acquired, newest first. That only grows, so each
// question goes on from where the last one stopped.
struct Search {
  std::deque<const Release*> frontier;
  std::unordered_set<const Release*> seen;
  std::unordered_multimap<std::uint32_t, const Fence*> by_block;
};

struct BlockClock {
  std::uint32_t now = 0;
  std::uint32_t barrier_time = 0;     // Every access before it is known to all.
  const Release* acquired = nullptr;  // By all.
  const Release* observed = nullptr;  // By any, before the last barrier.
  std::unique_ptr<Search> search;
};

struct ThreadClock {
  LaneTimes lanes{};
  mutable std::unique_ptr<Search> search;
  const Release* acquired = nullptr;       // Since the last barrier.
  const Release* observed = nullptr;       // Likewise, and not yet acquired.
  const Release* last_acquired = nullptr;  // A spin finds the same again and again.
  const Release* last_observed = nullptr;
  std::optional<Fence> fence;           // Its latest, until an atomic releases that.
  const Release* released = nullptr;    // What its atomics release, besides that.
  std::optional<Scope> unshared_fence;  // The widest since its last barrier.
};

void order_at_barrier(Block& block, std::span<Thread* const> threads);
void order_in_warp(Block& block, std::span<Thread* const> lanes, unsigned mask);
void order_at_release(Thread& thread, Scope scope);
void order_at_acquire(Thread& thread);
void order_at_atomic(Thread& thread, const void* address, Kind kind, bool acquires = false);

// Whether `earlier` is before what `thread` does next, by program order, a barrier or a __syncwarp.
bool is_ordered_in_block(const Stamp& earlier, const Thread& thread);
// The same, or by way of fences and atomics.
bool is_ordered(const Stamp& earlier, const Thread& thread);

}  // namespace strata::simulator
