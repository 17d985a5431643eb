// What a program waits for: the blocking calls beside Thrust's, and a first call on a new context.
// Both sides allocate their results and their scratch.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <cub/device/device_reduce.cuh>
#include <numeric>

#include <strata/strata.cuh>

#include "cases.cuh"

namespace bench {
namespace {

using Item = std::uint64_t;  // So that a sum's type is the same in both.
using Host = std::vector<Item>;
using Ours = strata::Buffer<Item>;
using Theirs = thrust::device_vector<Item>;

struct IsOdd {
  __host__ __device__ bool operator()(Item item) const { return item % 2 == 1; }
};

Host on_host(const Host& items) { return items; }
Host on_host(const Ours& items) { return items.to_host(); }
Host on_host(const Theirs& items) {
  Host host(items.size());
  thrust::copy(items.begin(), items.end(), host.begin());
  return host;
}

// A Job does the same in three ways, by `of` for each kind of input.
template <class Job>
struct Waited {
  static constexpr Timing timing = Timing::waited;

  explicit Waited(int n)
      : items(random_items<Item>(n)), copy(items.to_host()), expected(Job::of(items.to_host())) {}

  void strata(strata::Context& /*context*/) {
    ours = Job::of(items);
    is_ours = true;
  }

  cudaError_t cub(void* scratch, size_t& bytes, cudaStream_t /*stream*/) {
    bytes = 1;
    if (scratch != nullptr) theirs = Job::of(copy);
    is_ours = false;
    return cudaSuccess;
  }

  bool take_verdict() const { return (is_ours ? on_host(ours) : on_host(theirs)) == expected; }

  Ours items;
  Theirs copy;
  Host expected;
  const Item* in = items.data();
  decltype(Job::of(items)) ours;
  decltype(Job::of(copy)) theirs;
  bool is_ours = false;
};

struct BlockingReduce {
  static Host of(const Host& in) { return {std::accumulate(in.begin(), in.end(), Item{0})}; }
  static Host of(const Ours& in) { return {strata::reduce(in)}; }
  static Host of(const Theirs& in) { return {thrust::reduce(in.begin(), in.end())}; }
};

struct BlockingScan {
  static Host of(Host in) {
    std::partial_sum(in.begin(), in.end(), in.begin());
    return in;
  }
  static Ours of(const Ours& in) { return strata::inclusive_scan(in); }
  static Theirs of(const Theirs& in) {
    Theirs out(in.size());
    thrust::inclusive_scan(in.begin(), in.end(), out.begin());
    return out;
  }
};

struct BlockingSelect {
  static Host of(Host in) {
    std::erase_if(in, std::not_fn(IsOdd{}));
    return in;
  }
  static Ours of(const Ours& in) { return strata::select_if(in, IsOdd{}); }
  static Theirs of(const Theirs& in) {
    Theirs out(in.size());
    out.erase(thrust::copy_if(in.begin(), in.end(), out.begin(), IsOdd{}), out.end());
    return out;
  }
};

struct BlockingSort {
  static Host of(Host in) {
    std::ranges::sort(in);
    return in;
  }
  static Ours of(const Ours& in) { return strata::radix_sort(in); }
  static Theirs of(Theirs in) {
    thrust::sort(in.begin(), in.end());
    return in;
  }
};

// Each side makes its scratch, sums, waits, and frees it.
struct FirstCall {
  static Host of(const Host& in) { return BlockingReduce::of(in); }

  static Ours of(const Ours& in) {
    Ours sum(1);
    strata::Context context(cudaStreamLegacy);
    strata::reduce(context, in.data(), in.size(), sum.data());
    context.synchronize();
    return sum;
  }

  static Ours of(const Theirs& in) {
    Ours sum(1);
    void* scratch = nullptr;
    size_t bytes = 0;
    const auto call = [&] {
      harness::check(cub::DeviceReduce::Sum(scratch, bytes, in.data().get(), sum.data(),
                                            static_cast<int>(in.size())));
    };
    call();
    harness::check(cudaMalloc(&scratch, bytes));
    call();
    harness::check(cudaStreamSynchronize(cudaStreamLegacy));
    harness::check(cudaFree(scratch));
    return sum;
  }
};

}  // namespace

std::vector<Workload> blocking_workloads() {
  const std::vector<int> sizes{10, 17, 24};
  std::vector<Workload> workloads{
      case_workload<Waited<BlockingReduce>>("blocking reduce u64", sizes, 24),
      case_workload<Waited<BlockingScan>>("blocking scan u64", sizes, 24),
      case_workload<Waited<BlockingSelect>>("blocking select u64", sizes, 24),
      case_workload<Waited<BlockingSort>>("blocking radix sort u64", sizes, 24),
      case_workload<Waited<FirstCall>>("first reduce u64 on a context", sizes, 24)};
  for (Workload& workload : workloads) workload.is_swept = false;
  return workloads;
}

}  // namespace bench
