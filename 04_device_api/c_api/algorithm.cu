#include "algorithm.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include "cache.hpp"

namespace strata::c_api {
namespace {

// The cache's key covers the toolkit's headers, which are named as <name>, but no file of the
// caller's. In doubt, this says that one may be read.
bool may_read_own_files(const std::string& source) {
  for (size_t at = source.find("include"); at != source.npos; at = source.find("include", at + 1)) {
    const size_t before = source.find_last_of("#\n", at);
    if (before == source.npos || source[before] != '#') continue;  // It is in no directive.
    const size_t open = source.find_first_not_of(" \t", at + 7);
    if (open == source.npos || source[open] != '<') return true;
    const std::string name = source.substr(open + 1, source.find('>', open) - open - 1);
    if (name.starts_with('/') || name.find("..") != name.npos) return true;
  }
  return false;
}

// The words in `source` that begin with a letter, but for the caller's own names, which are spelt
// `::name`.
std::set<std::string> library_words(std::string source) {
  bool is_quoted = false;  // A message may have words, such as "and", that cannot name a macro.
  for (char& c : source) {
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted || (std::isalnum(c) == 0 && c != '_' && c != ':')) c = ' ';
  }
  std::set<std::string> words;
  std::istringstream names(source);
  for (std::string name; names >> name;) {
    std::istringstream parts(name.starts_with("::") ? "" : name);
    for (std::string part; std::getline(parts, part, ':');) {
      if (!part.empty() && std::isalpha(part[0]) != 0) words.insert(part);
    }
  }
  return words;
}

// The caller's source comes after the library's, so that its macros cannot reach that. Those that
// would reach the generated source are undone.
std::string source_of(const Recipe& recipe, int offset_bits) {
  const std::string generated =
      text("namespace strata::generated {\nusing Offset = ",
           offset_bits == 32 ? "unsigned" : "unsigned long", ";\n", recipe.definitions, "}\n");
  std::string all = generated;
  for (const auto& [short_name, kernel] : recipe.kernels) all += " dispatch::" + kernel;

  std::string undone;
  for (const std::string& word : library_words(all)) undone += text("#undef ", word, '\n');
  return text(recipe.includes, "#line 1 \"operator.cu\"\n", recipe.callers_source, "\n\n", undone,
              "#line 1 \"generated.cu\"\n", generated);
}

}  // namespace

Kernels::Kernels(const Recipe& recipe, int architecture, int offset_bits)
    : source_{source_of(recipe, offset_bits), {}, architecture},
      may_be_cached_(!may_read_own_files(recipe.callers_source)) {
  for (const auto& [short_name, kernel] : recipe.kernels) {
    short_names_.push_back(short_name);
    source_.kernels.push_back("strata::dispatch::" + kernel);
  }
}

const Binary& Kernels::binary(const char* call) const {
  const std::scoped_lock lock(mutex_);
  if (binary_) return *binary_;

  std::string key = text(compiler_identity(), "sm_", source_.architecture, '\n', source_.text);
  for (const std::string& kernel : source_.kernels) key += kernel + '\n';
  if (may_be_cached_) binary_ = find_in_cache(key);
  if (!binary_) {
    binary_ = compile(call, source_);
    if (may_be_cached_) add_to_cache(key, *binary_);
  }
  return *binary_;
}

const Module& Kernels::module(const char* call) const {
  const std::scoped_lock lock(mutex_);
  return module_ ? *module_ : module_.emplace(call, binary(call));
}

void Kernels::launch(dispatch::Call& call, std::string_view kernel, dispatch::Launch shape,
                     std::initializer_list<Value> arguments) const {
  if (shape.grid == 0) return;
  const Module& loaded = module(call.name());
  const size_t number = std::ranges::find(short_names_, kernel) - short_names_.begin();
  std::vector<void*> pointers;
  for (const Value& argument : arguments) pointers.push_back(const_cast<void*>(argument.data()));
  call.launch_by(shape, loaded.kernel(number), [&](const cudaLaunchConfig_t& config) {
    return loaded.launch(number, config, pointers.data());
  });
}

int chosen_architecture(const char* call, int architecture) {
  const int chosen = architecture == STRATA_GPU_PRESENT ? current_gpu().architecture : architecture;
  if (chosen >= 75) return chosen;
  throw Error(call, text("the architecture is ", chosen, ", and Strata needs sm_75"),
              "Give one such as 90, or STRATA_GPU_PRESENT");
}

}  // namespace strata::c_api

void strata_algorithm::compile(const strata::c_api::Recipe& recipe) {
  narrow_ = std::make_unique<strata::c_api::Kernels>(recipe, architecture, 32);
  wide_ = std::make_unique<strata::c_api::Kernels>(recipe, architecture, 64);
  narrow_->binary(name);
  // Later, the caller's files might have changed or gone.
  if (strata::c_api::may_read_own_files(recipe.callers_source)) wide_->binary(name);
}
