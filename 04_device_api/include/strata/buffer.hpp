/// \file
/// An array in device memory that frees itself.
#pragma once

#include <bit>
#include <concepts>
#include <initializer_list>
#include <utility>
#include <vector>

#include <strata/api/arguments.hpp>
#include <strata/block/array.cuh>

namespace strata {
namespace detail {

// Device memory, untyped. Every operation runs on the default stream and waits for it.
class DeviceMemory {
 public:
  DeviceMemory() = default;
  DeviceMemory(size_t bytes, const void* contents);  // Null contents are all zero.
  DeviceMemory(DeviceMemory&& other) noexcept { *this = std::move(other); }
  DeviceMemory& operator=(DeviceMemory&& other) noexcept;
  ~DeviceMemory();

  void copy_to_host(void* host) const;
  void shrink(size_t bytes) { bytes_ = bytes < bytes_ ? bytes : bytes_; }
  void* data() const { return data_; }
  size_t bytes() const { return bytes_; }

 private:
  void* data_ = nullptr;
  size_t bytes_ = 0;
  int device_ = 0;
};

}  // namespace detail

/// An array in device memory. It can be moved but not copied.
///
/// Its copies run on the default stream, and so wait for a default `Context`'s calls. A stream made
/// with `cudaStreamNonBlocking` must be synchronised first.
template <Item T>
class Buffer {
 public:
  using value_type = T;  ///< The type of the items.

  /// No items.
  Buffer() = default;
  /// `n` items whose bytes are all zero.
  explicit Buffer(std::integral auto n)
      : memory_(detail::checked_count("Buffer", n) * sizeof(T), nullptr) {}
  /// A copy of the items of a `std::vector`, `std::array`, `std::span` or the like.
  template <class Host>
    requires requires(const Host& host) {
      { host.data() } -> std::convertible_to<const T*>;
      requires std::same_as<typename Host::value_type, T> && !std::same_as<Host, Buffer>;
    }
  explicit Buffer(const Host& host) : memory_(host.size() * sizeof(T), host.data()) {}
  /// A copy of the items listed.
  Buffer(std::initializer_list<T> items) : memory_(items.size() * sizeof(T), items.begin()) {}

  /// A device pointer to the first item.
  T* data() { return static_cast<T*>(memory_.data()); }
  /// A device pointer to the first item.
  const T* data() const { return static_cast<const T*>(memory_.data()); }
  /// How many items there are.
  size_t size() const { return memory_.bytes() / sizeof(T); }

  /// Forgets all but the first `n` items. Their memory is freed only with the rest.
  void shrink(std::integral auto n) {
    memory_.shrink(detail::checked_count("Buffer", n) * sizeof(T));
  }

  /// A copy of the items on the host. It throws unless the device that was current when the buffer
  /// was made is so again.
  std::vector<T> to_host() const {
    // A std::vector<bool> packs its bits, so bools travel as bytes.
    using Stored = std::conditional_t<std::is_same_v<T, bool>, unsigned char, T>;
    std::vector<Stored> host(size(), std::bit_cast<Stored>(Array<T, 1>{}));
    memory_.copy_to_host(host.data());
    if constexpr (std::is_same_v<T, bool>) {
      return {host.begin(), host.end()};
    } else {
      return host;
    }
  }

 private:
  detail::DeviceMemory memory_;
};

/// \cond
template <class Host>
Buffer(const Host&) -> Buffer<typename Host::value_type>;
/// \endcond

}  // namespace strata
