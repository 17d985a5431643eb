#include <sstream>

#include <strata/strata.cuh>

#include "errors.hpp"
#include "graph.hpp"
#include "support.cuh"

using strata::Buffer;
using strata::Context;
using strata::Plan;
using strata::ReducePolicy;

namespace {

float* const null = nullptr;

std::string text_of(const Plan& plan) { return (std::ostringstream{} << plan).str(); }

// Captures the calls with exactly the scratch that the plan asks for, and compares the graph that
// CUDA recorded with the plan.
template <class Calls>
void check_plan_is_launched(Calls calls) {
  const Plan plan = strata::explain(calls);
  const Context owner;
  Buffer<char> scratch(plan.scratch_bytes);
  Context context(owner.stream(), scratch.data(), scratch.size());
  context.reserve(plan.scratch_bytes);
  const support::Graph graph(context.stream(), [&] { calls(context); });

  std::vector<cudaGraphNode_t> nodes(plan.launches.size() + 1);
  size_t count = nodes.size();
  harness::check(cudaGraphGetNodes(graph.graph(), nodes.data(), &count));
  REQUIRE(count == plan.launches.size());
  for (size_t i = 0; i < count; ++i) {
    cudaKernelNodeParams launched{};
    harness::check(cudaGraphKernelNodeGetParams(nodes[i], &launched));
    CHECK(launched.gridDim.x == plan.launches[i].grid);
    CHECK(launched.blockDim.x == plan.launches[i].block);
#ifndef STRATA_SIMULATOR
    const char* name = nullptr;
    cudaFuncAttributes attributes{};
    harness::check(cudaFuncGetName(&name, launched.func));
    harness::check(cudaFuncGetAttributes(&attributes, launched.func));
    CHECK(std::string(name).find(plan.launches[i].kernel) != std::string::npos);
    CHECK(attributes.numRegs == plan.launches[i].registers);
    // The compiler may put a small variable before one that is aligned to a row of the banks.
    CHECK(attributes.sharedSizeBytes >= plan.launches[i].shared_bytes);
    CHECK(attributes.sharedSizeBytes < plan.launches[i].shared_bytes + 128);
    CHECK(plan.launches[i].blocks_per_sm > 0);
#endif
  }
}

}  // namespace

