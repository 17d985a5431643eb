#include "checks/ordering.hpp"

#include <algorithm>

#include "execution/block.hpp"

namespace strata::simulator {
namespace {

const Release* joined(Block& block, const Release* left, const Release* right) {
  if (left == nullptr || left == right) return right;
  if (right == nullptr) return left;
  return &block.launch.releases.nodes.emplace_back(Release{nullptr, left, right});
}

// A fence takes room in the launch only once it is needed, and most never are.
void keep_fence(Thread& thread) {
  ThreadClock& clock = thread.clock;
  if (!clock.fence) return;
  Releases& releases = thread.block->launch.releases;
  const Fence& kept = releases.fences.emplace_back(*clock.fence);
  clock.released = &releases.nodes.emplace_back(Release{&kept, clock.released, nullptr});
  clock.fence.reset();
}

// Programs often fence in every thread, meet, and then leave the atomic to one. So a fence before a
// meeting counts as a fence by all after it.
void share_fences(std::span<Thread* const> threads, bool is_barrier) {
  std::optional<Scope> widest;
  for (const Thread* thread : threads) widest = std::max(widest, thread->clock.unshared_fence);
  if (!widest) return;
  for (Thread* const thread : threads) {
    order_at_release(*thread, *widest);
    if (is_barrier) thread->clock.unshared_fence.reset();
  }
}

bool is_known(const Stamp& access, std::uint32_t barrier_time, int warp, const LaneTimes& lanes) {
  if (access.time < barrier_time) return true;
  return access.thread / warpSize == warp && access.time < lanes[access.thread % warpSize];
}

bool is_released_by(const Release* root, std::unique_ptr<Search>& kept, const Stamp& access,
                    const Block& asker) {
  if (root == nullptr) return false;
  if (kept == nullptr) kept = std::make_unique<Search>();
  Search& search = *kept;
  if (search.seen.insert(root).second) search.frontier.push_front(root);

  const auto covers = [&](const Fence* fence) {
    const bool reaches = fence->scope == Scope::device || fence->block == asker.number;
    return reaches && fence->block == access.block &&
           is_known(access, fence->barrier_time, fence->warp, fence->lanes);
  };
  const auto [first, last] = search.by_block.equal_range(access.block);
  if (std::any_of(first, last, [&](const auto& entry) { return covers(entry.second); }))
    return true;

  constexpr int far = 16;
  for (int steps = 0; !search.frontier.empty(); ++steps) {
    const Release& node = *search.frontier.front();
    search.frontier.pop_front();
    for (const Release* next : {node.right, node.left}) {
      if (next != nullptr && search.seen.insert(next).second) search.frontier.push_back(next);
    }
    const Fence* found = nullptr;
    for (const Fence* fence : {node.fence, node.shortcut}) {
      if (fence != nullptr) search.by_block.emplace(fence->block, fence);
      if (fence != nullptr && covers(fence)) found = fence;
    }
    if (found != nullptr && steps > far) root->shortcut = found;
    if (found != nullptr) return true;
  }
  return false;
}

}  // namespace

void order_at_barrier(Block& block, std::span<Thread* const> threads) {
  block.clock.barrier_time = ++block.clock.now;
  for (Thread* const thread : threads) {
    const Release* const acquired = std::exchange(thread->clock.acquired, nullptr);
    block.clock.acquired = joined(block, block.clock.acquired, acquired);
    const Release* const observed = std::exchange(thread->clock.observed, nullptr);
    block.clock.observed = joined(block, block.clock.observed, observed);
  }
  share_fences(threads, true);
}

void order_in_warp(Block& block, std::span<Thread* const> lanes, unsigned mask) {
  ++block.clock.now;
  LaneTimes times{};
  const Release* acquired = nullptr;
  const Release* observed = nullptr;
  for (const Thread* lane : lanes) {
    std::ranges::transform(times, lane->clock.lanes, times.begin(), std::ranges::max);
    acquired = joined(block, acquired, lane->clock.acquired);
    observed = joined(block, observed, lane->clock.observed);
  }
  for (int lane = 0; lane < warpSize; ++lane) {
    if ((mask >> lane & 1) != 0) times[lane] = block.clock.now;
  }
  for (Thread* const lane : lanes) {
    lane->clock.lanes = times;
    lane->clock.acquired = acquired;
    lane->clock.observed = observed;
  }
  share_fences(lanes, false);
}

void order_at_release(Thread& thread, Scope scope) {
  Block& block = *thread.block;
  ThreadClock& clock = thread.clock;
  if (!block.launch.checking) return;
  if (clock.fence && clock.fence->scope > scope) keep_fence(thread);
  clock.lanes[thread.lane()] = ++block.clock.now;
  clock.fence = {scope, static_cast<std::uint32_t>(block.number), thread.warp(),
                 block.clock.barrier_time, clock.lanes};
  clock.released =
      joined(block, clock.released, joined(block, block.clock.acquired, clock.acquired));
  clock.unshared_fence = std::max(clock.unshared_fence, std::optional(scope));
}

void order_at_acquire(Thread& thread) {
  Block& block = *thread.block;
  ThreadClock& clock = thread.clock;
  const Release* const own = std::exchange(clock.observed, nullptr);
  clock.acquired = joined(block, clock.acquired, joined(block, block.clock.observed, own));
}

void order_at_atomic(Thread& thread, const void* address, Kind kind, bool acquires) {
  Block& block = *thread.block;
  ThreadClock& clock = thread.clock;
  auto& by_address = block.launch.releases.by_address;
  const auto found = by_address.find(address);
  const Release* const there = found != by_address.end() ? found->second : nullptr;
  // CUDA asks for an acquire, but its own guide's example has none.
  if (acquires || !block.launch.is_strict || is_in_shared(address)) {
    if (std::exchange(clock.last_acquired, there) != there)
      clock.acquired = joined(block, clock.acquired, there);
  } else if (std::exchange(clock.last_observed, there) != there) {
    clock.observed = joined(block, clock.observed, there);
  }

  if (kind != Kind::atomic_write) return;
  keep_fence(thread);
  if (clock.released == nullptr || (there != nullptr && there->right == clock.released)) return;
  by_address[address] = joined(block, there, clock.released);
}

bool is_ordered_in_block(const Stamp& earlier, const Thread& thread) {
  const Block& block = *thread.block;
  return earlier.block == block.number &&
         (earlier.thread == thread.number ||
          is_known(earlier, block.clock.barrier_time, thread.warp(), thread.clock.lanes));
}

bool is_ordered(const Stamp& earlier, const Thread& thread) {
  Block& block = *thread.block;
  return is_ordered_in_block(earlier, thread) ||
         is_released_by(block.clock.acquired, block.clock.search, earlier, block) ||
         is_released_by(thread.clock.acquired, thread.clock.search, earlier, block);
}

}  // namespace strata::simulator
