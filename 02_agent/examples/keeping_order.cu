// Joining digits is associative but does not commute. The agent keeps their order, unless it is
// promised that it need not.
#include <cstdio>
#include <vector>

#include <strata/agent/reduce.cuh>

#include "harness.cuh"

namespace agent = strata::agent;

struct Digits {
  long long value;
  long long scale;  // Ten to the number of digits.
};

struct Join {
  __host__ __device__ Digits operator()(Digits left, Digits right) const {
    return {left.value * right.scale + right.value, left.scale * right.scale};
  }
};

// A tile so small that nine digits fill several.
constexpr agent::TilePolicy policy{.threads_per_block = 2, .items_per_thread = 2};

// One block reduces all the items.
template <class Op>
__global__ void join_kernel(const Digits* in, unsigned n, Op op, Digits* out) {
  __shared__ agent::ReduceStorage<Digits, policy.threads_per_block, Op> storage;
  const agent::Tiling<unsigned> tiling{n, policy.tile_items()};
  const agent::Share<unsigned> all{.first = 0, .tiles = tiling.tiles()};
  const Digits joined = agent::reduce<policy>(in, tiling, all, op, storage);
  if (threadIdx.x == 0) *out = joined;
}

template <class Op>
long long join(const std::vector<Digits>& digits, Op op) {
  const harness::DeviceArray<Digits> in(digits);
  const harness::DeviceArray<Digits> out(1);
  harness::launch(join_kernel<Op>, 1, policy.threads_per_block, in.data(), digits.size(), op,
                  out.data());
  return out.to_host()[0].value;
}

int main() {
  std::vector<Digits> digits;
  Digits expected{0, 1};
  for (int digit = 1; digit <= 9; ++digit) {
    digits.push_back({digit, 10});
    expected = Join{}(expected, digits.back());
  }

  const long long in_order = join(digits, Join{});
  const long long reordered = join(digits, strata::commutative(Join{}));
  std::printf("By default:                      %lld\n", in_order);
  std::printf("Wrongly promised to commute:     %lld\n", reordered);
  std::printf("There thread 0 took every other digit, and thread 1 the rest.\n");
  return harness::verdict(in_order == expected.value && reordered != expected.value);
}
