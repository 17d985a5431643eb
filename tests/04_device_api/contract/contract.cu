// The lines of the contract that are the same for every call, each tried on every call.
#include <strata/explain.hpp>

#include "errors.hpp"
#include "graph.hpp"
#include "support.cuh"
#include "trial.hpp"

using contract::Arrays;
using contract::Call;
using contract::Shape;
using contract::Trial;
using strata::Context;
using support::check_throws;

namespace {

// Every call then has several blocks, a radix sort makes passes, and the one segment is huge.
constexpr Shape several_blocks{.n = 40'003, .keys = 3001, .segments = 1};

// Calls `test(call, trial)` for every call, with its data on the way to the device.
void for_every_call(Shape shape, auto test) {
  Trial trial;
  std::uint64_t seed = shape.n;
  for (const Call& call : contract::all_calls) {
    INFO(doctest::String(call.name), " on items of ", call.item_bytes, " bytes");
    trial.begin(call, shape, ++seed);
    trial.fill(seed, nullptr);
    test(call, trial);
  }
}

size_t scratch_for(Trial& trial) {
  return strata::explain([&](Context& context) { trial.enqueue(context); }).scratch_bytes;
}

}  // namespace

TEST_CASE("no items are valid, but for an extreme") {
  Context context;
  for_every_call({.n = 0, .keys = 5, .segments = 2}, [&](const Call& call, Trial& trial) {
    Arrays arrays = trial.arrays();
    arrays.in = nullptr;
    if (call.kind == Call::Kind::needs_items) {
      check_throws([&] { call.enqueue(context, arrays); }, {call.name});
    } else {
      call.enqueue(context, arrays);
    }
    CHECK(trial.fault(context.stream()) == "");
  });
}

TEST_CASE("bad arguments throw, write nothing, and leave the context usable") {
  Context context;
  for_every_call({.n = 100, .keys = 5, .segments = 2}, [&](const Call& call, Trial& trial) {
    const auto refuses = [&](const char* cause, auto spoil) {
      Arrays arrays = trial.arrays();
      spoil(arrays, static_cast<char*>(const_cast<void*>(arrays.in)));
      check_throws([&] { call.enqueue(context, arrays); }, {call.name, cause});
    };
    refuses("negative", [](Arrays& a, char*) { a.n = -1; });
    refuses("null", [](Arrays& a, char*) { a.in = nullptr; });
    if (call.item_bytes > 1) refuses("aligned", [](Arrays& a, char* in) { a.in = in + 1; });
    if (call.kind != Call::Kind::no_output) {
      refuses("overlaps", [](Arrays& a, char* in) {
        a.out = in + 8;
        a.places = reinterpret_cast<unsigned*>(in + 64 - reinterpret_cast<size_t>(in) % 4);
      });
    }
    trial.enqueue(context);
    CHECK(trial.fault(context.stream()) == "");
  });
}

TEST_CASE("bad CUDA calls: no call is blamed for a stale error, or clears it") {
  Context context;
  for_every_call({.n = 11'000, .keys = 5, .segments = 2}, [&](const Call&, Trial& trial) {
    void* memory = nullptr;
    REQUIRE(cudaMalloc(&memory, size_t{1} << 50) == cudaErrorMemoryAllocation);
    trial.enqueue(context);
    CHECK(cudaGetLastError() == cudaErrorMemoryAllocation);
    CHECK(trial.fault(context.stream()) == "");
  });
}

TEST_CASE("what explain asks for is enough scratch, however dirty, and a byte less throws") {
  for_every_call(several_blocks, [&](const Call& call, Trial& trial) {
    const size_t bytes = scratch_for(trial);
    const std::vector<unsigned char> dirt = support::random_items<unsigned char>(bytes + 2048);
    strata::Buffer<unsigned char> memory(dirt);

    // It starts where aligning it wastes the most.
    const size_t skip =
        (1 - reinterpret_cast<size_t>(memory.data()) - strata::dispatch::Scratch::bytes_for(0)) %
        1024;
    if (bytes > 0) {
      Context stinted(nullptr, memory.data() + skip, bytes - 1);
      check_throws([&] { trial.enqueue(stinted); }, {call.name, "scratch"});
    }
    Context context(nullptr, memory.data() + skip, bytes);
    trial.enqueue(context);
    CHECK(trial.fault(nullptr) == "");
    const std::vector<unsigned char> after = memory.to_host();
    CHECK(std::memcmp(&after[skip + bytes], &dirt[skip + bytes], 1024) == 0);
  });
}

TEST_CASE("what explain asks for with null pointers is enough for real ones, also in place") {
  for (const Shape shape : {Shape{1000, 5, 2, true}, Shape{11'000, 5, 2, true}, several_blocks}) {
    for_every_call(shape, [&](const Call& call, Trial& trial) {
      Arrays none = trial.arrays();
      none.in = none.out = nullptr;
      const strata::Plan plan =
          strata::explain([&](Context& context) { call.enqueue(context, none); });
      CHECK(plan.scratch_bytes >= scratch_for(trial));
    });
  }
}

TEST_CASE("a graph needs its scratch reserved, and replays on new data after that has grown") {
  Shape shape = several_blocks;
  shape.in_place = true;
  for_every_call(shape, [&](const Call&, Trial& trial) {
    Context context;
    const size_t bytes = scratch_for(trial);
    if (bytes > 0) {
      const support::Graph refused(
          context.stream(), [&] { check_throws([&] { trial.enqueue(context); }, {"reserve"}); });
    }
    context.reserve(bytes);
    const support::Graph graph(context.stream(), [&] { trial.enqueue(context); });
    graph.replay();
    CHECK(trial.fault(context.stream()) == "");

    context.reserve(bytes);  // A use that is not captured must not make it forget the graph.
    context.reserve(2 * bytes + 1);
    trial.fill(1, context.stream());
    graph.replay();
    CHECK(trial.fault(context.stream()) == "");
  });
}

TEST_CASE("every call ends, and is right, under every schedule") {
  Context context;
  support::under_every_schedule([&] {
    for_every_call({.n = 12'007, .keys = 700, .segments = 17'000}, [&](const Call&, Trial& trial) {
      trial.enqueue(context);
      CHECK(trial.fault(context.stream()) == "");
    });
  });
}
