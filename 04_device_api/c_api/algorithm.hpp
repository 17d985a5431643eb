// What every algorithm of the C API is made of: a recipe for source, and the kernels that come of
// it.
#pragma once

#include <strata/c_api.h>

#include <map>
#include <mutex>
#include <optional>
#include <string_view>

#include <strata/dispatch/call.hpp>
#include <strata/dispatch/compiled.cuh>

#include <strata/dispatch/text.hpp>
#include "compiler.hpp"
#include "function.hpp"

struct strata_context : strata::Context {
  using Context::Context;
};

namespace strata::c_api {

using dispatch::text;

// All that goes into one generated file. Its `definitions` stand in the namespace
// `strata::generated`, which already has `Offset`.
struct Recipe {
  std::string includes;
  std::string callers_source;
  std::string definitions;
  std::map<std::string, std::string> kernels;  // By a short name: each in strata::dispatch.
};

// `name<arguments...>`. An argument is a number, or the name of a type that the recipe defines.
template <class... Arguments>
std::string kernel(const char* name, Arguments... arguments) {
  const std::string list =
      (text(std::is_pointer_v<Arguments> ? ", strata::generated::" : ", ", arguments) + ...);
  return text(name, '<', list.substr(2), '>');
}

// The kernels for one width of offsets. They are compiled, and later loaded, when first needed.
class Kernels {
 public:
  Kernels(const Recipe& recipe, int architecture, int offset_bits);

  const Binary& binary(const char* call) const;

  // A launch with no blocks is not made.
  void launch(dispatch::Call& call, std::string_view kernel, dispatch::Launch shape,
              std::initializer_list<Value> arguments) const;

 private:
  const Module& module(const char* call) const;

  Source source_;
  bool may_be_cached_;
  std::vector<std::string> short_names_;
  mutable std::recursive_mutex mutex_;
  mutable std::optional<Binary> binary_;
  mutable std::optional<Module> module_;
};

// `architecture`, or for STRATA_GPU_PRESENT that of the current device.
int chosen_architecture(const char* call, int architecture);

}  // namespace strata::c_api

// Each algorithm derives from this.
struct strata_algorithm {
  strata_algorithm(const char* call, int chosen)
      : name(call), architecture(strata::c_api::chosen_architecture(call, chosen)) {}
  virtual ~strata_algorithm() = default;

  void compile(const strata::c_api::Recipe& recipe);
  const strata::c_api::Kernels& kernels(int offset_bits) const {
    return offset_bits == 32 ? *narrow_ : *wide_;
  }

  const char* const name;  // Of the call that runs it, such as "reduce".
  const int architecture;

 private:
  std::unique_ptr<strata::c_api::Kernels> narrow_;
  std::unique_ptr<strata::c_api::Kernels> wide_;
};
