// Thrust's containers and iterators as inputs and outputs.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <strata/strata.cuh>

#include "errors.hpp"
#include "support.cuh"

namespace {

constexpr int n = 100'000;

struct Twice {
  __host__ __device__ long long operator()(int x) const { return 2LL * x; }
};

struct Product {
  __host__ __device__ long long operator()(const thrust::tuple<int, int>& pair) const {
    return static_cast<long long>(thrust::get<0>(pair)) * thrust::get<1>(pair);
  }
};

// Thrust's usual way to write through a zip iterator: the tuple that it takes holds references.
struct SecondFromFirst {
  template <class Tuple>
  __device__ void operator()(Tuple pair) const {
    thrust::get<1>(pair) = thrust::get<0>(pair) + 1;
  }
};

template <class Input>
long long sum_of(Input in) {
  strata::Context context;
  thrust::device_vector<long long> out(1);
  strata::reduce(context, in, n, out.begin());
  return out[0];
}

int at(const thrust::device_vector<int>& vector, int i) { return vector[i]; }

}  // namespace

TEST_CASE("Thrust's vectors and iterators are inputs") {
  std::vector<int> host(n);
  std::iota(host.begin(), host.end(), 1);
  thrust::device_vector<int> items(host.begin(), host.end());
  const long long total = 1LL * n * (n + 1) / 2;

  CHECK(strata::reduce(items) == total);
  CHECK(strata::argmax(items).index == n - 1);
  CHECK(sum_of(items.begin()) == total);
  CHECK(sum_of(items.cbegin()) == total);
  CHECK(sum_of(items.data()) == total);
  CHECK(sum_of(thrust::make_counting_iterator(1)) == total);
  CHECK(sum_of(thrust::make_constant_iterator(3)) == 3 * n);
  CHECK(sum_of(thrust::make_transform_iterator(items.begin(), Twice{})) == 2 * total);
  CHECK(sum_of(strata::transformed(items.begin(), Twice{})) == 2 * total);
  CHECK(sum_of(thrust::make_permutation_iterator(items.begin(),
                                                 thrust::make_constant_iterator(4))) == 5 * n);
  const auto pairs = thrust::make_zip_iterator(items.begin(), thrust::make_constant_iterator(3));
  CHECK(sum_of(strata::transformed(pairs, Product{})) == 3 * total);

  strata::Context context;
  thrust::device_vector<int> index(1);
  strata::argmin(context, items.rbegin(), n, thrust::make_discard_iterator(), index.data());
  CHECK(static_cast<int>(index[0]) == n - 1);
}

TEST_CASE("Thrust's iterators are inputs and outputs of scans, selects and segments") {
  thrust::device_vector<int> items(n, 1);
  thrust::device_vector<int> out(n);
  thrust::device_vector<int> count(1);
  strata::Context context;

  strata::inclusive_scan(context, items.begin(), n, items.begin());
  strata::exclusive_scan(context, thrust::make_constant_iterator(2), n, out.rbegin());
  CHECK(at(items, n - 1) == n);
  CHECK(at(out, 0) == 2 * (n - 1));

  strata::partition(context, items.rbegin(), n, thrust::make_discard_iterator(), out.data(),
                    count.begin(), [] __device__(int x) { return x > 10; });
  CHECK(at(count, 0) == n - 10);
  CHECK(at(out, 0) == 10);

  strata::segmented_reduce(context, items.data(), n, items.begin(), n - 1, out.rbegin());
  CHECK(at(out, 1) == n);
  CHECK(strata::unique(items).size() == n);
}

TEST_CASE("a vector's iterators count as pointers, and host vectors are refused") {
  thrust::device_vector<int> items(100);
  strata::Context context;
  support::check_throws([&] { strata::reduce(context, items.begin(), 100, items.begin() + 5); },
                        {"out overlaps in"});
  CHECK(std::is_same_v<strata::detail::SourceOf<decltype(items.begin())>, const int*>);
  CHECK_FALSE(strata::DeviceArray<thrust::host_vector<int>>);
  CHECK_FALSE(strata::DeviceArray<std::vector<int>>);
}

TEST_CASE("for_each, transform, merge_sort and the searches take Thrust's iterators") {
  thrust::device_vector<int> items(n);
  thrust::device_vector<int> out(n);
  strata::Context context;
  strata::transform(context, thrust::make_counting_iterator(0), n, items.rbegin(),
                    [] __device__(int i) { return i; });
  strata::for_each(items, [] __device__(int& item) { item *= 2; });
  CHECK(at(items, 0) == 2 * (n - 1));

  strata::merge_sort(context.with<strata::MergeSortPolicy{}>(), items.begin(), n, items.begin());
  strata::upper_bound(context, items.begin(), n, thrust::make_counting_iterator(0), n,
                      out.rbegin());
  CHECK(at(out, n - 1 - 10) == 6);
}

TEST_CASE("for_each's function may write through a proxy, or take a reference for it") {
  thrust::device_vector<int> out(n);
  strata::Context context;
  const auto pairs = thrust::make_zip_iterator(thrust::make_counting_iterator(0), out.begin());
  strata::for_each(context, pairs, n, SecondFromFirst{});
  CHECK(strata::reduce(out, strata::Plus{}, 0LL) == 1LL * n * (n + 1) / 2);

  strata::for_each(context, out.rbegin(), n, [] __device__(int& item) { item -= 1; });
  CHECK(strata::reduce(out, strata::Plus{}, 0LL) == 1LL * n * (n - 1) / 2);
}
