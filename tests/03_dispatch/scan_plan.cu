#include <array>

#include <strata/dispatch/scan_plan.hpp>
#include <strata/dispatch/scratch.hpp>

#include "errors.hpp"
#include "support.cuh"

namespace dispatch = strata::dispatch;
namespace gpus = strata::gpus;
using dispatch::Pass;

namespace {

dispatch::ScanTypes types_of(Pass pass, int bytes, int alignment) {
  return {pass, bytes, alignment, bytes / std::min(alignment, 4), bytes > 128, false, false};
}

dispatch::ScanPlan plan(Pass pass, int bytes, std::uint64_t items, std::uint64_t segments = 0,
                        const strata::Gpu& gpu = gpus::h100, dispatch::Footprint memory = {}) {
  const dispatch::ScanTypes types = types_of(pass, bytes, std::gcd(bytes, 16));
  return dispatch::plan_scan(gpu, dispatch::scan_policy(gpu.architecture, types),
                             {"test", types, items, memory, dispatch::Offsets::dynamic, segments});
}

}  // namespace

TEST_CASE("every size and alignment of item gets a policy that can run, on every GPU") {
  for (const int architecture : {75, 80, 89, 90}) {
    for (const Pass pass : {Pass::scan, Pass::select, Pass::segments}) {
      std::vector<int> unfit;
      for (int bytes = 1; bytes <= 1024; ++bytes) {
        for (int alignment = 1; bytes % alignment == 0; alignment *= 2) {
          const dispatch::ScanTypes types = types_of(pass, bytes, alignment);
          const strata::ScanPolicy policy = dispatch::scan_policy(architecture, types);
          const bool fits =
              policy.threads_per_block >= 32 && policy.threads_per_block % 32 == 0 &&
              policy.items_per_thread >= 1 && policy.blocks_per_sm >= 1 &&
              dispatch::scan_shared_bytes(policy, types, 8) <= dispatch::max_shared_bytes;
          if (!fits) unfit.push_back(bytes);
        }
      }
      CHECK_MESSAGE(unfit.empty(), "sm_", architecture, ", pass ", static_cast<int>(pass), ", ",
                    unfit[0], " bytes");
    }
  }
}

TEST_CASE(
    "the scratch of a scan or a select is under 1% of a large input, for every size of item") {
  for (const strata::Gpu& gpu : {gpus::t4, gpus::a100, gpus::h100}) {
    for (const Pass pass : {Pass::scan, Pass::select}) {
      for (const std::uint64_t input_bytes : {std::uint64_t{1} << 26, std::uint64_t{1} << 36}) {
        std::vector<int> over;
        for (int bytes = 1; bytes <= 1024; ++bytes) {
          if (plan(pass, bytes, input_bytes / bytes, 0, gpu).states.scratch_bytes * 100 >=
              input_bytes)
            over.push_back(bytes);
        }
        CHECK_MESSAGE(over.empty(), doctest::String(gpu.name), ", ", over[0], " bytes an item");
      }
    }
  }
}

TEST_CASE("a small scan is one block with no scratch, and a middling one spreads over the SMs") {
  CHECK(plan(Pass::scan, 4, 4096).launch.grid == 1);
  CHECK(plan(Pass::scan, 4, 4096).states.scratch_bytes == 0);
  CHECK(plan(Pass::scan, 4, 1 << 20).launch.grid > gpus::h100.sm_count / 2);
  CHECK(plan(Pass::scan, 4, 1 << 20).launch.grid <= gpus::h100.sm_count);
}

