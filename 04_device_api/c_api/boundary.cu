#include "boundary.hpp"

#include <pthread.h>

#include <cstdlib>
#include <cstring>
#include <string_view>

namespace strata::c_api {
namespace {

// Where each thread keeps its message. A `thread_local` string would be destroyed before the
// program's own exit handlers, which may still make calls.
pthread_key_t message_key() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, std::free);
    return made;
  }();
  return key;
}

strata_status noted(strata_status status, const char* message) noexcept {
  std::free(pthread_getspecific(message_key()));
  pthread_setspecific(message_key(), strdup(message));
  return status;
}

}  // namespace

strata_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const CompileError& error) {
    return noted(STRATA_COMPILE_FAILED, error.what());
  } catch (const CudaError& error) {
    return noted(STRATA_CUDA_FAILED, error.what());
  } catch (const Error& error) {
    return noted(STRATA_BAD_ARGUMENT, error.what());
  } catch (const std::exception& error) {
    return noted(STRATA_HOST_FAILED, error.what());
  }
}

void check_handles(const char* call, const strata_algorithm* algorithm,
                   const strata_context* context) {
  const strata_algorithm& built = checked(call, "the algorithm", algorithm);
  if (std::string_view(built.name) != call)
    throw Error(call, text("the algorithm was built for strata_", built.name),
                text("Build one with strata_build_", call));

  // A cubin runs only on its own generation of GPUs.
  const int present = checked(call, "the context", context).gpu().architecture;
  if (built.architecture / 10 != present / 10 || built.architecture > present) {
    throw Error(call,
                text("the algorithm was built for sm_", built.architecture, ", and this GPU is sm_",
                     present),
                "Build it for STRATA_GPU_PRESENT");
  }
}

}  // namespace strata::c_api

using namespace strata::c_api;

const char* strata_last_error() {
  const void* const message = pthread_getspecific(message_key());
  return message != nullptr ? static_cast<const char*>(message) : "";
}

strata_status strata_context_create(void* stream, strata_context** context) {
  return make<strata_context>("Context", context, static_cast<cudaStream_t>(stream));
}

strata_status strata_context_borrow(void* stream, void* memory, size_t bytes,
                                    strata_context** context) {
  return make<strata_context>("Context", context, static_cast<cudaStream_t>(stream), memory, bytes);
}

strata_status strata_context_reserve(strata_context* context, size_t bytes) {
  return guarded([&] { checked("Context::reserve", "the context", context).reserve(bytes); });
}

strata_status strata_context_synchronize(strata_context* context) {
  return guarded([&] { checked("Context::synchronize", "the context", context).synchronize(); });
}

void strata_context_destroy(strata_context* context) { delete context; }

strata_status strata_algorithm_cubin(const strata_algorithm* algorithm, int offset_bits,
                                     const void** cubin, size_t* bytes) {
  return guarded([&] {
    constexpr const char* call = "algorithm_cubin";
    if (offset_bits != 32 && offset_bits != 64)
      throw strata::Error(call, text("offset_bits is ", offset_bits), "Give 32 or 64");
    const void*& first = checked(call, "the place for the cubin", cubin);
    size_t& size = checked(call, "the place for its size", bytes);
    const std::string& code =
        checked(call, "the algorithm", algorithm).kernels(offset_bits).binary(call).code;
    first = code.data();
    size = code.size();
  });
}

void strata_algorithm_destroy(strata_algorithm* algorithm) { delete algorithm; }
