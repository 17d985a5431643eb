// The transforms that are measured.
#pragma once

#include <cub/device/device_for.cuh>
#include <cub/device/device_transform.cuh>

#include <strata/for_each.cuh>

#include "cases.cuh"
#include "operators.cuh"

namespace bench {

// Adds one to a number, or to every part.
template <class Out>
struct Increment {
  template <class In>
  __device__ Out operator()(const In& item) const {
    if constexpr (std::is_arithmetic_v<In>) {
      return static_cast<Out>(item + 1);
    } else {
      Out out = item;
      for (auto& part : out.parts) ++part;
      return out;
    }
  }
};

// The output starts `skip` items into its allocation.
template <class In, class Out = In>
struct Transform {
  explicit Transform(int count, int skip = 0)
      : n(count),
        items(random_items<In>(n)),
        results(n + skip),
        in(items.data()),
        out(results.data() + skip) {}

  void strata(auto&& context) { strata::transform(context, in, n, out, Increment<Out>{}); }

  cudaError_t cub(void* scratch, size_t& bytes, cudaStream_t stream) {
    return cub::DeviceTransform::Transform(scratch, bytes, in, out, n, Increment<Out>{}, stream);
  }

  bool take_verdict() {
    const bool right = for_all(
        n, [in = in, out = out] __device__(size_t i) { return out[i] == Increment<Out>{}(in[i]); });
    spoil(results);
    return right;
  }

  int n;
  strata::Buffer<In> items;
  strata::Buffer<Out> results;
  const In* in;
  Out* out;
};

// Adds one to each item where it lies.
template <class T>
struct ForEach {
  struct Bump {
    __device__ void operator()(T& item) const { ++item; }
  };

  explicit ForEach(int count) : n(count), items(n), in(items.data()) {}

  void strata(auto&& context) {
    strata::for_each(context, items.data(), n, Bump{});
    ++calls;
  }

  cudaError_t cub(void* scratch, size_t& bytes, cudaStream_t stream) {
    if (scratch != nullptr) ++calls;
    return cub::DeviceFor::ForEachN(scratch, bytes, items.data(), n, Bump{}, stream);
  }

  bool take_verdict() {
    return for_all(n, [in = in, calls = calls]
                   __device__(size_t i) { return in[i] == static_cast<T>(calls); });
  }

  int n;
  int calls = 0;
  strata::Buffer<T> items;
  const T* in;
};

}  // namespace bench
