#include <strata/context.hpp>

#include "haystacks.hpp"

void call_find(strata::Context& context, const int* in, int n, Found* out);
void call_find_counting(strata::Context& context, size_t n, Found* out);

COURSE_CASE(inputs, int n) {
  strata::Context context;
  const DeviceArray<Found> out(std::vector<Found>{7});
  const DeviceArray<int> in(haystack(n + 1, n / 2 + 1));
  trying("strata::find_if of ", described(n, n / 2), ". They start 4 bytes into an array.");
  run([&] { call_find(context, in.data() + 1, n, out.data()); });
  expect_equal<Found>("*out", n / 2, out.to_host()[0]);

  trying("strata::find_if of the first number over 1000 among 1 to ", n, ".");
  run([&] { call_find_counting(context, n, out.data()); });
  expect_equal<Found>("*out", n < 1000 ? n : 1000, out.to_host()[0]);
}

static void expect_error(const char* fault, const char* words, Action call) {
  trying("strata::find_if with ", fault, ".");
  try {
    call();
  } catch (const strata::Error& error) {
    const std::string message = error.what();
    return expect(
        message.starts_with("strata::find_if") && message.find(words) != std::string::npos,
        "The error must begin \"strata::find_if\", and say \"", words, "\". It says: ", message);
  }
  expect(false, "It must throw a strata::Error.");
}

COURSE_CASE(errors, int n) {
  strata::Context context;
  const DeviceArray<int> in(haystack(n, n));
  const DeviceArray<Found> out(std::vector<Found>{7});
  expect_error("a count of -1", "negative", [&] { call_find(context, in.data(), -1, out.data()); });
  expect_error("a null input", "in is a null pointer",
               [&] { call_find(context, nullptr, n, out.data()); });
  expect_error("a null output", "out is a null pointer",
               [&] { call_find(context, in.data(), n, nullptr); });
  expect_error("an output within the input", "out overlaps in",
               [&] { call_find(context, in.data(), n, reinterpret_cast<Found*>(in.data() + 2)); });

  trying("strata::find_if of no items at a null pointer, which is allowed.");
  run([&] { call_find(context, nullptr, 0, out.data()); });
  expect_equal<Found>("*out", 0, out.to_host()[0]);
}

COURSE_CASE(graph, int n) {
  strata::Context context;
  const DeviceArray<int> in(n);
  const DeviceArray<Found> out(1);
  cudaGraph_t captured = nullptr;
  cudaGraphExec_t runnable = nullptr;
  trying("strata::find_if is captured in a graph. It may neither wait nor allocate.");
  harness::check(cudaStreamBeginCapture(context.stream(), cudaStreamCaptureModeGlobal));
  call_find(context, in.data(), n, out.data());
  harness::check(cudaStreamEndCapture(context.stream(), &captured));
  harness::check(cudaGraphInstantiate(&runnable, captured, 0));

  for (const int first : places_in(n)) {
    harness::check(
        cudaMemcpy(in.data(), haystack(n, first).data(), n * sizeof(int), cudaMemcpyHostToDevice));
    trying("The graph is replayed on ", described(n, first), ".");
    run([&] { harness::check(cudaGraphLaunch(runnable, context.stream())); });
    expect_equal<Found>("*out", first, out.to_host()[0]);
  }
}
