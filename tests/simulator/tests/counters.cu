// The counters, against what theory says of small kernels.
#include <sstream>

#include <strata/simulator/profile.hpp>

#include "support.cuh"

namespace sim = strata::simulator;
using harness::DeviceArray;

template <class T>
__global__ void banks_kernel(int stride) {
  extern __shared__ float4 tile[];
  const T zero{};
  reinterpret_cast<T*>(tile)[threadIdx.x * stride] = zero;
}

namespace {

template <class Kernel, class... Arguments>
sim::LaunchProfile profile_of(Kernel kernel, dim3 grid, dim3 block, Arguments... arguments) {
  return sim::profile([&] { harness::launch(kernel, grid, block, arguments...); }).at(0);
}

__device__ float sum_at(const float4* in) {
  const float4 four = in[threadIdx.x];
  return four.x + four.y + four.z + four.w;
}

__global__ void unpack_kernel(const float4* in, float4* out) {
  const float sum = sum_at(in);
  out[threadIdx.x] = make_float4(sum, 0, 0, sum);
}

template <class T>
__global__ void gather_kernel(const T* in, T* out, int stride) {
  const T item = in[threadIdx.x * stride];
  out[threadIdx.x] = item;
}
constexpr int gather_load_line = __LINE__ - 3;

template <class T>
std::uint64_t conflicts_at(int stride) {
  const auto launch = [=] { banks_kernel<T><<<1, 32, 32 * stride * sizeof(T)>>>(stride); };
  return sim::profile(launch).at(0).total.bank_conflicts;
}

__global__ void broadcast_kernel(int* out) {
  __shared__ int tile[64];
  if (threadIdx.x < 2) tile[32 * threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x % 2 * 32];
}

__global__ void together_kernel(int* count) {
  int value = __shfl_down_sync(0xffffffff, 1, 1);
  __syncthreads();
  value += __any_sync(0xffffffff, value);
  __syncwarp();
  if (threadIdx.x % 8 == 0) atomicAdd(count, value);
}

// In each round, a different lane stores.
__global__ void branch_in_loop_kernel(const int* in, int* out, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const int item = in[32 * round + threadIdx.x];
    if (round % 32 == static_cast<int>(threadIdx.x)) out[threadIdx.x] = item;
  }
}

// In each round, the lanes loop from 0 to 3 times, and then store together.
__global__ void nested_loops_kernel(const int* in, int* out, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    int sum = 0;
    for (unsigned i = 0; i < (threadIdx.x + round) % 4; ++i) sum += in[8 * i];
    out[threadIdx.x] = sum;
  }
}

__global__ void uneven_kernel(unsigned* out, unsigned costly_blocks) {
  const int rounds = blockIdx.x < costly_blocks ? 3200 / static_cast<int>(costly_blocks) : 1;
  if (threadIdx.x >= 32) return;
  unsigned x = threadIdx.x;
  for (int i = 0; i < rounds; ++i) x = x * x + 1;
  out[blockIdx.x * 32 + threadIdx.x] = x;
}

double busy_share(const sim::LaunchProfile& launch) {
  return static_cast<double>(launch.total.work) / 4 /
         static_cast<double>(std::ranges::max(launch.sm_work));
}

}  // namespace

TEST_CASE("a warp's load takes the sectors that its addresses lie in") {
  const DeviceArray<float4> in(1024);
  const DeviceArray<float4> out(64);
  const auto load = [&]<class T>(T, int stride, int offset = 0) {
    return profile_of(gather_kernel<T>, 1, 32, reinterpret_cast<T*>(in.data()) + offset,
                      reinterpret_cast<T*>(out.data()), stride)
        .total;
  };
  for (const int stride : {0, 1, 2, 4, 8, 32}) {
    CHECK(load(0.0F, stride).load_sectors == std::clamp(4 * stride, 1, 32));
    CHECK(load(0.0F, stride).store_sectors == 4);
    CHECK(load(0.0F, stride).bytes == (stride == 0 ? 4 : 128) + 128);
  }
  CHECK(load(0.0F, 1, 1).load_sectors == 5);
  CHECK(load('a', 1).load_sectors == 1);
  CHECK(load(0.0, 1).load_sectors == 8);
  CHECK(load(float4{}, 1).load_sectors == 16);
  CHECK(load(float4{}, 1).global_requests == 2);
  CHECK(load(float3{}, 1).load_sectors == 3 * 12);
  CHECK(profile_of(unpack_kernel, 1, 32, in.data(), out.data()).total.global_requests == 2);
}

