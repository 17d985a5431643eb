// A sort is right by any route, so only these tests show that it takes the quick one.
#include <strata/agent/survey.cuh>

#include "sorting.cuh"

namespace agent = strata::agent;
using harness::DeviceArray;

namespace {

// Keys that take no memory: key `i` is `make(random bits)`.
template <class Make>
struct Computed {
  __device__ auto operator[](size_t i) const { return Make{}(agent::scrambled(~i)); }
};

template <class Key, class Make>
__global__ void __launch_bounds__(agent::sample_size)
    survey_kernel(agent::SurveyPlan plan, agent::Route<Key>* route) {
  __shared__ agent::SurveyStorage<Key> storage;
  agent::survey(Computed<Make>{}, strata::RadixOrder<Key>(), plan, route, storage);
}

// The digits of the buckets; negated if each key has its own.
template <class Key, class Make>
int digits_chosen(int exponent) {
  const int samples = exponent > 20 ? 1 << (exponent - 20) : 1;
  const DeviceArray<agent::Findings> findings(samples);
  const DeviceArray<unsigned> counter(1);
  const DeviceArray<agent::Route<Key>> out(1);
  const agent::SurveyPlan plan{1ULL << exponent, samples, 5000, findings.data(), counter.data()};
  harness::launch(survey_kernel<Key, Make>, samples, agent::sample_size, plan, out.data());
  const agent::Route<Key> route = out.to_host()[0];
  return route.parts_keys ? -route.bucket_digits : route.bucket_digits;
}

using Wide = unsigned long long;

template <int values>
struct OneOf {
  __device__ Wide operator()(Wide bits) const { return agent::scrambled(bits % values); }
};

template <class Make>
__global__ void __launch_bounds__(agent::sample_size) few_values_kernel(int* out) {
  __shared__ agent::SurveyStorage<Wide> storage;
  const bool has_few =
      agent::shows_few_values(Computed<Make>{}, strata::RadixOrder<Wide>(), 1 << 22, storage);
  if (threadIdx.x == 0) *out = has_few ? 1 : 0;
}

template <class Make>
bool shows_few_values() {
  const DeviceArray<int> out(1);
  harness::launch(few_values_kernel<Make>, 1, agent::sample_size, out.data());
  return out.to_host()[0] == 1;
}

struct Uniform {
  __device__ Wide operator()(Wide bits) const { return bits; }
};
struct HalfZeros {
  __device__ Wide operator()(Wide bits) const { return bits % 2 * bits; }
};
struct TenthZeros {
  __device__ Wide operator()(Wide bits) const { return bits % 10 == 0 ? 0 : bits; }
};
struct RoundZero {
  __device__ int operator()(Wide bits) const { return static_cast<int>(bits % 2001) - 1000; }
};
struct Bell {
  __device__ Wide operator()(Wide bits) const {
    return (bits >> 3) + (agent::scrambled(bits) >> 3) + (agent::scrambled(~bits) >> 3);
  }
};
struct Fraction {
  __device__ float operator()(Wide bits) const { return static_cast<float>(bits) * 0x1p-64F; }
};

struct Normal {
  __device__ float operator()(Wide bits) const {
    const float radius = sqrtf(-2 * logf(1 - Fraction{}(bits >> 40 << 40)));
    return radius * cospif(2 * Fraction{}(bits << 24));
  }
};

// The sample has the first `in_from` threads at `from`, and the others at `to`.
template <class Key>
__global__ void __launch_bounds__(agent::sample_size)
    buckets_kernel(const Key* keys, unsigned n, Key from, Key to, unsigned in_from, int digits,
                   bool descending, unsigned* out) {
  __shared__ agent::SurveyStorage<Key> storage;
  const strata::RadixOrder<Key> order(descending);
  const auto range =
      agent::Buckets<Key>::range_of(threadIdx.x < in_from ? from : to, order, storage.sample);
  if (threadIdx.x < n)
    out[threadIdx.x] = agent::Buckets<Key>(range, digits, order)(keys[threadIdx.x]);
}

}  // namespace

TEST_CASE("a survey takes the fewest digits whose buckets fit a block") {
  CHECK(digits_chosen<Wide, Uniform>(20) == 1);
  CHECK(digits_chosen<Wide, Uniform>(22) == 2);
  CHECK(digits_chosen<Wide, Bell>(19) == 2);  // With one, the mean would fit, but not the peak.
  CHECK(digits_chosen<float, Fraction>(19) == 1);
  CHECK(digits_chosen<float, Normal>(19) == 1);  // Equal buckets would overflow at its peak.
  CHECK(digits_chosen<int, RoundZero>(22) == -2);
}

TEST_CASE("it goes by the keys' own digits if buckets would overflow, or crowd their bins") {
  CHECK(digits_chosen<Wide, HalfZeros>(20) == 0);
  CHECK(digits_chosen<Wide, OneOf<30'000>>(22) == 0);
}

TEST_CASE("one bucket that would overflow is seen, though their mean would fit") {
  CHECK(digits_chosen<Wide, TenthZeros>(16) == 0);
  CHECK(digits_chosen<Wide, TenthZeros>(14) == 1);
}

TEST_CASE("values are gathered only if a sample has several, but few") {
  CHECK(shows_few_values<OneOf<2>>());
  CHECK(shows_few_values<OneOf<100>>());
  CHECK_FALSE(shows_few_values<OneOf<1>>());
  CHECK_FALSE(shows_few_values<OneOf<200>>());
  CHECK_FALSE(shows_few_values<HalfZeros>());
}

TEST_CASE_TEMPLATE("buckets keep the order of all keys, whatever range they are made for", Key, int,
                   Wide, float, double) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 40; ++trial) {
    const bool descending = trial % 2 == 1;
    const int digits = 1 + trial / 2 % 3;
    const auto sorted = support::stably_sorted(support::awkward_keys<Key>(200, trial), descending);
    std::vector<Key> keys(sorted.size());
    std::ranges::transform(sorted, keys.begin(), [](auto item) { return item.key; });
    const DeviceArray<unsigned> out(keys.size());
    const Key from = keys[random() % 200];
    harness::launch(buckets_kernel<Key>, 1, agent::sample_size, DeviceArray<Key>(keys).data(), 200,
                    from, keys[random() % 200], 1U << trial % 10, digits, descending, out.data());

    INFO("trial ", trial);
    const std::vector<unsigned> buckets = out.to_host();
    CHECK(std::ranges::is_sorted(buckets));
    CHECK(buckets.back() < 1U << 8 * digits);
    for (size_t i = 1; i < keys.size(); ++i) {
      const bool are_equal =
          keys[i - 1] == keys[i] || (std::isnan(keys[i - 1]) && std::isnan(keys[i]));
      if (are_equal) CHECK(buckets[i - 1] == buckets[i]);
    }
  }
}
