#include "trial.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include <strata/dispatch/text.hpp>
#include <strata/error.hpp>

namespace contract {
namespace {

using Random = std::mt19937_64;
using Numbers = std::vector<std::uint64_t>;

// Numbers of `bytes` in one of several spreads. Those with the same `style` cover the same range.
Numbers draw_numbers(size_t n, int bytes, std::uint64_t style, Random& random) {
  Random chooser(style);
  const std::uint64_t all = ~std::uint64_t{0} >> (64 - 8 * bytes);
  const std::uint64_t some = chooser();
  const std::uint64_t masks[] = {all, all >> chooser() % (8 * bytes), some & chooser()};
  const std::uint64_t mask = masks[chooser() % 3];
  const std::uint64_t base = chooser() % 2 == 0 ? 0 : chooser();
  const std::uint64_t values = 1 + random() % (std::uint64_t{1} << random() % 16);

  Numbers numbers(n);
  const auto spread = random() % 6;
  for (std::uint64_t& number : numbers) {
    number = random();
    if (spread == 0) number = number % values * 0x9e3779b97f4a7c15;
    if (spread == 1) number = (number & all) >> random() % (8 * bytes);
    if (spread == 2 && number % 2 == 0) number = values;
    number = (base + (number & mask)) & all;
  }

  const auto order = random() % 6;
  if (order <= 1) std::ranges::sort(numbers);
  if (order == 1) std::ranges::reverse(numbers);
  for (auto strays = n > 0 ? random() % 4 : 0; strays > 0; --strays)
    numbers[random() % n] = random() & all;
  return numbers;
}

void store(const Numbers& numbers, int bytes, unsigned char* to) {
  for (size_t i = 0; i < numbers.size(); ++i) std::memcpy(to + i * bytes, &numbers[i], bytes);
}

// Evenly spread, or crowded towards the start so that the last segments are huge.
Numbers draw_offsets(Shape shape, Random& random) {
  if (shape.segments == 1) return {0, static_cast<std::uint64_t>(shape.n)};
  const double crowding = random() % 2 == 0 ? 1 : std::exp2(random() % 16);
  Numbers offsets(shape.segments + 1);
  for (std::uint64_t& offset : offsets) {
    const double along = std::pow(std::uniform_real_distribution<double>()(random), crowding);
    offset = static_cast<std::uint64_t>(along * static_cast<double>(shape.n));
  }
  std::ranges::sort(offsets);
  if (random() % 2 == 0) offsets.back() = shape.n;
  return offsets;
}

}  // namespace

void Trial::begin(const Call& call, Shape shape, std::uint64_t seed) {
  call_ = &call;
  shape_ = shape;

  Random random(seed);
  size_t end = 0;
  const auto place = [&](std::int64_t count, size_t bytes) {
    const size_t begin = (end / 256 + 1) * 256 + (random() % 2 == 0 ? 0 : random() % 32 * bytes);
    end = begin + std::max<size_t>(count, 1) * bytes;
    return begin;
  };
  in_ = place(shape.n, call.item_bytes);
  out_ = place(std::max(shape.n, shape.segments), call.item_bytes);
  if (shape.in_place && call.kind == Call::Kind::in_place) out_ = in_;
  rest_ = place(shape.n, call.item_bytes);
  places_ = place(shape.n, sizeof(unsigned));
  tally_ = place(1, sizeof(unsigned));
  sorted_ = place(shape.keys, call.item_bytes);
  offsets_ = place(shape.segments + 1, sizeof(int));

  sent_.resize(end + 64);
  if (device_.size() < sent_.size()) device_ = strata::Buffer<unsigned char>(2 * sent_.size());
}

void Trial::fill(std::uint64_t seed, cudaStream_t stream) {
  Random random(seed);
  const int bytes = call_->item_bytes;
  std::ranges::fill(sent_, 0xa5);
  store(draw_numbers(shape_.n, bytes, seed, random), bytes, &sent_[in_]);
  Numbers keys = draw_numbers(shape_.keys, bytes, seed, random);
  std::ranges::sort(keys);
  store(keys, bytes, &sent_[sorted_]);
  store(draw_offsets(shape_, random), sizeof(int), &sent_[offsets_]);

  expected_ = sent_;
  if (shape_.n > 0 || call_->kind != Call::Kind::needs_items)
    call_->expect(arrays_at(expected_.data()));
  strata::dispatch::check(
      cudaMemcpyAsync(device_.data(), sent_.data(), sent_.size(), cudaMemcpyHostToDevice, stream),
      "Trial", "sending");
}

std::string Trial::fault(cudaStream_t stream) const {
  std::vector<unsigned char> found(expected_.size());
  strata::dispatch::check(
      cudaMemcpyAsync(found.data(), device_.data(), found.size(), cudaMemcpyDeviceToHost, stream),
      "Trial", "fetching");
  strata::dispatch::check(cudaStreamSynchronize(stream), "Trial", "waiting");
  if (found == expected_) return "";
  return strata::dispatch::text(call_->name, " of ", shape_.n, " items of ", call_->item_bytes,
                                " bytes differs at byte ",
                                std::ranges::mismatch(found, expected_).in1 - found.begin(),
                                "; in is at ", in_, ", out at ", out_, ", places at ", places_);
}

Arrays Trial::arrays_at(unsigned char* memory) const {
  return {memory + in_,
          shape_.n,
          memory + out_,
          memory + rest_,
          reinterpret_cast<unsigned*>(memory + places_),
          reinterpret_cast<unsigned*>(memory + tally_),
          memory + sorted_,
          shape_.keys,
          reinterpret_cast<int*>(memory + offsets_),
          shape_.segments};
}

}  // namespace contract
