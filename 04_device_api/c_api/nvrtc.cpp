// Compile with NVRTC, and load with the CUDA runtime.
#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <strata/dispatch/relaxed_capture.hpp>
#include <strata/dispatch/text.hpp>

#include "compiler.hpp"
#include "headers.hpp"

namespace strata::c_api {

using dispatch::text;

namespace {

// The toolkit's headers: libcu++, and those of the 16-bit floats.
std::filesystem::path toolkit_headers() {
  const char* const chosen = std::getenv("STRATA_CUDA_INCLUDE");
  return chosen != nullptr && *chosen != '\0' ? chosen : STRATA_TOOLKIT_INCLUDE;
}

// A function with no annotation is the device's, so that the policies' tables compile as they are.
// NVRTC's own cache would start the driver, and keep a second copy. Nobody sees a warning, so that
// of a missing `return`, number 940, is made an error.
std::vector<std::string> options() {
  const std::filesystem::path headers = toolkit_headers();
  return {"-std=c++20",
          "-default-device",
          "-device-int128",
          "-DNDEBUG",
          "--no-cache",
          "--diag-error=940",
          text("-I", (headers / "cccl").string()),
          text("-I", headers.string())};
}

// Changes whenever the file does.
std::string stamp_of(const std::filesystem::path& file) {
  std::error_code missing;
  const auto written = std::filesystem::last_write_time(file, missing).time_since_epoch().count();
  return text(file.string(), ' ', std::filesystem::file_size(file, missing), ' ', written, '\n');
}

void check(nvrtcResult status, const char* call) {
  if (status == NVRTC_SUCCESS) return;
  throw CompileError(call, text("NVRTC failed with ", nvrtcGetErrorString(status)),
                     "Check that the CUDA Toolkit is whole");
}

void check_toolkit(const char* call, int architecture) {
  int count = 0;
  check(nvrtcGetNumSupportedArchs(&count), call);
  std::vector<int> known(count);
  check(nvrtcGetSupportedArchs(known.data()), call);
  if (std::ranges::count(known, architecture) == 0) {
    throw Error(call, text("NVRTC has no architecture sm_", architecture),
                "Give one such as 90; a newer GPU needs a newer NVRTC");
  }
  if (!exists(toolkit_headers() / "cccl/cuda/std/type_traits")) {
    throw CompileError(call, text("CUDA's headers are not in ", toolkit_headers().string()),
                       "Set STRATA_CUDA_INCLUDE to the include folder of a CUDA 13 toolkit");
  }
}

std::string log_of(nvrtcProgram program, const char* call) {
  size_t bytes = 0;
  check(nvrtcGetProgramLogSize(program, &bytes), call);
  std::string log(bytes, '\0');
  check(nvrtcGetProgramLog(program, log.data()), call);
  log.pop_back();
  return log;
}

}  // namespace

std::string compiler_identity() {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(nvrtcVersion), &library);
  std::string identity = text(embedded_headers().digest, '\n', stamp_of(library.dli_fname));
  for (const char* header : {"cccl/cuda/std/__cccl/version.h", "cuda_fp16.hpp", "cuda_bf16.hpp"})
    identity += stamp_of(toolkit_headers() / header);
  for (const std::string& option : options()) identity += option + '\n';
  return identity;
}

Binary compile(const char* call, const Source& source) {
  check_toolkit(call, source.architecture);

  // NVRTC cannot read the real ones of these. What they declare is built in, or libcu++ has it.
  Headers headers = embedded_headers();
  headers.names.insert(headers.names.end(),
                       {"cuda_runtime.h", "cassert", "math.h", "stddef.h", "stdint.h"});
  headers.texts.insert(headers.texts.end(), {"", "", "", "", "#include <cuda/std/cstdint>\n"});

  nvrtcProgram program = nullptr;
  check(nvrtcCreateProgram(&program, source.text.c_str(), "generated.cu",
                           static_cast<int>(headers.names.size()), headers.texts.data(),
                           headers.names.data()),
        call);
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            nvrtcDestroyProgram);
  // Naming a kernel is what instantiates it.
  for (const std::string& kernel : source.kernels)
    check(nvrtcAddNameExpression(program, kernel.c_str()), call);

  std::vector<std::string> chosen = options();
  chosen.push_back(text("-arch=sm_", source.architecture));
  std::vector<const char*> words(chosen.size());
  std::ranges::transform(chosen, words.begin(), &std::string::c_str);
  const nvrtcResult status =
      nvrtcCompileProgram(program, static_cast<int>(words.size()), words.data());
  if (status != NVRTC_SUCCESS) {
    throw CompileError(
        call, text("it does not compile:\n", log_of(program, call), nvrtcGetErrorString(status)),
        "The lines of operator.cu are those of your source");
  }

  size_t bytes = 0;
  check(nvrtcGetCUBINSize(program, &bytes), call);
  Binary binary{std::string(bytes, '\0'), {}};
  check(nvrtcGetCUBIN(program, binary.code.data()), call);
  for (const std::string& kernel : source.kernels) {
    const char* symbol = nullptr;
    check(nvrtcGetLoweredName(program, kernel.c_str(), &symbol), call);
    binary.symbols.emplace_back(symbol);
  }
  return binary;
}

struct Module::Loaded {
  ~Loaded() {
    const dispatch::RelaxedCapture relaxed;
    if (library != nullptr) cudaLibraryUnload(library);
  }

  cudaLibrary_t library = nullptr;
  std::vector<cudaKernel_t> kernels;
};

// The first run loads it, and that may be one that a graph is capturing.
Module::Module(const char* call, const Binary& binary) : loaded_(std::make_unique<Loaded>()) {
  const dispatch::RelaxedCapture relaxed;
  dispatch::check(cudaLibraryLoadData(&loaded_->library, binary.code.data(), nullptr, nullptr, 0,
                                      nullptr, nullptr, 0),
                  call, "loading the kernels");
  for (const std::string& symbol : binary.symbols) {
    dispatch::check(
        cudaLibraryGetKernel(&loaded_->kernels.emplace_back(), loaded_->library, symbol.c_str()),
        call, "finding a kernel");
  }
}

Module::~Module() = default;

const void* Module::kernel(size_t number) const { return loaded_->kernels[number]; }

cudaError_t Module::launch(size_t number, const cudaLaunchConfig_t& config,
                           void** arguments) const {
  return cudaLaunchKernelExC(&config, kernel(number), arguments);
}

}  // namespace strata::c_api
