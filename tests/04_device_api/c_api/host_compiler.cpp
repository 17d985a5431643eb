// Stands in for NVRTC on the simulator. The C++ compiler makes a shared object of the generated
// source, in which each kernel has a function that launches it.
#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <strata/dispatch/text.hpp>
#include "compiler.hpp"

namespace strata::c_api {

using dispatch::text;

namespace {

struct Entry {
  const void* kernel;
  cudaError_t (*launch)(const cudaLaunchConfig_t& config, void** arguments);
};

// The simulator's names, such as threadIdx, are the program's. All others are the module's own.
constexpr const char* prelude = R"(
#pragma GCC visibility push(default)
#include <cuda_runtime.h>
#pragma GCC visibility pop
)";

// As CUDA does, this takes from each pointer as many bytes as the parameter has.
constexpr const char* entry_source = R"(
#include <array>
#include <bit>
#include <cstring>
struct Entry {
  const void* kernel;
  cudaError_t (*launch)(const cudaLaunchConfig_t&, void**);
};
template <class T>
T argument_at(const void* bytes) {
  std::array<char, sizeof(T)> copy;
  std::memcpy(copy.data(), bytes, sizeof(T));
  return std::bit_cast<T>(copy);
}
template <auto kernel, class... Parameters>
Entry entry_for(void (*)(Parameters...)) {
  return {reinterpret_cast<const void*>(kernel), [](const cudaLaunchConfig_t& config, void** arguments) {
    return [&]<size_t... i>(std::index_sequence<i...>) {
      return cudaLaunchKernelEx(&config, kernel, argument_at<Parameters>(arguments[i])...);
    }(std::index_sequence_for<Parameters...>{});
  }};
}
)";

struct TemporaryFolder {
  TemporaryFolder() {
    if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot make " + path);
  }
  ~TemporaryFolder() { std::filesystem::remove_all(path); }
  std::string path = std::filesystem::temp_directory_path() / "strata-XXXXXX";
};

std::string contents_of(const std::string& file) { return text(std::ifstream(file).rdbuf()); }

}  // namespace

std::string compiler_identity() { return "the host's compiler, " __DATE__ " " __TIME__; }

Binary compile(const char* call, const Source& source) {
  Binary binary;
  std::string whole = prelude + source.text + entry_source;
  for (const std::string& kernel : source.kernels) {
    binary.symbols.push_back(text("entry_", binary.symbols.size()));
    whole += text("extern \"C\" [[gnu::visibility(\"default\")]] const Entry ",
                  binary.symbols.back(), " = entry_for<", kernel, ">(", kernel, ");\n");
  }

  const TemporaryFolder folder;
  std::ofstream(folder.path + "/source.cpp") << whole;
  const std::string log = folder.path + "/log";
  const std::string command = text("bash '", COMPILE_SCRIPT, "' '", folder.path, "' 2>'", log, "'");
  if (std::system(command.c_str()) != 0)  // NOLINT(bugprone-command-processor)
    throw CompileError(call, "it does not compile:\n" + contents_of(log), "Mend the source");
  binary.code = contents_of(folder.path + "/module.so");
  return binary;
}

struct Module::Loaded {
  std::vector<Entry> entries;
};

// It is never unloaded: the simulator's threads keep its shared arrays.
Module::Module(const char* call, const Binary& binary) : loaded_(std::make_unique<Loaded>()) {
  const TemporaryFolder folder;
  const std::string file = folder.path + "/module.so";
  std::ofstream(file) << binary.code;
  void* const library = dlopen(file.c_str(), RTLD_NOW);
  if (library == nullptr) throw Error(call, dlerror(), "Export the simulator from the program");
  for (const std::string& symbol : binary.symbols)
    loaded_->entries.push_back(*static_cast<const Entry*>(dlsym(library, symbol.c_str())));
}

Module::~Module() = default;

const void* Module::kernel(size_t number) const { return loaded_->entries[number].kernel; }

cudaError_t Module::launch(size_t number, const cudaLaunchConfig_t& config,
                           void** arguments) const {
  return loaded_->entries[number].launch(config, arguments);
}

}  // namespace strata::c_api
