/// \file
/// The selects from a `Buffer`, returning a new one with the items that are kept.
#pragma once

#include <strata/api/blocking.cuh>
#include <strata/api/select.cuh>

namespace strata {

/// The two parts that a blocking `partition` returns.
template <Item T>
struct Partitioned {
  Buffer<T> kept;      ///< The items that were kept, in their order.
  Buffer<T> rejected;  ///< The others, in their order.
};

inline namespace STRATA_BUILD {

/// Returns the items for which `keep(item)` is true.
template <DeviceArray Items, class Keep, class T = typename Items::value_type>
Buffer<T> select_if(const Items& items, Keep keep) {
  Buffer<T> kept(items.size());
  kept.shrink(detail::wait_for<size_t>("select_if", [&](Context& context, size_t* count) {
    strata::select_if(context, items.data(), items.size(), kept.data(), count, keep);
  }));
  return kept;
}

/// Returns the items for which `keep(item)` is true, and the others.
template <DeviceArray Items, class Keep, class T = typename Items::value_type>
Partitioned<T> partition(const Items& items, Keep keep) {
  Partitioned<T> parts{Buffer<T>(items.size()), Buffer<T>(items.size())};
  parts.kept.shrink(detail::wait_for<size_t>("partition", [&](Context& context, size_t* count) {
    strata::partition(context, items.data(), items.size(), parts.kept.data(), parts.rejected.data(),
                      count, keep);
  }));
  parts.rejected.shrink(items.size() - parts.kept.size());
  return parts;
}

/// Returns the first of each stretch of equal items.
template <DeviceArray Items, class Equal = EqualTo, class T = typename Items::value_type>
Buffer<T> unique(const Items& items, Equal equal = {}) {
  Buffer<T> kept(items.size());
  kept.shrink(detail::wait_for<size_t>("unique", [&](Context& context, size_t* count) {
    strata::unique(context, items.data(), items.size(), kept.data(), count, equal);
  }));
  return kept;
}

}  // namespace STRATA_BUILD
}  // namespace strata
