#include <cuda_fp16.h>

#include <functional>

#include <strata/strata.cuh>

#include "errors.hpp"
#include "support.cuh"

using strata::Buffer;
using strata::ScanPolicy;
using support::first_difference;
using support::Span;

namespace {

// Joins spans. The initial value is a mark, which may only come first.
struct JoinAfterMark {
  __host__ __device__ Span operator()(const Span& left, const Span& right) const {
    return left.end == -7 ? Span{right.begin + 1'000'000, right.end} : support::Join{}(left, right);
  }
};

// Reads its item, or notes that the index is outside the array.
template <class T>
struct Fenced {
  using value_type = T;
  T* items;
  std::int64_t size;
  int* trespasses;
  std::int64_t offset = 0;

  __host__ __device__ Fenced operator+(std::int64_t i) const {
    return {items, size, trespasses, offset + i};
  }
  __device__ T& operator*() const { return (*this)[0]; }
  __device__ T& operator[](std::int64_t i) const {
    const bool inside = 0 <= offset + i && offset + i < size;
    if (!inside) atomicAdd(trespasses, 1);
    return items[inside ? offset + i : 0];
  }
};

// Segments of the lengths that `next` gives, from item `first` until there are `segments`.
std::vector<int> offsets_of(int first, int segments, const std::function<int(int)>& next) {
  std::vector<int> offsets{first};
  for (int s = 0; s < segments; ++s) offsets.push_back(offsets.back() + next(s));
  return offsets;
}

// Each goes a different way: whole by warps or blocks, shared among stretches, or along the merge
// path.
std::vector<std::vector<int>> layouts() {
  std::mt19937 random(1);
  const auto up_to = [&](int most) { return static_cast<int>(random() % (most + 1)); };
  return {
      {0, 0},
      {0, 1},
      offsets_of(0, 70, [](int s) { return s; }),
      offsets_of(3, 12, [&](int) { return up_to(4000); }),
      offsets_of(0, 300, [&](int s) { return s == 77 ? 3000 : up_to(20); }),
      offsets_of(0, 40, [](int) { return 1024; }),
      offsets_of(5, 3, [](int s) { return s == 1 ? 100'000 : 1; }),
      offsets_of(40'000, 200, [&](int s) { return s == 100 ? 30'000 : up_to(1); }),
      offsets_of(0, 17'000, [](int) { return 0; }),
      offsets_of(0, 17'000, [](int) { return 1; }),
      offsets_of(1, 17'000, [&](int s) { return s % 4000 == 9 ? 5000 : up_to(3); }),
      offsets_of(1, 9, [](int s) { return (256 << s / 3) + s % 3 - 1; }),
      offsets_of(0, 1100, [&](int s) { return s == 777    ? 3000
                                              : s == 1099 ? 50'000
                                                          : s % 71; }),
      // More blocks than the GPU holds, so those of the stretches come first.
      offsets_of(0, 64 * strata::current_gpu().sm_count,
                 [](int s) { return s == 99 ? 70'000 : s % 3; }),
  };
}

template <class Offset = int>
void check_segments(auto&& context, const std::vector<int>& offsets, int unused_after = 0) {
  const int n = offsets.back() + unused_after;
  const size_t segments = offsets.size() - 1;
  INFO("n ", n, ", ", segments, " segments");
  const Buffer<Offset> on_device(std::vector<Offset>(offsets.begin(), offsets.end()));

  // One reduce that shows any mistake of order, and one that may reorder and is oddly aligned.
  const Span mark{-7, -7};
  const std::vector<unsigned> numbers = support::random_items<unsigned>(n + 1);
  std::vector<Span> joined(segments + 1, Span{0, 0});
  std::vector<unsigned> sums(segments + 1);
  for (size_t s = 0; s < segments; ++s) {
    joined[s] = offsets[s] < offsets[s + 1] ? Span{offsets[s] + 1'000'000, offsets[s + 1]} : mark;
    sums[s] =
        std::accumulate(numbers.begin() + 1 + offsets[s], numbers.begin() + 1 + offsets[s + 1], 9U);
  }

  const Buffer<Span> spans(support::unit_spans(n));
  const Buffer<unsigned> in(numbers);
  Buffer<Span> out_joined(segments + 1);
  Buffer<unsigned> out_sums(segments + 1);
  strata::segmented_reduce(context, spans.data(), n, on_device.data(), segments, out_joined.data(),
                           JoinAfterMark{}, mark);
  strata::segmented_reduce(context, in.data() + 1, n, on_device.data(), segments, out_sums.data(),
                           strata::Plus{}, 9);
  CHECK(first_difference(out_joined.to_host(), joined) == -1);
  CHECK(first_difference(out_sums.to_host(), sums) == -1);
}

}  // namespace

TEST_CASE("empty, tiny, huge and skewed segments are reduced in order") {
  strata::Context context;
  for (const std::vector<int>& offsets : layouts()) {
    check_segments(context, offsets);
    check_segments<std::uint64_t>(context, offsets, 9000);
  }
}

TEST_CASE_TEMPLATE("items that are not whole vectors keep their order, wherever a segment starts",
                   T, support::Bytes<3>, support::Bytes<4, 4>, support::Bytes<20, 4>) {
  strata::Context context;
  for (const int layout : {3, 6, 12}) {
    const std::vector<int> offsets = layouts()[layout];
    const std::vector<T> items = support::random_items<T>(offsets.back());
    const support::ComposeBytes op;
    std::vector<T> expected(offsets.size() - 1);
    for (size_t s = 0; s < expected.size(); ++s)
      expected[s] =
          std::accumulate(items.begin() + offsets[s], items.begin() + offsets[s + 1], T{}, op);

    const Buffer<T> in(items);
    const Buffer<int> on_device(offsets);
    Buffer<T> out(expected.size());
    strata::segmented_reduce(context, in.data(), in.size(), on_device.data(), out.size(),
                             out.data(), op, T{});
    CHECK(first_difference(out.to_host(), expected) == -1);
  }
}

TEST_CASE("items as large as a vector need not be aligned for one") {
  constexpr int n = 3000;
  std::vector<std::int64_t> words(1 + 2 * n);
  for (int i = 0; i <= 2 * n; ++i) words[i] = i / 2;  // After the first: 0 1, 1 2, 2 3 and so on.
  const Buffer<std::int64_t> in(words);
  const auto* const spans = reinterpret_cast<const Span*>(in.data() + 1);
  const Buffer<int> offsets(std::vector{0, 7, n});
  Buffer<Span> out(2);
  strata::Context context;
  strata::segmented_reduce(context, spans, n, offsets.data(), 2, out.data(), JoinAfterMark{},
                           Span{-7, -7});
  CHECK(out.to_host() == std::vector<Span>{{1'000'000, 7}, {1'000'007, n}});
}

TEST_CASE("segments that span many blocks are right under every schedule") {
  strata::Context context;
  support::under_every_schedule([&] {
    for (const int layout : {6, 10})
      check_segments(context.with<ScanPolicy{32, 5, 16}>(), layouts()[layout]);
  });
}

TEST_CASE("huge segments may begin and end anywhere in a stretch, and be only just huge") {
  namespace dispatch = strata::dispatch;
  constexpr int n = 400'000;
  constexpr dispatch::ScanTypes types =
      dispatch::scan_types<dispatch::Pass::segments, unsigned, true>;
  strata::Context context;
  const dispatch::SegmentsPlan plan =
      dispatch::plan_segments(context.gpu(), {}, {"", types, n, {}, {}, 3});
  const auto edge = static_cast<int>(n / 2 / plan.stretch_items * plan.stretch_items);
  REQUIRE(plan.max_block_items < edge - 3);
  for (const int middle : support::around({edge}, 0, n))
    check_segments(context, {middle % 3, middle, middle, n});
  const auto longest = static_cast<int>(plan.max_block_items);
  check_segments(context, {0, longest, std::min(2 * longest + 1, n), n});
}

TEST_CASE(
    "offsets that decrease or pass n touch nothing outside the arrays, and spoil no later call") {
  constexpr int n = 100'000;
  Buffer<int> items(n);
  Buffer<int> trespasses(1);
  strata::Context context;
  std::mt19937_64 random(1);
  const std::function<std::int64_t(int, int)> wild[] = {
      [&](int, int) { return static_cast<std::int64_t>(random()); },
      [&](int s, int all) {
        return s * std::int64_t{n} / all + static_cast<int>(random() % 600) - 300;
      },
      [&](int s, int all) { return n - s * std::int64_t{n} / all; },
      [&](int s, int all) { return s == all / 2 ? std::int64_t{1} << 32 : s; },
      [&](int s, int all) { return s == all ? n : s % 2 * n / 2; },
      [&](int s, int all) { return s == 0               ? 0
                                   : s == all || s == 1 ? n
                                                        : n / 2; },
  };
  for (const int segments : {1, 3, 9, 600, 17'000}) {
    for (const auto& offset_of : wild) {
      std::vector<std::int64_t> host(segments + 1);
      for (int s = 0; s <= segments; ++s) host[s] = offset_of(s, segments);
      Buffer<std::int64_t> offsets(host);
      Buffer<int> out(segments);
      strata::segmented_reduce(
          context, Fenced<int>{items.data(), n, trespasses.data()}, n,
          Fenced<std::int64_t>{offsets.data(), segments + 1, trespasses.data()}, segments,
          Fenced<int>{out.data(), segments, trespasses.data()});
      CHECK(trespasses.to_host()[0] == 0);
      if (segments == 3) check_segments(context, {0, n});
    }
  }
  check_segments(context, layouts()[10]);
}

TEST_CASE("an offset outside the items counts as the nearer end") {
  const Buffer<int> items{1, 2, 3, 4};
  CHECK(strata::segmented_reduce(items, Buffer<int>{-5, 1, 9, 12}).to_host() ==
        std::vector<std::int64_t>{1, 9, 0});
  CHECK(strata::segmented_reduce(items, Buffer<int>()).size() == 0);
}

TEST_CASE("offsets may be computed, and the accumulator is that of a reduce") {
  constexpr int rows = 20;
  constexpr int columns = 3000;
  const auto row_starts = strata::transformed(
      strata::counting(0), [] __host__ __device__(int row) { return row * columns; });
  const Buffer<__half> ones(std::vector<__half>(rows * columns, __half(1.0F)));
  Buffer<__half> sums(rows);
  strata::Context context;
  strata::segmented_reduce(context, ones.data(), ones.size(), row_starts, rows, sums.data());
  for (const __half sum : sums.to_host()) CHECK(static_cast<float>(sum) == columns);
}

TEST_CASE("float sums of segments give the same bits under any schedule") {
  for (const std::vector<int>& offsets : {layouts()[6], layouts()[10]}) {
    const Buffer<float> in(support::random_items<float>(offsets.back()));
    const Buffer<int> on_device(offsets);
    std::set<std::vector<float>> results;
    support::under_every_schedule(
        [&] { results.insert(strata::segmented_reduce(in, on_device).to_host()); });
    CHECK(results.size() == 1);
  }
}

TEST_CASE("a segmented reduce refuses bad arguments, and the context still works") {
  strata::Context context;
  Buffer<int> memory{0, 2, 3, 10, 20, 30, 0, 0};
  int* const offsets = memory.data();
  int* const in = offsets + 3;
  int* const out = in + 3;
  int* const null = nullptr;
  using support::check_throws;
  check_throws([&] { strata::segmented_reduce(context, in, 3, offsets, -1, out); },
               {"segmented_reduce", "negative"});
  check_throws([&] { strata::segmented_reduce(context, in, 3, null, 2, out); },
               {"offsets is a null"});
  check_throws([&] { strata::segmented_reduce(context, in, 3, offsets, 2, in); },
               {"out overlaps in"});
  check_throws([&] { strata::segmented_reduce(context, in, 3, offsets, 1, offsets + 1); },
               {"out overlaps offsets"});

  strata::segmented_reduce(context, in, 3, null, 0, null);
  strata::segmented_reduce(context, in, 3, offsets, 2, out);
  CHECK(memory.to_host() == std::vector{0, 2, 3, 10, 20, 30, 30, 30});
}
