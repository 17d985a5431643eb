#include "checks/shared_memory.hpp"

#include <algorithm>

#include <strata/simulator/launch.hpp>

#include "checks/report.hpp"

namespace strata::simulator {

// The alignment leaves a gap before it, in which an underrun lands.
alignas(4096) __thread unsigned char strata_dynamic_shared[max_shared_bytes];

namespace {

size_t distance_to(const void* address, const void* begin, size_t bytes) {
  const auto offset = static_cast<const char*>(address) - static_cast<const char*>(begin);
  if (offset < 0) return -offset;
  return static_cast<size_t>(offset) < bytes ? 0 : offset - bytes + 1;
}

}  // namespace

bool is_in_shared(const void* address) {
  return static_cast<size_t>(static_cast<const char*>(address) - thread_storage().data()) <
         thread_storage().size();
}

void SharedMemory::spoil_all() {
  for (const Symbol& variable : symbols().shared) {
    fill_unchecked(&thread_storage()[variable.offset], junk, variable.bytes);
  }
}

SharedMemory::SharedMemory(size_t dynamic_bytes) {
  regions_.push_back(
      {reinterpret_cast<char*>(strata_dynamic_shared), dynamic_bytes, Space::shared});
  regions_.back().spoil();
}

SharedMemory::~SharedMemory() {
  for (const Region& region : regions_) fill_unchecked(region.begin, junk, region.bytes);
}

Region* SharedMemory::near(const void* address) {
  for (Region& region : regions_) {
    if (region.contains(address, 1)) return &region;
  }
  constexpr size_t margin = 1024;  // For an underrun of the first variable.
  const std::span<char> storage = thread_storage();
  const size_t offset = static_cast<const char*>(address) - storage.data();
  if (offset + margin >= storage.size() + margin) return nullptr;
  return symbol_at(symbols().guards, offset) != nullptr ? nullptr : nearest_to(address);
}

Region* SharedMemory::nearest_to(const void* address) {
  if (symbols().functions.empty()) {
    Report("the program has been stripped of the symbols that the checks need")
        .say("Build it again without stripping, or run it with STRATA_CHECKS=off.")
        .end_run();
  }
  const auto begin_of = [](const Symbol& variable) { return &thread_storage()[variable.offset]; };
  const auto distance = [&](const Symbol& variable) {
    return distance_to(address, begin_of(variable), variable.bytes);
  };
  const auto nearest = std::ranges::min_element(symbols().shared, {}, distance);
  if (nearest == symbols().shared.end() ||
      distance_to(address, strata_dynamic_shared, max_shared_bytes) < distance(*nearest)) {
    return &regions_.front();
  }

  const auto known = std::ranges::find(regions_, &*nearest, &Region::symbol);
  if (known != regions_.end()) return &*known;
  static_bytes += nearest->bytes;
  regions_.push_back({.begin = begin_of(*nearest),
                      .bytes = nearest->bytes,
                      .space = Space::shared,
                      .symbol = &*nearest,
                      .written = std::vector<std::uint8_t>((nearest->bytes + 7) / 8)});
  return &regions_.back();
}

}  // namespace strata::simulator
