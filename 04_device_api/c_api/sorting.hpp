// What both sorts share: keys, perhaps values, and the job that holds their arrays.
#pragma once

#include <strata/dispatch/sort_plan.hpp>

#include "boundary.hpp"

namespace strata::c_api {

struct SortArguments {
  const void* keys;
  const void* values;
  std::int64_t count;
  void* out_keys;
  void* out_values;
};

struct Sorting : strata_algorithm {
  Sorting(const char* call, strata_type given_key, strata_type given_value, int chosen)
      : strata_algorithm(call, chosen),
        key(call, "the key's type", given_key),
        value(Type::optional(call, "the value's type", given_value)) {
    // Values are only moved, so all of one size and alignment share their kernels.
    value.spelling.clear();
    if (value.exists()) value.kind = STRATA_OPAQUE;
  }

  // Defines `Job`, once there is a `Key` and an `Order`.
  std::string job_definition(const Value& order) const {
    const std::string values =
        value.exists()
            ? value.definition("Cargo") + "using Values = agent::SortArrays<const Cargo*, Cargo>;\n"
            : "using Values = agent::NoValues;\n";
    return values +
           "using Job = agent::SortJob<agent::SortArrays<const Key*, Key>, Values, Order>;\n" +
           layout_check("Job", job({}, {}, {}, order, false));
  }

  dispatch::SortTypes types() const { return {key.bytes, value.bytes}; }

  dispatch::SortProblem checked_problem(const Context& context, const SortArguments& given) const {
    const std::uint64_t n = detail::checked_count(name, given.count);
    if (!value.exists() && (given.values != nullptr || given.out_values != nullptr))
      throw Error(name, "there are values, but the sort was built for none",
                  "Build it with their type");
    const bool in_place = detail::check_sort_ranges(
        name, context, key.range("keys", given.keys, n), value.range("values", given.values, n),
        key.range("out_keys", given.out_keys, n), value.range("out_values", given.out_values, n));
    const std::uintptr_t out = dispatch::address_of(given.out_keys);
    return {name, types(), n, in_place, dispatch::Offsets::dynamic, architecture, out};
  }

  // The fields of a SortJob.
  Value job(const SortArguments& given, const dispatch::Scratch::Regions& scratch,
            const dispatch::SortScratch& layout, const Value& order, bool in_place) const {
    const auto arrays = [&](const void* in, size_t spare, void* out) {
      return Value::of_fields({in, dispatch::in_scratch<char>(scratch, spare), out});
    };
    const Value values = value.exists()
                             ? arrays(given.values, layout.spare_values, given.out_values)
                             : Value::of_fields({});
    return Value::of_fields(
        {arrays(given.keys, layout.spare_keys, given.out_keys), values, order, in_place});
  }

  Type key;
  Type value;
};

}  // namespace strata::c_api
