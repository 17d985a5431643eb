#include <strata/dispatch/reduce.cuh>

#include "support.cuh"

namespace dispatch = strata::dispatch;
using harness::DeviceArray;
using strata::Finish;
using strata::ReducePolicy;
using strata::Sharing;
using support::Span;

namespace {

struct FromItemToNextIndex {
  __device__ Span operator()(int item, size_t index) const {
    return {item, static_cast<int>(index) + 1};
  }
};

template <ReducePolicy policy, dispatch::Offsets offsets = dispatch::compiled_offsets>
void check_policy() {
  strata::Context context;
  const int tile = policy.threads_per_block * policy.items_per_thread;
  const int grid = context.gpu().sm_count * policy.blocks_per_sm * policy.subscription_factor;
  const int most = 3 * grid * tile;

  const DeviceArray<Span> spans(support::unit_spans(most + 1));
  const std::vector<unsigned> words = support::random_items<unsigned>(most + 1);
  const DeviceArray<unsigned> device_words(words);
  const DeviceArray<Span> joined(1);
  const DeviceArray<unsigned> sum(1);

  const int row = policy.small_tile.threads_per_block;
  const int small = policy.small_tile.tile_items();
  for (const int n : support::around({0, row, 2 * row, small, tile, grid * tile, most}, 0, most)) {
    INFO("n ", n);
    dispatch::reduce<Span, offsets>(context.with<policy>(), "reduce", spans.data() + 1, n,
                                    joined.data(), support::Join{}, Span{0, 1});
    CHECK(joined.to_host()[0] == Span{0, n + 1});

    dispatch::reduce<unsigned, offsets>(context.with<policy>(), "reduce", device_words.data() + 1,
                                        n, sum.data(), strata::Plus{}, 7U);
    CHECK(sum.to_host()[0] == std::accumulate(words.begin() + 1, words.begin() + 1 + n, 7U));
  }
}

constexpr ReducePolicy last_block{.threads_per_block = 33,
                                  .items_per_thread = 4,
                                  .blocks_per_sm = 2,
                                  .subscription_factor = 5,
                                  .small_tile = {20, 3}};
constexpr ReducePolicy second_launch{.threads_per_block = 33,
                                     .items_per_thread = 4,
                                     .blocks_per_sm = 2,
                                     .subscription_factor = 5,
                                     .finish = Finish::second_launch};

}  // namespace

TEST_CASE("a reduce finishes in the last block under any schedule") {
  support::under_every_schedule(check_policy<last_block>);
}

TEST_CASE("a reduce finishes in a second launch under any schedule") {
  support::under_every_schedule(check_policy<second_launch>);
}

TEST_CASE(
    "claimed shares keep the order, and give the bits of contiguous ones, under any schedule") {
  constexpr auto with = [](ReducePolicy policy, Sharing sharing) {
    policy.sharing = sharing;
    return policy;
  };
  support::under_every_schedule(check_policy<with(last_block, Sharing::claimed)>);
  check_policy<with(second_launch, Sharing::claimed)>();

  const int n = strata::current_gpu().sm_count * 10'000;
  const DeviceArray<float> in(support::random_items<float>(n));
  const DeviceArray<float> out(2);
  strata::Context context;
  dispatch::reduce<float>(context.with<with(last_block, Sharing::contiguous)>(), "reduce",
                          in.data(), n, out.data(), strata::Plus{}, 0.0F);
  dispatch::reduce<float>(context.with<with(last_block, Sharing::claimed)>(), "reduce", in.data(),
                          n, out.data() + 1, strata::Plus{}, 0.0F);
  CHECK(out.to_host()[0] == out.to_host()[1]);
}

TEST_CASE("a staged reduce keeps the order under any schedule, whatever sharing is asked for") {
  constexpr auto staged = [](Sharing sharing, strata::Finish finish) {
    return ReducePolicy{.threads_per_block = 64,
                        .items_per_thread = 3,
                        .blocks_per_sm = 1,
                        .subscription_factor = 2,
                        .sharing = sharing,
                        .finish = finish,
                        .is_staged = true};
  };
  support::under_every_schedule(check_policy<staged(Sharing::claimed, strata::Finish::last_block)>);
  check_policy<staged(Sharing::strided, strata::Finish::second_launch),
               dispatch::Offsets::only_64_bit>();
}

TEST_CASE("a staged reduce gives its transform each item with its index") {
  constexpr ReducePolicy staged{.threads_per_block = 64, .items_per_thread = 8, .is_staged = true};
  const int n = strata::current_gpu().sm_count * 5000;
  std::vector<int> indices(n + 1);
  std::iota(indices.begin(), indices.end(), -1);
  const DeviceArray<int> in(indices);
  const DeviceArray<Span> joined(1);
  strata::Context context;
  dispatch::reduce<Span>(context.with<staged>(), "reduce", in.data() + 1, n, joined.data(),
                         support::Join{}, strata::NoInit{}, FromItemToNextIndex{});
  CHECK(joined.to_host()[0] == Span{0, n});
}

TEST_CASE("a reduce is right under extreme policies") {
  check_policy<ReducePolicy{.threads_per_block = 1, .items_per_thread = 1, .blocks_per_sm = 16}>();
  check_policy<ReducePolicy{
      .threads_per_block = 1024, .items_per_thread = 1, .blocks_per_sm = 1}>();
  check_policy<ReducePolicy{
      .threads_per_block = 64, .items_per_thread = 7, .sharing = Sharing::contiguous}>();
}

TEST_CASE("a reduce is right with 64-bit offsets") {
  check_policy<last_block, dispatch::Offsets::only_64_bit>();
}

TEST_CASE("a float sum has the same bits under any schedule, and by either finish") {
  const DeviceArray<float> in(support::random_items<float>(200'000));
  const DeviceArray<float> out(2);
  strata::Context context;
  std::set<float> sums;
  support::under_every_schedule([&] {
    dispatch::reduce<float>(context.with<last_block>(), "reduce", in.data(), 200'000, out.data(),
                            strata::Plus{}, 0.0F);
    dispatch::reduce<float>(context.with<second_launch>(), "reduce", in.data(), 200'000,
                            out.data() + 1, strata::Plus{}, 0.0F);
    for (const float sum : out.to_host()) sums.insert(sum);
  });
  CHECK(sums.size() == 1);
}
