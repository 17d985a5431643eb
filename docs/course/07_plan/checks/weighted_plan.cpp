// The size of each case is a number of tiles.
#include <strata/dispatch/reduce_policy.cuh>
#include <strata/gpu.hpp>

#include "course/checks.hpp"

using namespace course;
using Costs = std::vector<std::uint32_t>;

std::vector<int> call_shares_by_cost(const strata::Gpu& gpu, const strata::ReducePolicy& policy,
                                     const Costs& costs);
void launch_work(int shares, const int* starts, const std::uint32_t* costs, std::uint32_t* sums);

// On `sms` SMs, each of which has room for two of the policy's blocks.
static std::vector<int> checked_shares(const Costs& costs, int sms, int factor) {
  const strata::Gpu gpu{"", 90, sms, 2048};
  const strata::ReducePolicy policy{
      .threads_per_block = 1024, .blocks_per_sm = 4, .subscription_factor = factor};
  const std::uint64_t k = 2 * sms * factor;
  trying("shares_by_cost for ", sms,
         " SMs of 2048 threads, 4 blocks of 1024 wanted on each, and a factor of ", factor,
         ". So k is ", k, ".\nThe costs are ", costs, ".");
  const std::vector<int> starts = call_shares_by_cost(gpu, policy, costs);

  const int tiles = static_cast<int>(costs.size());
  const std::string got = text("It returns ", starts, ".\n");
  expect(!starts.empty() && starts.front() == 0 && starts.back() == tiles, got,
         "That must begin with 0 and end with ", tiles, ".");
  expect(starts.size() - 1 <= k, got, "That is ", starts.size() - 1,
         " shares, which is more than k.");

  std::uint64_t total = 0;
  std::uint64_t dearest = 0;
  for (const std::uint32_t cost : costs) {
    total += cost;
    dearest = cost > dearest ? cost : dearest;
  }
  for (size_t i = 0; i + 1 < starts.size(); ++i) {
    expect(starts[i] < starts[i + 1] && starts[i + 1] <= tiles, got, "Share ", i,
           " is empty, or runs past the tiles.");
    const auto cost =
        std::accumulate(costs.begin() + starts[i], costs.begin() + starts[i + 1], std::uint64_t{0});
    expect(cost <= total / k + dearest, got, "Share ", i, " costs ", cost, ", and may cost ",
           total / k, " + ", dearest, ".");
  }
  return starts;
}

static void try_costs(const Costs& costs) {
  checked_shares(costs, 1, 1);
  checked_shares(costs, 2, 3);
  checked_shares(costs, 132, 4);
}

// One sixteenth is `times` as dear as the rest.
static Costs with_dear_stretch(int tiles, int times) {
  Costs costs = random_numbers<std::uint32_t>(tiles, 4, 8);
  const int first = static_cast<int>(random_number(0, tiles - tiles / 16));
  for (int i = first; i < first + tiles / 16; ++i) costs[i] *= times;
  return costs;
}

COURSE_CASE(equal_costs, int tiles) { try_costs(Costs(tiles, 7)); }

COURSE_CASE(skewed_costs, int tiles) {
  Costs costs = random_numbers<std::uint32_t>(tiles, 1, 1000);
  for (std::uint32_t& cost : costs) cost = 1000 / cost;
  try_costs(costs);
  try_costs(with_dear_stretch(tiles, 50));
}

COURSE_CASE(extreme_costs, int tiles) {
  try_costs(Costs(tiles, 0));
  try_costs(Costs(tiles, 0xffffffff));
  Costs costs = random_numbers<std::uint32_t>(tiles, 0, 1);
  costs.back() = 0;
  try_costs(costs);
}

COURSE_CASE(timeline, int tiles) {
  const Costs host = with_dear_stretch(tiles, 20);
  const std::vector<int> shares = checked_shares(host, 4, 2);
  const DeviceArray<int> starts(shares);
  const DeviceArray<std::uint32_t> costs(host);
  const DeviceArray<std::uint32_t> sums(shares.size());
  const Cost cost([&] {
    launch_work(static_cast<int>(shares.size()) - 1, starts.data(), costs.data(), sums.data());
  });
  cost.expect_balance(Among::sms, 25,
                      "Use all the shares that are allowed, and give them equal costs.");
}
