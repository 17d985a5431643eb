// The size of each case is a number of tiles.
#include <strata/dispatch/reduce_plan.hpp>
#include <strata/dispatch/scratch.hpp>

#include "course/checks.hpp"

using namespace course;
using strata::Gpu;
using strata::ReducePolicy;
using strata::Sharing;
using strata::dispatch::ReducePlan;

constexpr ReducePolicy plain{.threads_per_block = 256, .items_per_thread = 4, .blocks_per_sm = 8};
constexpr int total_bytes = 8;

// Each GPU, and how many of those blocks it holds.
struct Machine {
  Gpu gpu;
  std::int64_t resident;
};
constexpr Machine t4{strata::gpus::t4, 160};
constexpr Machine machines[] = {t4, {strata::gpus::l4, 348}, {strata::gpus::h100, 1056}};

static ReducePlan plan_for(const Gpu& gpu, const ReducePolicy& policy, std::int64_t tiles,
                           bool commutes = true, std::uintptr_t address = 0, int missing = 0) {
  constexpr const char* sharings[] = {"contiguous", "strided", "claimed"};
  trying("plan_reduce for ", tiles, " whole tiles",
         missing > 0 ? text(" less ", missing, " item") : "", " at address ", address, ", on an ",
         gpu.name, ". The operator ", commutes ? "commutes" : "does not commute",
         ".\nThe policy has 256 threads, 8 blocks an SM, a factor of ", policy.subscription_factor,
         ", at least ", policy.min_tiles_per_share, " tiles a share, and ",
         sharings[static_cast<int>(policy.sharing)], " sharing.",
         policy.finish == strata::Finish::second_launch ? " It asks for a second launch." : "");
  const strata::dispatch::ReduceTypes types{4, 1, total_bytes, 2, commutes};
  return strata::dispatch::plan_reduce(
      gpu, policy, {"reduce", types, static_cast<std::uint64_t>(tiles) * 1024 - missing, address});
}

static std::int64_t lesser(std::int64_t a, std::int64_t b) { return a < b ? a : b; }

COURSE_CASE(grid, int tiles) {
  for (const auto& [gpu, resident] : machines) {
    const ReducePlan plan = plan_for(gpu, plain, tiles);
    expect_equal<std::int64_t>("resident_blocks", resident, plan.resident_blocks);
    expect_equal<std::int64_t>("shares", tiles == 0 ? 1 : lesser(tiles, resident), plan.shares);
    expect_equal("launch.grid", plan.shares, plan.launch.grid);
    expect_equal("launch.block", 256, plan.launch.block);
  }
}

COURSE_CASE(waves, std::int64_t tiles) {
  ReducePolicy policy = plain;
  policy.subscription_factor = 4;
  policy.min_tiles_per_share = 12;
  for (const auto& [gpu, resident] : machines) {
    int waves = 4;
    while (waves > 1 && waves * resident * 12 > tiles) --waves;
    for (const int address : {0, 4}) {
      for (const int missing : {0, 1}) {
        const ReducePlan plan = plan_for(gpu, policy, tiles, true, address, missing);
        expect_equal("waves", waves, plan.waves);
        expect_equal<std::int64_t>("shares", lesser(tiles + address / 4, waves * resident),
                                   plan.shares);
      }
    }
  }
}

COURSE_CASE(sharing, int tiles) {
  ReducePolicy policy = plain;
  policy.subscription_factor = 4;
  for (const Sharing wanted : {Sharing::contiguous, Sharing::strided, Sharing::claimed}) {
    for (const bool commutes : {true, false}) {
      policy.sharing = wanted;
      const ReducePlan plan = plan_for(t4.gpu, policy, tiles, commutes);
      const bool may = wanted == Sharing::claimed ? plan.shares > t4.resident : commutes;
      const Sharing expected = may ? wanted : Sharing::contiguous;
      expect_equal("sharing (0 is contiguous, 1 strided and 2 claimed)", static_cast<int>(expected),
                   static_cast<int>(plan.sharing));
      expect_equal<std::int64_t>("launch.grid",
                                 expected == Sharing::claimed ? t4.resident : plan.shares,
                                 plan.launch.grid);
      expect(plan.shares > 1, "There are several tiles, but `shares` is ", plan.shares, ".");
    }
  }
  policy.is_staged = true;
  expect(plan_for(t4.gpu, policy, tiles, true).sharing == Sharing::contiguous,
         "The policy is staged, but `sharing` is not contiguous.");
}

static void try_scratch(const ReducePolicy& policy, int tiles, int missing) {
  const size_t aligned = plan_for(t4.gpu, policy, tiles, true, 0, missing).scratch_bytes;
  const ReducePlan plan = plan_for(t4.gpu, policy, tiles, true, 4, missing);
  expect_equal("second_launch", tiles > 1 && policy.finish == strata::Finish::second_launch,
               plan.second_launch);

  const auto bytes_for = [&](std::int64_t shares) {
    return tiles > 1 ? strata::dispatch::Scratch::bytes_for(shares * total_bytes) : 0;
  };
  const std::int64_t waves =
      tiles < t4.resident ? 1 : lesser(tiles / t4.resident, policy.subscription_factor);
  const std::int64_t allowed = waves * t4.resident;
  const std::int64_t shares = tiles > 1 ? lesser(tiles + 1, allowed) : 1;
  const std::string got = text("scratch_bytes is ", plan.scratch_bytes, ", but ");
  expect(plan.scratch_bytes >= bytes_for(shares), got, shares, " totals of ", total_bytes,
         " bytes need ", bytes_for(shares), ".");
  expect(plan.scratch_bytes <= bytes_for(allowed), got, "it may be at most ", bytes_for(allowed),
         ".");
  expect_equal("scratch_bytes at address 0, which must be the same", plan.scratch_bytes, aligned);
}

COURSE_CASE(scratch, int tiles) {
  ReducePolicy claiming = plain;
  claiming.subscription_factor = 4;
  claiming.sharing = Sharing::claimed;
  claiming.finish = strata::Finish::second_launch;
  for (const ReducePolicy& policy : {plain, claiming}) {
    for (const int missing : {0, 1}) try_scratch(policy, tiles, missing);
  }
}