TEST_CASE("the plan of a single pass is what is launched") {
  Buffer<float> items(200'000);
  Buffer<float> out(200'000);
  Buffer<int> numbers(20'001);
  for (const int n : {100, 200'000}) {
    check_plan_is_launched(
        [&](Context& context) { strata::inclusive_scan(context, items.data(), n, out.data()); });
    check_plan_is_launched([&](Context& context) {
      strata::unique(context, items.data(), n, out.data(), numbers.data());
    });
    for (const int segments : {10, 20'000}) {
      check_plan_is_launched([&](Context& context) {
        strata::segmented_reduce(context, items.data(), n, numbers.data(), segments, out.data());
      });
    }
  }
}

TEST_CASE("the plan is what is launched") {
  constexpr ReducePolicy twice{.threads_per_block = 96, .finish = strata::Finish::second_launch};
  constexpr ReducePolicy claiming{.subscription_factor = 3, .sharing = strata::Sharing::claimed};
  constexpr ReducePolicy staged{.items_per_thread = 12, .is_staged = true};
  const Buffer<float> in(20'000'001);
  Buffer<float> out(1);
  Buffer<int> index(1);
  for (const int n : {1, 4096, 4097, 8192, 8193, 1'000'000, 20'000'000}) {
    INFO("n ", n);
    check_plan_is_launched([&](Context& context) {
      strata::reduce(context, in.data() + 1, n, out.data());
      strata::argmin(context, in.data(), n, out.data(), index.data());
      strata::max(context.with<twice>(), in.data(), n, out.data());
      strata::reduce(context.with<claiming>(), in.data(), n, out.data());
      strata::reduce(context.with<staged>(), in.data(), n, out.data());
    });
  }
}

TEST_CASE("explain launches nothing, and takes null pointers but no other bad input") {
  Buffer<float> out{7};
  const Plan plan = strata::explain([&](Context& context) {
    context.reserve(size_t{1} << 50);
    strata::reduce(context, null, 1'000'000, out.data());
    strata::min(context, null, 5, null);
    context.synchronize();
  });
  CHECK(out.to_host()[0] == 7);
  REQUIRE(plan.calls.size() == 2);
  CHECK(plan.calls[1].name == "min");
  CHECK(plan.launches[1].call == 1);
  CHECK(plan.scratch_bytes > 0);

  const auto negative = [](Context& context) { strata::reduce(context, null, -1, null); };
  support::check_throws([&] { strata::explain(negative); }, {"negative"});
  support::check_throws([&] { strata::explain(strata::Gpu{"V100", 70, 80, 2048}, negative); },
                        {"sm_75"});
}

TEST_CASE("a named GPU gets a grid for its own SMs") {
  static constexpr ReducePolicy policy{
      .threads_per_block = 512, .blocks_per_sm = 4, .subscription_factor = 5};
  const auto sum = [](Context& context) {
    strata::reduce(context.with<policy>(), null, 1 << 30, null);
  };
  CHECK(strata::explain(strata::gpus::t4, sum).launches[0].grid == 40 * 2 * 5);
  CHECK(strata::explain(strata::gpus::l4, sum).launches[0].grid == 58 * 3 * 5);
  CHECK(strata::explain(strata::gpus::a100, sum).launches[0].grid == 108 * 4 * 5);
  CHECK(strata::explain(strata::gpus::h100, sum).launches[0].grid == 132 * 4 * 5);
  CHECK(strata::explain(strata::gpus::h100, sum).launches[0].blocks_per_sm == 0);
  CHECK(text_of(strata::explain(strata::gpus::h100, sum)).find("132 SMs x 4 blocks = 528") !=
        std::string::npos);
}

TEST_CASE("a plan says where its policy is written, and whether that was measured") {
  const auto by_table = [](Context& context) { strata::reduce(context, null, 1 << 20, null); };
  const Plan t4 = strata::explain(strata::gpus::t4, by_table);
  const auto types = strata::dispatch::reduce_types<float, float, strata::Plus>;
  CHECK(t4.calls[0].policy.line == strata::dispatch::reduce_row(75, types).line);
  CHECK(text_of(t4).find("reduce_table.cuh:") != std::string::npos);
  CHECK(text_of(t4).find("sm_75 (not measured)") != std::string::npos);

  const auto by_own = [](Context& context) {
    strata::min(context.with<ReducePolicy{}>(), null, 9, null);
  };
  const strata::Place place = strata::explain(strata::gpus::t4, by_own).calls[0].policy;
  CHECK(std::string(place.file).ends_with("explain.cu"));
  CHECK(__LINE__ - place.line <= 4);
  CHECK(__LINE__ - place.line > 0);
}

TEST_CASE("a plan gives a policy's numbers only where a launch uses them") {
  const auto says = [](const char* words, auto call) {
    return text_of(strata::explain(strata::gpus::h100, call)).find(words) != std::string::npos;
  };
  // Described without its kernels: with their dynamic shared memory in this file, the assembler
  // would round every other kernel's up to 16 bytes.
  const auto sort = [](std::uint64_t n) {
    namespace dispatch = strata::dispatch;
    return text_of(dispatch::describe_radix_sort(
        strata::gpus::h100, {}, {}, {"sort", {4, 0}, n, true, dispatch::Offsets::dynamic, 90}));
  };
  CHECK(sort(1 << 20).find("threads x") != std::string::npos);
  CHECK(sort(1000).find("threads x") == std::string::npos);

  const auto reduce_segments = [](int segments) {
    return [=](Context& context) {
      const int* const offsets = nullptr;
      strata::segmented_reduce(context, null, 1 << 20, offsets, segments, null);
    };
  };
  CHECK(says("threads x", reduce_segments(100'000)));
  CHECK_FALSE(says("threads x", reduce_segments(4096)));
}

TEST_CASE("a plan points out code compiled for an older GPU") {
  const auto sum = [](Context& context) { strata::reduce(context, null, 1 << 20, null); };
  const std::string text =
      text_of(strata::explain(strata::Gpu{"a later GPU", 990, 100, 2048}, sum));
  CHECK(text.find("will run the code and policy compiled for sm_") != std::string::npos);
  CHECK(text.find("-arch=sm_990") != std::string::npos);
}
