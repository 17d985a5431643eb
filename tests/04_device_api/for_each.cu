#include <strata/strata.cuh>

#include "errors.hpp"
#include "graph.hpp"
#include "support.cuh"

using strata::Buffer;
using support::first_difference;

namespace {

// From this many on, threads take whole tiles. Narrow items go on the stage from twice as many.
int large() {
  return strata::current_gpu().sm_count * strata::current_gpu().threads_per_sm / 2 + 1;
}

// Makes an `Out` whose every byte depends on the item's first and last.
template <class Out>
struct Spread {
  template <class In>
  __host__ __device__ Out operator()(const In& item) const {
    unsigned char in[sizeof(In)];
    memcpy(in, &item, sizeof(In));
    unsigned char bytes[sizeof(Out)];
    for (size_t i = 0; i < sizeof(Out); ++i) bytes[i] = in[0] * 3 + in[sizeof(In) - 1] + i;
    Out out;
    memcpy(&out, bytes, sizeof(Out));
    return out;
  }
};

template <class Out>
struct Counted {
  unsigned* calls;

  template <class In>
  __device__ Out operator()(const In& item) const {
    atomicAdd(calls, 1U);
    return Spread<Out>{}(item);
  }
};

template <class In, class Out>
void check_transform(strata::Context& context, int n, int skip_in, int skip_out) {
  INFO(n, " items of ", sizeof(In), " to ", sizeof(Out), " bytes, from ", skip_in, " to ",
       skip_out);
  const std::vector<In> host = support::random_items<In>(n + skip_in, n);
  std::vector<Out> expected(n + skip_out + 1);
  std::transform(host.begin() + skip_in, host.end(), expected.begin() + skip_out, Spread<Out>{});

  Buffer<In> in(host);
  Buffer<Out> out(expected.size());
  Buffer<unsigned> calls(1);
  strata::transform(context, in.data() + skip_in, n, out.data() + skip_out,
                    Counted<Out>{calls.data()});
  CHECK(first_difference(out.to_host(), expected) == -1);
  CHECK(calls.to_host()[0] == static_cast<unsigned>(n));

  if constexpr (std::is_same_v<In, Out>) {
    strata::transform(context, in.data() + skip_in, n, in.data() + skip_in,
                      Counted<Out>{calls.data()});
    const std::vector<In> changed = in.to_host();
    CHECK(std::equal(changed.begin() + skip_in, changed.end(), expected.begin() + skip_out));
  }
}

// It needs the item itself: to change it, and to know where it is.
struct AddIndex {
  const unsigned char* first;
  __device__ void operator()(unsigned char& item) const { item += &item - first; }
};

struct Mark {
  unsigned* seen;
  __device__ void operator()(unsigned index) const { atomicAdd(&seen[index], 1U); }
};

struct Length {
  __host__ __device__ int operator()(const support::Span& span) const {
    return static_cast<int>(span.end - span.begin);
  }
};

struct SpanFrom {
  __host__ __device__ support::Span operator()(int i) const { return {i, 3 * i}; }
};

}  // namespace

static_assert(strata::agent::TakesCopy<Mark, unsigned> &&
              !strata::agent::TakesCopy<AddIndex, unsigned char>);

TEST_CASE("a transform is right round every boundary, at any alignment, and in place") {
  strata::Context context;
  for (const int n :
       support::around({0, 256, large() / 2, large(), 2 * large(), 8 * 8192}, 0, 1 << 20)) {
    check_transform<unsigned char, unsigned char>(context, n, n % 3, n % 2);
    check_transform<unsigned, unsigned>(context, n, n % 2, n % 3);
  }
}

TEST_CASE("items and results may have any sizes") {
  using support::Bytes;
  strata::Context context;
  for (const int skip : {0, 1}) {
    for (const int n : {1, 2 * large() - 300, 2 * large() + 3000}) {
      check_transform<unsigned char, std::uint64_t>(context, n, skip, 0);
      check_transform<Bytes<16, 16>, std::uint16_t>(context, n, 0, skip);
      check_transform<Bytes<3>, Bytes<3>>(context, n, skip, 2);
      check_transform<unsigned char, Bytes<12, 4>>(context, n, 0, skip);
    }
    check_transform<Bytes<1024, 4>, Bytes<1024, 4>>(context, 70, skip, 0);
  }
}

TEST_CASE("results that could go as vectors may lie where no vector does") {
  using Wide = support::Bytes<32, 4>;
  const std::vector<Wide> host = support::random_items<Wide>(100);
  std::vector<Wide> expected(host.size());
  std::ranges::transform(host, expected.begin(), Spread<Wide>{});

  strata::Context context;
  const Buffer<Wide> in(host);
  for (const int skip : {0, 1}) {
    Buffer<unsigned> words(Wide::count * host.size() + 1);
    strata::transform(context, in.data(), in.size(), reinterpret_cast<Wide*>(words.data() + skip),
                      Spread<Wide>{});
    CHECK(std::memcmp(&words.to_host()[skip], expected.data(), sizeof(Wide) * host.size()) == 0);
  }
}

TEST_CASE("a transform takes iterators, and types with no default constructor") {
  constexpr strata::ForEachPolicy policy{.threads_per_block = 45, .bytes_per_thread = 48};
  strata::Context context;
  const int n = large() + 77;
  Buffer<support::Span> spans(support::unit_spans(n));
  strata::transform(context.with<policy>(), strata::counting(0), n, spans.data(), SpanFrom{});
  std::vector<int> expected(n);
  for (int i = 0; i < n; ++i) expected[i] = 2 * i;
  CHECK(first_difference(strata::transform(spans, Length{}).to_host(), expected) == -1);
}

TEST_CASE("for_each gives a reference the item itself, and meets each item once") {
  strata::Context context;
  for (const int n : {0, 300, large() + 2000, 5 * large(), 33 * large()}) {
    INFO(n, " items");
    std::vector<unsigned char> host = support::random_items<unsigned char>(n);
    Buffer<unsigned char> bytes(host);
    strata::for_each(bytes, AddIndex{bytes.data()});
    for (int i = 0; i < n; ++i) host[i] += i;
    CHECK(first_difference(bytes.to_host(), host) == -1);

    std::vector<unsigned> indices(n);
    std::iota(indices.rbegin(), indices.rend(), 0U);
    const Buffer<unsigned> stored(indices);
    Buffer<unsigned> seen(n);
    const support::Graph graph(context.stream(), [&] {
      strata::for_each(context, stored.data(), n, Mark{seen.data()});
      strata::for_each(context, strata::counting(0U), n, Mark{seen.data()});
    });
    graph.replay();
    CHECK(first_difference(seen.to_host(), std::vector<unsigned>(n, 2)) == -1);
  }
}

TEST_CASE("they refuse a negative count, a null pointer and a shifted output") {
  strata::Context context;
  Buffer<unsigned> items(10);
  support::check_throws([&] { strata::for_each(context, items.data(), -1, Mark{}); },
                        {"for_each", "negative"});
  support::check_throws(
      [&] { strata::for_each(context, static_cast<unsigned*>(nullptr), 1, Mark{}); }, {"null"});
  support::check_throws(
      [&] { strata::transform(context, items.data(), 5, items.data() + 1, Counted<unsigned>{}); },
      {"transform", "out overlaps in"});
}
