// What the simulator is too slow for: sorts past 2^31 and 2^32 keys.
#include <strata/sort.cuh>

#include "gpu_only.cuh"
#include "sorting.cuh"

using namespace gpu_only;

namespace {

// The keys 0 to 65535 in a scrambled cycle, so that where each lands can be worked out.
struct Scrambled {
  __host__ __device__ std::uint16_t operator()(std::uint64_t i) const {
    return static_cast<std::uint16_t>(i * 40503);
  }
};

// The keys must rise, the indices of equal keys too, and each index must name its key.
bool is_argsort(const std::uint16_t* keys, const std::uint64_t* indices, std::uint64_t n) {
  return for_all(n, [=] __device__(std::uint64_t i) {
    const bool follows =
        i == 0 || keys[i - 1] < keys[i] || (keys[i - 1] == keys[i] && indices[i - 1] < indices[i]);
    return follows && indices[i] < n && Scrambled{}(indices[i]) == keys[i];
  });
}

// Each value of a `Key` must fill its share, the first `n % values` with one more.
template <class Key>
bool fill_their_shares(const Key* keys, std::uint64_t n) {
  constexpr std::uint64_t values = 1 << 8 * sizeof(Key);
  return for_all(n, [=] __device__(std::uint64_t i) {
    const auto start_of = [=](std::uint64_t key) {
      return key * (n / values) + min(key, n % values);
    };
    return start_of(keys[i]) <= i && i < start_of(keys[i] + 1);
  });
}

template <class Key>
struct LowBits {
  __host__ __device__ Key operator()(std::uint64_t i) const { return static_cast<Key>(i); }
};

// Random words; but in every `period` keys, one is from a narrow range, which overflows its bucket.
struct Hashed {
  std::uint64_t period;
  __host__ __device__ unsigned operator()(std::uint64_t i) const {
    const auto word = static_cast<unsigned>((i ^ i >> 17) * 0x9e3779b97f4a7c15 >> 32);
    return i % period == 0 ? 0xffff0000 | word % 200 : word;
  }
};

// Adds up a hash of each key, and counts the keys that are less than the one before.
template <class Keys>
__global__ void audit_kernel(Keys keys, std::uint64_t n, unsigned long long* hash_and_descents) {
  unsigned long long hash = 0;
  unsigned long long descents = 0;
  for (std::uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += gridDim.x * blockDim.x) {
    hash += strata::agent::scrambled(keys[i]);
    descents += i > 0 && keys[i] < keys[i - 1] ? 1 : 0;
  }
  atomicAdd(&hash_and_descents[0], hash);
  atomicAdd(&hash_and_descents[1], descents);
}

template <class Keys, class Key>
void check_sorted(Keys in, std::uint64_t n, const Key* out) {
  strata::Buffer<unsigned long long> before(2);
  strata::Buffer<unsigned long long> after(2);
  harness::launch(audit_kernel<Keys>, 2048, 256, in, n, before.data());
  harness::launch(audit_kernel<const Key*>, 2048, 256, out, n, after.data());
  CHECK(after.to_host() == std::vector<unsigned long long>{before.to_host()[0], 0});
}

// Those, with a lower half that makes them all differ.
struct WideHashed {
  __host__ __device__ std::uint64_t operator()(std::uint64_t i) const {
    return std::uint64_t{Hashed{100'003}(i)} << 32 | static_cast<unsigned>(i * 2654435761);
  }
};

// A product, which a GPU's compiler may fuse with whatever is next done to it.
struct Scaled {
  template <class T>
  __host__ __device__ T operator()(T key) const {
    return key * static_cast<T>(1.7);
  }
};

}  // namespace

TEST_CASE_TEMPLATE("computed floats are counted in the buckets that they are moved to", Key, float,
                   double) {
  // Far enough from 0 that rounding takes some products into the next bucket.
  constexpr Key base = sizeof(Key) == 4 ? 0 : 1 << 24;
  std::vector<Key> host = support::random_items<Key>(3'000'001);
  for (Key& key : host) key += base;
  const strata::Buffer<Key> keys(host);
  strata::Buffer<Key> out(host.size());
  strata::Context context;
  strata::radix_sort(context, strata::transformed(keys.data(), Scaled{}), host.size(), out.data());

  std::ranges::transform(host, host.begin(), Scaled{});
  std::ranges::sort(host);
  CHECK(support::first_difference(out.to_host(), host) == -1);
}

TEST_CASE_TEMPLATE("a sort in place is right round 2^31 and 2^32 keys (19 GB)", Key, std::uint8_t,
                   std::uint16_t) {
  strata::Context context;
  strata::Buffer<Key> keys(two_32 + 2'000'000);
  for (const std::uint64_t n : {two_31 - 1, two_31 + 1, two_32 - 1, two_32, two_32 + 1'000'003}) {
    INFO(n, " keys");
    strata::radix_sort(context,
                       strata::transformed(strata::counting(std::uint64_t{0}), LowBits<Key>{}), n,
                       keys.data(), strata::descending);
    strata::radix_sort(context, keys.data(), n, keys.data());
    CHECK(fill_their_shares(keys.data(), n));
  }
}

TEST_CASE("an argsort of a billion keys is stable (22 GB)") {
  constexpr std::uint64_t n = 1'000'000'007;
  strata::Context context;
  strata::Buffer<std::uint16_t> keys(n);
  strata::Buffer<std::uint64_t> indices(n);
  const auto numbers = strata::counting(std::uint64_t{0});
  strata::radix_sort_pairs(context, strata::transformed(numbers, Scrambled{}), numbers, n,
                           keys.data(), indices.data());
  CHECK(is_argsort(keys.data(), indices.data(), n));
}

TEST_CASE("a merge sort is right round 2^31 and 2^32 keys (36 GB)") {
  strata::Context context;
  strata::Buffer<unsigned> out(two_32 + 1'000'003);
  const auto keys = strata::transformed(strata::counting(std::uint64_t{0}), Hashed{1000});
  for (const std::uint64_t n : {two_31 + 1, two_32 - 1, two_32 + 1'000'003}) {
    INFO(n, " keys");
    strata::merge_sort(context, keys, n, out.data());
    check_sorted(keys, n, out.data());
  }
}

TEST_CASE("buckets are finished and mended past 2^32 keys (72 GB)") {
  constexpr std::uint64_t n = two_32 + 1'000'003;
  strata::Context context;
  strata::Buffer<std::uint64_t> out(n);
  const auto keys = strata::transformed(strata::counting(std::uint64_t{0}), WideHashed{});
  strata::radix_sort(context, keys, n, out.data());
  check_sorted(keys, n, out.data());
}

TEST_CASE("millions of keys are right by every route, with the table's policies") {
  strata::Context context;
  for (const auto& [name, host] : support::spreads(3'000'001)) {
    INFO(name);
    const auto expected = support::stably_sorted(host);
    strata::Buffer<unsigned> keys(host);
    strata::Buffer<unsigned> out(host.size());
    strata::Buffer<unsigned> numbers(host.size());
    strata::radix_sort_pairs(context, keys.data(), strata::counting(1U), host.size(), out.data(),
                             numbers.data());
    CHECK(support::first_difference(support::zipped(out, numbers), expected) == -1);
    strata::radix_sort(context, keys.data(), host.size(), keys.data());
    CHECK(support::first_difference(support::zipped(keys, numbers), expected) == -1);
  }
}
