#include <strata/dispatch/reduce.cuh>

#include "errors.hpp"
#include "support.cuh"

namespace dispatch = strata::dispatch;
using strata::ReducePolicy;

namespace {

constexpr strata::Gpu gpu{
    .name = "ten SMs", .architecture = 90, .sm_count = 10, .threads_per_sm = 1024};
constexpr dispatch::ReduceTypes floats = dispatch::reduce_types<float, float, strata::Plus>;
constexpr ReducePolicy policy{.threads_per_block = 100,
                              .items_per_thread = 10,
                              .blocks_per_sm = 2,
                              .subscription_factor = 3,
                              .min_tiles_per_share = 4};

dispatch::ReducePlan plan_for(std::uint64_t items, ReducePolicy chosen = policy) {
  return dispatch::plan_reduce(gpu, chosen, {"reduce", floats, items});
}

}  // namespace

TEST_CASE("one tile takes one block and no scratch") {
  for (const int items : {0, 1, 1000}) {
    CHECK(plan_for(items).launch.grid == 1);
    CHECK(plan_for(items).launch.block == 100);
    CHECK(plan_for(items).scratch_bytes == 0);
  }
  CHECK(plan_for(1001).launch.grid == 2);
  CHECK(plan_for(1001).scratch_bytes >= 2 * sizeof(float));
}

TEST_CASE("the grid grows by whole waves, up to the subscription factor") {
  CHECK(plan_for(19'000).launch.grid == 19);
  CHECK(plan_for(21'000).launch.grid == 20);
  CHECK(plan_for(159'000).launch.grid == 20);
  CHECK(plan_for(160'000).launch.grid == 40);
  CHECK(plan_for(240'000).launch.grid == 60);
  CHECK(plan_for(std::uint64_t{1} << 48).launch.grid == 60);
}

TEST_CASE("no more blocks are counted on than an SM has whole warps for") {
  ReducePolicy greedy = policy;
  greedy.blocks_per_sm = 16;
  CHECK(plan_for(1'000'000, greedy).resident_blocks == 10 * 8);
}

TEST_CASE("an input that fits the small tile takes the small kernel") {
  ReducePolicy with_small = policy;
  with_small.small_tile = {50, 30};
  CHECK(plan_for(1500, with_small).is_small);
  CHECK(plan_for(1500, with_small).launch.block == 50);
  CHECK_FALSE(plan_for(1501, with_small).is_small);
  CHECK_FALSE(plan_for(0).is_small);
}

TEST_CASE("shares are strided only if the operator commutes") {
  CHECK(plan_for(1'000'000).sharing == strata::Sharing::strided);
  const dispatch::ReduceTypes spans =
      dispatch::reduce_types<support::Span, support::Span, support::Join>;
  CHECK(dispatch::plan_reduce(gpu, policy, {"reduce", spans, 1'000'000}).sharing ==
        strata::Sharing::contiguous);
}

TEST_CASE("claimed shares outnumber the blocks, which are only those that fit") {
  ReducePolicy claiming = policy;
  claiming.sharing = strata::Sharing::claimed;
  CHECK(plan_for(1'000'000, claiming).shares == 60);
  CHECK(plan_for(1'000'000, claiming).launch.grid == 20);
  CHECK(plan_for(20'000, claiming).sharing == strata::Sharing::contiguous);
}

TEST_CASE("the scratch does not depend on the address, and has room for every share") {
  for (const std::uint64_t items : {1000, 1001, 2000, 19'000, 20'000, 159'000, 160'000}) {
    const dispatch::ReducePlan plan =
        dispatch::plan_reduce(gpu, policy, {"reduce", floats, items, 0x1004});
    CHECK(plan.scratch_bytes == plan_for(items).scratch_bytes);
    if (plan.shares > 1)
      CHECK(plan.scratch_bytes >= dispatch::Scratch::bytes_for(plan.shares * sizeof(float)));
  }
}

TEST_CASE("an architecture takes the rows of the newest that is not newer") {
  for (const auto& [architecture, row] :
       {std::pair{75, 75}, {80, 80}, {86, 80}, {89, 80}, {90, 90}, {120, 90}}) {
    CHECK(dispatch::reduce_row(architecture, floats).architecture == row);
  }
}

TEST_CASE("a short first tile aligns the others as well as they can be") {
  CHECK(dispatch::aligning_first_tile(0x1000, 4, 1024) == 1024);
  CHECK(dispatch::aligning_first_tile(0x1004, 4, 1024) == 31);
  CHECK(dispatch::aligning_first_tile(0x1001, 1, 1024) == 127);
  CHECK(dispatch::aligning_first_tile(0x1004, 12, 1024) == 21);
  CHECK(dispatch::aligning_first_tile(0x1004, 16, 1024) == 1024);  // No count of these helps.
  CHECK(dispatch::aligning_first_tile(0x1004, 4, 4) == 3);
}

TEST_CASE("offsets are as narrow as the count and the build allow") {
  using dispatch::Offsets;
  constexpr std::uint64_t most = 0xffffffff;
  CHECK(dispatch::choose_offset_bits(Offsets::dynamic, most, "reduce") == 32);
  CHECK(dispatch::choose_offset_bits(Offsets::dynamic, most + 1, "reduce") == 64);
  CHECK(dispatch::choose_offset_bits(Offsets::only_64_bit, 1, "reduce") == 64);
  CHECK(dispatch::choose_offset_bits(Offsets::only_32_bit, most, "reduce") == 32);
  support::check_throws(
      [] { dispatch::choose_offset_bits(Offsets::only_32_bit, most + 1, "reduce"); },
      {"4294967296", "4294967295", "STRATA_OFFSET_TYPE", "STRATA_FORCE_32_BIT_OFFSET"});
}

TEST_CASE("the table has a possible policy for every size of item and accumulator") {
  int impossible = 0;
  for (const int architecture : {75, 80, 86, 90, 120}) {
    for (int item = 1; item <= 1024; ++item) {
      for (const int total : {1, 4, 16, 17, 100, item, 1024, 1032, 2048}) {
        for (const int field : {1, 4}) {
          const int item_registers = (item + field - 1) / field;
          const int total_registers = (total + field - 1) / field;
          const ReducePolicy p = dispatch::reduce_policy(
              architecture, {item, item_registers, total, total_registers, false});
          const int threads = std::max(p.threads_per_block, p.small_tile.threads_per_block);
          const int shared =
              2 * threads * (((total + 15) / 16 | 1) * 16) + (threads + 31) / 32 * total;
          const int staged = p.threads_per_block * p.items_per_thread * item + 4 * total;
          const bool stages_fit = p.threads_per_block == 128 && staged <= 48 * 1024 - 128;
          const bool possible = p.threads_per_block >= 1 && p.items_per_thread >= 1 &&
                                shared <= 48 * 1024 && (!p.is_staged || stages_fit);
          impossible += possible ? 0 : 1;
        }
      }
    }
  }
  CHECK(impossible == 0);
}
