// Keys of many distributions, made on the device.
#pragma once

#include "data.cuh"

namespace bench {

enum class Spread {
  uniform,
  below_2_20,
  normal,
  zipf,
  sixteen,
  equal,
  sorted,
  reversed,
  nearly_sorted,
  anded,
  outlier,
  half_one,
  repeated,
  clustered,
  categories
};

template <class Key>
__device__ Key key_at(size_t i, size_t n, Spread spread) {
  const std::uint64_t bits = random_bits(i);
  const double u = static_cast<double>((bits >> 11) + 1) * 0x1p-53;
  const auto ramp = [=](size_t place) {
    return static_cast<Key>((std::uint64_t{1} << 32) / n * place);
  };
  switch (spread) {
    case Spread::uniform:
      return std::is_integral_v<Key> ? static_cast<Key>(bits) : static_cast<Key>(2 * u - 1);
    case Spread::below_2_20:
      return static_cast<Key>(bits >> 44);
    case Spread::normal:
      return static_cast<Key>(normcdfinv(u * (1 - 0x1p-40)));
    case Spread::zipf:  // Key k is drawn about 1/k as often as key 1.
      return static_cast<Key>(pow(static_cast<double>(n), u));
    case Spread::sixteen:
      return static_cast<Key>(random_bits(bits % 16));
    case Spread::equal:
      return static_cast<Key>(random_bits(0));
    case Spread::sorted:
      return ramp(i);
    case Spread::reversed:
      return ramp(n - 1 - i);
    case Spread::nearly_sorted:
      return ramp(bits % 100 == 0 ? (bits >> 8) % n : i);
    case Spread::anded:
      return static_cast<Key>(bits & random_bits(i + n) & random_bits(i + 2 * n) &
                              random_bits(i + 3 * n));
    case Spread::outlier:
      return static_cast<Key>(i == n / 3 ? ~std::uint64_t{0} : bits >> 52);
    case Spread::half_one:
      return static_cast<Key>(bits >> 63 == 0 ? random_bits(0) : bits);
    case Spread::repeated:  // Each key about 100 times.
      return static_cast<Key>(random_bits(bits % (n / 100 + 1)));
    case Spread::clustered:  // One of 1000 names in the upper half, and any lower half.
      return static_cast<Key>(random_bits(bits % 1000) << 4 * sizeof(Key) |
                              bits >> (64 - 4 * sizeof(Key)));
    case Spread::categories:  // 1000 hashes, of which a few are common and most rare.
      return static_cast<Key>(random_bits(static_cast<std::uint64_t>(pow(1000., u))));
  }
  return {};
}

template <class Key, class Index>
__global__ void fill_keys_kernel(Key* keys, Index* indices, size_t n, Spread spread) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    keys[i] = key_at<Key>(i, n, spread);
    if (indices != nullptr) indices[i] = static_cast<Index>(i);
  }
}

}  // namespace bench