TEST_CASE("counters go to the line that earned them, for every warp of every block") {
  const DeviceArray<int> in(1024);
  const DeviceArray<int> out(1024);
  const sim::LaunchProfile launch = profile_of(gather_kernel<int>, 3, 48, in.data(), out.data(), 8);
  const auto line = std::ranges::find(launch.lines, gather_load_line, &sim::LineCounters::line);
  REQUIRE(line != launch.lines.end());
  CHECK(launch.kernel == "gather_kernel");
  CHECK(line->file.ends_with("counters.cu"));
  CHECK(line->counters.global_requests == 3 * 2);
  CHECK(line->counters.load_sectors == 3 * 48);
  CHECK(line->counters.store_sectors == 0);

  std::ostringstream table;
  table << launch;
  CHECK(table.str().find("counters.cu:" + std::to_string(gather_load_line)) != std::string::npos);
}

TEST_CASE("a bank conflict is a further word in one bank") {
  for (int stride = 1; stride <= 33; ++stride) {
    CHECK(conflicts_at<int>(stride) == std::gcd(stride, 32) - 1);
  }
  CHECK(conflicts_at<char>(1) == 0);
  CHECK(conflicts_at<double>(1) == 0);
  CHECK(conflicts_at<double>(2) == 2);
  CHECK(conflicts_at<float4>(1) == 0);
  CHECK(conflicts_at<float4>(2) == 4);

  const DeviceArray<int> out(32);
  CHECK(profile_of(broadcast_kernel, 1, 32, out.data()).total.bank_conflicts == 1 + 1);
}

TEST_CASE("barriers and shuffles count by warp, and atomics by thread") {
  const DeviceArray<int> count(1);
  const sim::Counters total = profile_of(together_kernel, 5, 96, count.data()).total;
  CHECK(total == sim::Counters{.barriers = 15, .shuffles = 30, .atomics = 60, .work = total.work});
}

TEST_CASE("lanes that part join up again, as on a GPU") {
  constexpr int rounds = 1000;  // Enough that the lanes must pause and be replayed on the way.
  const DeviceArray<int> in(size_t{32} * rounds);
  const DeviceArray<int> out(32);
  const sim::Counters branch =
      profile_of(branch_in_loop_kernel, 1, 32, in.data(), out.data(), rounds).total;
  CHECK(branch.load_sectors == 4 * rounds);
  CHECK(branch.store_sectors == rounds);
  CHECK(branch.global_requests == 2 * rounds);

  const sim::Counters nested =
      profile_of(nested_loops_kernel, 1, 32, in.data(), out.data(), rounds).total;
  CHECK(nested.load_sectors == 3 * rounds);
  CHECK(nested.store_sectors == 4 * rounds);
}

TEST_CASE("counters are the same under every schedule and seed, and with the checks off") {
  const DeviceArray<int> in(1024);
  const DeviceArray<int> out(1024);
  const auto counters = [&] {
    return profile_of(nested_loops_kernel, 9, 100, in.data(), out.data(), 1).total;
  };
  const sim::Counters first = counters();
  const sim::Schedule before = sim::schedule();
  for (const int seed : {2, 3, 4}) {
    sim::set_schedule({before.order, static_cast<std::uint64_t>(seed)});
    support::under_every_schedule([&] { CHECK(counters() == first); });
  }
  sim::set_schedule(before);
  const support::Unchecked unchecked;
  CHECK(counters() == first);
}

TEST_CASE("the timeline idles under one costly block, and not when its work is split among many") {
  const DeviceArray<unsigned> out(size_t{64} * 32);
  const sim::LaunchProfile uneven = profile_of(uneven_kernel, 8, 1024, out.data(), 1U);
  const sim::LaunchProfile split = profile_of(uneven_kernel, 64, 1024, out.data(), 8U);
  CHECK(busy_share(uneven) < 0.35);
  CHECK(busy_share(split) > 0.95);

  // Two blocks fit on an SM. Each later one starts as one there ends, and no SM idles before it is
  // done.
  for (size_t block = 0; block < split.timeline.size(); ++block) {
    const sim::BlockRun& run = split.timeline[block];
    const auto makes_room = [&](const sim::BlockRun& other) {
      return other.sm == run.sm && other.slot == run.slot && other.end == run.start;
    };
    CHECK((block < 8 ? run.start == 0 : std::ranges::any_of(split.timeline, makes_room)));
    CHECK(run.end <= split.sm_work[run.sm]);
  }
  CHECK(std::ranges::max(split.timeline, {}, &sim::BlockRun::end).end ==
        std::ranges::max(split.sm_work));
  CHECK(std::reduce(split.warp_work.begin(), split.warp_work.end()) == split.total.work);
}