TEST_CASE("blocks are staggered only if they load more than the memory can have on its way") {
  alignas(128) static constexpr int item = 0;
  const auto for_ints = [](std::uint64_t n, const strata::Gpu& gpu) {
    return plan(Pass::scan, 4, n, 0, gpu, {&item, 4});
  };
  CHECK(for_ints(1 << 19, gpus::h100).stagger.tile_cycles == 0);
  CHECK(for_ints(1 << 24, gpus::t4).stagger.tile_cycles == 0);   // Not measured there.
  CHECK(plan(Pass::scan, 4, 1 << 24).stagger.tile_cycles == 0);  // Computed items.

  // However long the input, the last to wait does so for microseconds.
  const strata::agent::Stagger stagger = for_ints(1 << 30, gpus::h100).stagger;
  CHECK(stagger.tile_cycles > 0);
  CHECK((stagger.wave - stagger.at_once) * stagger.tile_cycles < 20'000);

  // An SM with 100 KiB of shared memory holds two tiles of 36, and one with 228 KiB six.
  CHECK(for_ints(1 << 30, {"RTX 5090", 120, 170, 1536}).stagger.wave == 2 * 170);
  CHECK(stagger.wave == 6 * 132);
}

TEST_CASE("only a select launches anything for no items") {
  CHECK(plan(Pass::scan, 4, 0).launch.grid == 0);
  CHECK(plan(Pass::select, 4, 0).launch.grid == 1);
  CHECK(plan(Pass::segments, 4, 1000, 0).launch.grid == 0);
}

TEST_CASE("the scratch does not depend on the input's address") {
  alignas(128) static constexpr int items[2] = {};
  for (const std::uint64_t n : {6145, 9216 * 200, 1 << 26}) {
    const dispatch::ScanPlan shifted = plan(Pass::scan, 4, n, 0, gpus::h100, {items + 1, 4});
    CHECK(shifted.tiling.first_tile_items == 31);
    CHECK(shifted.states.scratch_bytes == plan(Pass::scan, 4, n).states.scratch_bytes);
    CHECK(shifted.states.bytes >= 8 * strata::agent::look_back_slots(shifted.launch.grid));
  }
}

TEST_CASE("states that outgrow the turnstile get data of their own") {
  CHECK(plan(Pass::scan, 4, 1 << 24).states.in_turnstile);
  const dispatch::StatesPlan states = plan(Pass::scan, 4, 1 << 28).states;
  CHECK(!states.in_turnstile);
  CHECK(states.scratch_bytes == dispatch::Scratch::bytes_for(states.bytes));
}

TEST_CASE("offsets are wide enough for the items, and for the boundaries with them") {
  constexpr std::uint64_t most = 0xffffffff;
  CHECK(plan(Pass::scan, 1, most).offset_bits == 32);
  CHECK(plan(Pass::scan, 1, most + 1).offset_bits == 64);
  CHECK(plan(Pass::segments, 1, most - 11, 10).offset_bits == 32);
  CHECK(plan(Pass::segments, 1, most - 10, 10).offset_bits == 64);
  support::check_throws([] { plan(Pass::scan, 4, std::uint64_t{1} << 48); },
                        {"more tiles than a grid"});
}

TEST_CASE("many short segments take the merge path, and others go whole unless they are huge") {
  const auto ways = [](std::uint64_t items, std::uint64_t segments) {
    const dispatch::SegmentsPlan chosen = plan(Pass::segments, 4, items, segments).segments;
    CHECK((chosen.shares == 0 || chosen.shares * chosen.steps_each >= items + segments + 1));
    if (chosen.stretches > 0) {
      CHECK(chosen.stretches <= dispatch::Scratch::counters);
      CHECK(chosen.stretches * chosen.stretch_items >= items);
      CHECK(chosen.max_block_items >= chosen.stretch_items);
    }
    return std::array{chosen.whole_blocks > 0, chosen.stretches > 0, chosen.shares > 0};
  };
  CHECK(ways(1 << 26, 1 << 24) == std::array{false, false, true});
  CHECK(ways(0, 1 << 24) == std::array{false, false, true});
  CHECK(ways(10'000, 100) == std::array{true, false, false});
  CHECK(ways(1 << 26, 16) == std::array{true, true, false});
  CHECK(ways(std::uint64_t{1} << 40, 1 << 20) == std::array{true, true, false});
}

TEST_CASE("the stretches come first, unless all other blocks start at once") {
  const dispatch::SegmentsPlan few = plan(Pass::segments, 4, 1 << 24, 200).segments;
  CHECK(few.stretches > 0);
  CHECK(few.first_stretch_block == 200);
  CHECK(plan(Pass::segments, 4, 1 << 26, 10'000).segments.first_stretch_block == 0);
}
