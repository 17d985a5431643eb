// The segmented reduces that are measured.
#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_segmented_reduce.cuh>

#include <strata/iterators.cuh>
#include <strata/segmented_reduce.cuh>

#include "cases.cuh"

namespace bench {

// The length of each segment, from its number.
using Lengths = std::function<std::uint64_t(std::uint64_t)>;

inline Lengths all_of_length(std::uint64_t length) {
  return [length](std::uint64_t /*segment*/) { return length; };
}

// 1/u, for u uniform in (0, 1).
inline std::uint64_t pareto_length(std::uint64_t segment) {
  return (std::uint64_t{1} << 40) / ((random_bits(segment) >> 24) + 1);
}

template <class T, class Op = cuda::std::plus<>, class Offset = int>
struct SegmentedReduce {
  SegmentedReduce(int count, const Lengths& length_of) : n(count), items(random_items<T>(n)) {
    std::vector<Offset> host{0};
    while (host.back() < n) {
      host.push_back(std::min<std::uint64_t>(host.back() + length_of(host.size()), n));
    }
    offsets = strata::Buffer(host);
    results = strata::Buffer<T>(host.size() - 1);
  }

  void strata(auto&& context) {
    if constexpr (std::is_same_v<Op, cuda::std::plus<>>) {
      strata::segmented_reduce(context, in, n, offsets.data(), results.size(), results.data());
    } else {
      strata::segmented_reduce(context, in, n, offsets.data(), results.size(), results.data(), Op{},
                               T{});
    }
  }

  cudaError_t cub(void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceSegmentedReduce::Reduce(scratch, bytes, in, results.data(), results.size(),
                                              offsets.data(), offsets.data() + 1, Op{}, T{},
                                              stream);
  }

  bool take_verdict() { return verdict_on(in); }

  template <class Input>
  bool verdict_on(Input input) {
    const auto is_right = [in = input, offsets = offsets.data(), out = results.data()]
        __device__(size_t s) {
          Exact<T> total{};
          for (Offset i = offsets[s]; i < offsets[s + 1]; ++i) total = Op{}(total, Exact<T>(in[i]));
          return agrees(out[s], total, offsets[s + 1] - offsets[s]);
        };
    const bool right = for_all(results.size(), is_right);
    spoil(results);
    return right;
  }

  int n;
  strata::Buffer<T> items;
  strata::Buffer<Offset> offsets;
  strata::Buffer<T> results;
  const T* in = items.data();
};

// A sparse matrix times a vector: each item is an entry's value times the vector's at its column.
struct SparseProduct : SegmentedReduce<float> {
  static constexpr unsigned columns = 1 << 20;
  struct Product {
    const float* values;
    const unsigned* column_of;
    const float* vector;
    __host__ __device__ float operator()(int i) const {
      return values[i] * vector[column_of[i] % columns];
    }
  };

  SparseProduct(int count, const Lengths& length_of) : SegmentedReduce(count, length_of) {}

  void strata(auto&& context) {
    strata::segmented_reduce(context, products, n, offsets.data(), results.size(), results.data());
  }

  cudaError_t cub(void* scratch, size_t& bytes, cudaStream_t stream) {
    const auto first = thrust::make_transform_iterator(thrust::counting_iterator(0), products.f);
    return cub::DeviceSegmentedReduce::Sum(scratch, bytes, first, results.data(), results.size(),
                                           offsets.data(), offsets.data() + 1, stream);
  }

  bool take_verdict() { return verdict_on(products); }

  strata::Buffer<unsigned> column_of = random_items<unsigned>(n);
  strata::Buffer<float> vector = random_items<float>(columns);
  strata::TransformedIterator<strata::CountingIterator<int>, Product> products{
      strata::counting(0), {in, column_of.data(), vector.data()}};
};

}  // namespace bench
