// The simulator must behave as CUDA does, and must expose what CUDA leaves undefined.
#include <strata/simulator/schedule.hpp>

#include "support.cuh"

namespace sim = strata::simulator;
using harness::DeviceArray;

namespace {

// Sets a schedule for as long as it lives.
struct Scheduled {
  explicit Scheduled(sim::Order order, std::uint64_t seed = 1) { sim::set_schedule({order, seed}); }
  ~Scheduled() { sim::set_schedule(before); }
  Scheduled(const Scheduled&) = delete;
  Scheduled& operator=(const Scheduled&) = delete;
  sim::Schedule before = sim::schedule();
};

// Each block notes its number when it starts, and its number plus 1000 when it ends.
__global__ void log_kernel(int* next, int* log) {
  const int block = static_cast<int>(blockIdx.x);
  log[atomicAdd(next, 1)] = block;
  log[atomicAdd(next, 1)] = 1000 + block;
}

std::vector<int> log_of(sim::Order order, std::uint64_t seed = 1) {
  const Scheduled scheduled(order, seed);
  const DeviceArray<int> next(1);
  const DeviceArray<int> log(8);
  harness::launch(log_kernel, 4, 1, next.data(), log.data());
  return log.to_host();
}

__global__ void neighbour_kernel(bool with_barrier, int* out) {
  __shared__ int values[64];
  values[threadIdx.x] = static_cast<int>(blockIdx.x) + 1;
  __threadfence();
  if (with_barrier) __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = values[63 - threadIdx.x] - static_cast<int>(blockIdx.x);
  __syncthreads();
  values[threadIdx.x] = -1;
}

// Every block waits for block 0, which is sound only if all are resident.
__global__ void wait_for_first_kernel(int* flag, int* passed) {
  if (blockIdx.x == 0) atomicExch(flag, 1);
  while (atomicAdd(flag, 0) == 0) __nanosleep(1);
  atomicAdd(passed, 1);
}

// Each block waits for the one that started before it, and counts its naps. The flags lie two
// apart, since the simulator watches words of 8 bytes.
__global__ void chain_kernel(int* tickets, int* flags, int* naps) {
  const int link = atomicAdd(tickets, 1);
  for (; link > 0 && atomicAdd(flags + 2 * (link - 1), 0) == 0; ++naps[link]) __nanosleep(1);
  atomicExch(flags + 2 * link, 1);
}

}  // namespace

TEST_CASE("each order runs blocks as its name says") {
  CHECK(log_of(sim::Order::one_resident) == std::vector<int>{0, 1000, 1, 1001, 2, 1002, 3, 1003});
  CHECK(log_of(sim::Order::reverse) == std::vector<int>{3, 1003, 2, 1002, 1, 1001, 0, 1000});
  CHECK(log_of(sim::Order::starved)[6] == 0);
}

TEST_CASE("a seed repeats its run, other seeds differ, and blocks interleave") {
  std::set<std::vector<int>> runs;
  int interleaved = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const std::vector<int> log = log_of(sim::Order::random, seed);
    CHECK(log == log_of(sim::Order::random, seed));
    runs.insert(log);
    interleaved += log[1] < 1000 ? 1 : 0;
  }
  CHECK(runs.size() > 15);
  CHECK(interleaved > 5);
}

TEST_CASE("each block has its own shared memory, and a missing barrier shows") {
  const Scheduled scheduled(sim::Order::random);
  const DeviceArray<int> out(size_t{64} * 20);
  const std::vector<int> ones(size_t{64} * 20, 1);
  harness::launch(neighbour_kernel, 20, 64, true, out.data());
  CHECK(out.to_host() == ones);
  const support::Unchecked unchecked;
  harness::launch(neighbour_kernel, 20, 64, false, out.data());
  CHECK(out.to_host() != ones);
}

TEST_CASE("a block that spins lets the one it waits for run") {
  support::under_every_schedule([] {
    const DeviceArray<int> flag(1);
    const DeviceArray<int> passed(1);
    harness::launch(wait_for_first_kernel, 8, 2, flag.data(), passed.data());
    CHECK(passed.to_host()[0] == 16);
  });
}

TEST_CASE("a block that sleeps is not woken by changes to words that it never read") {
  support::under_every_schedule([] {
    constexpr int links = 500;
    const DeviceArray<int> tickets(1);
    const DeviceArray<int> flags(size_t{2} * links);
    const DeviceArray<int> naps(links);
    harness::launch(chain_kernel, links, 1, tickets.data(), flags.data(), naps.data());
    const std::vector<int> counts = naps.to_host();
    CHECK(std::accumulate(counts.begin(), counts.end(), 0) < 4 * links);
  });
}

TEST_CASE("new memory is not zero, and can be freed only once") {
  const support::Unchecked unchecked;
  int* memory = nullptr;
  REQUIRE(cudaMalloc(&memory, sizeof(int)) == cudaSuccess);
  CHECK(*memory != 0);
  CHECK(cudaFree(memory) == cudaSuccess);
  CHECK(cudaFree(memory) == cudaErrorInvalidValue);
  cudaGetLastError();
}

TEST_CASE("addresses are used again once the arena has been gone round") {
  const DeviceArray<int> kept(std::vector<int>{1, 2, 3});
  std::set<void*> addresses;
  constexpr int allocations = 270'000;
  for (int i = 0; i < allocations; ++i) {
    void* memory = nullptr;
    harness::check(cudaMalloc(&memory, 1));
    harness::check(cudaFree(memory));
    if (i % 1024 == 0) addresses.insert(memory);
  }
  CHECK(addresses.size() > 250);
  CHECK(kept.to_host() == std::vector<int>{1, 2, 3});
}
