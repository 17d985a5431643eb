#include <sstream>

#include <strata/strata.cuh>

#include "errors.hpp"
#include "graph.hpp"
#include "sorting.cuh"

using strata::Buffer;
using strata::SearchForm;
using support::first_difference;

namespace {

// A top of 256 words, so that a few thousand keys have several levels.
template <SearchForm form>
constexpr strata::SearchPolicy in_form{
    .threads_per_block = 96, .needles_per_thread = 2, .top_kib = 1, .form = form};

void for_every_form(strata::Context& context, auto test) {
  test(context.with<in_form<SearchForm::by_thread>>(), "by thread");
  test(context.with<in_form<SearchForm::by_warp>>(), "by warp");
  test(context.with<in_form<SearchForm::nearby>>(), "nearby");
  test(context.with<in_form<SearchForm::indexed>>(), "indexed");
}

// Enough for the plan to take an index, and to survey the needles first.
int many() {
  return 4 * strata::current_gpu().sm_count * strata::current_gpu().threads_per_sm + 77;
}

template <class Key, class Needle, class Less = std::less<>>
std::vector<int> lower_bounds(const std::vector<Key>& keys, const std::vector<Needle>& needles,
                              Less less = {}) {
  std::vector<int> places(needles.size());
  std::ranges::transform(needles, places.begin(), [&](const Needle& needle) {
    return std::lower_bound(keys.begin(), keys.end(), needle, less) - keys.begin();
  });
  return places;
}

// Sorted, with each about twice.
std::vector<int> haystack(int n, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<int> keys(n);
  for (int& key : keys) key = static_cast<int>(random() % (n / 2 + 1)) * 2;
  std::ranges::sort(keys);
  return keys;
}

// From before the first key to after the last.
std::vector<int> needles_for(int n, int m, unsigned seed = 2) {
  std::mt19937 random(seed);
  std::vector<int> needles(m);
  for (int& needle : needles) needle = static_cast<int>(random() % (n + 6)) - 2;
  for (int i = 0; i < std::min(m, 20); ++i) needles[i] = n + 2 - i;
  return needles;
}

void check_bounds(auto&& context, const std::vector<int>& keys, const std::vector<int>& needles,
                  int skip = 0) {
  std::vector<int> padded(skip, 1 << 30);
  padded.insert(padded.end(), keys.begin(), keys.end());
  const Buffer<int> sorted(padded);
  const Buffer<int> wanted(needles);
  Buffer<int> out(needles.size());
  strata::lower_bound(context, sorted.data() + skip, keys.size(), wanted.data(), wanted.size(),
                      out.data());
  CHECK(first_difference(out.to_host(), lower_bounds(keys, needles)) == -1);
  strata::upper_bound(context, sorted.data() + skip, keys.size(), wanted.data(), wanted.size(),
                      out.data());
  CHECK(first_difference(out.to_host(), lower_bounds(keys, needles, std::less_equal<>())) == -1);
}

// It takes a key and a needle, in that order only.
struct EndsBefore {
  __host__ __device__ bool operator()(const support::Span& span, double point) const {
    return static_cast<double>(span.end) < point;
  }
};

struct ByFirstPart {
  template <class T>
  __host__ __device__ bool operator()(const T& a, const T& b) const {
    return a.parts[0] < b.parts[0];
  }
};

std::string explained(size_t n, size_t m) {
  std::ostringstream text;
  text << strata::explain(strata::gpus::h100, [&](strata::Context& context) {
    int* const none = nullptr;
    strata::lower_bound(context, none, n, none, m, none);
  });
  return text.str();
}

}  // namespace

TEST_CASE("every form finds what the standard library does, round every boundary") {
  strata::Context context;
  for (const int n : support::around({0, 32, 256, 2048, 2056, 16'384, 20'000}, 0, 20'000)) {
    for_every_form(context, [&](auto where, std::string form) {
      INFO(n, " keys, ", form);
      check_bounds(where, haystack(n, n), needles_for(n, 127 + n % 3), n % 5 == 0 ? 1 : 0);
    });
  }
  check_bounds(context, haystack(10), {});
}

TEST_CASE("many needles are right whether they are random, sorted, reversed or clustered") {
  strata::Context context;
  constexpr int n = 50'000;
  const std::vector<int> keys = haystack(n);
  std::vector<int> needles = needles_for(n, many());
  check_bounds(context, keys, needles);
  check_bounds(context, haystack(1000), needles_for(1000, many()));

  std::ranges::sort(needles);
  for (size_t i = 0; i < needles.size(); i += 501) needles[i] = static_cast<int>(i * 7919 % n);
  check_bounds(context, keys, needles);
  std::ranges::reverse(needles);
  check_bounds(context, keys, needles);
  for (size_t i = 0; i < needles.size(); ++i)
    needles[i] = static_cast<int>((i / 300 * 7919 + i * 31 % 200) % n);
  check_bounds(context, keys, needles);
}

TEST_CASE("a window may be one piece, several, or too wide to read") {
  strata::Context context;
  constexpr int m = 2500;
  for (const int n : {3000, 40'000, 300'000}) {
    INFO(n, " keys");
    std::vector<int> needles = needles_for(n, m);
    std::ranges::sort(needles);
    check_bounds(context.with<in_form<SearchForm::nearby>>(), haystack(n), needles,
                 n % 7 == 2 ? 1 : 0);
  }
}

TEST_CASE("needles just past one wave of windows are shared among two") {
  strata::Context context;
  const int wave = strata::current_gpu().sm_count * strata::current_gpu().threads_per_sm * 8;
  std::vector<int> needles = needles_for(9000, wave + 1);
  std::ranges::sort(needles);
  check_bounds(context.with<in_form<SearchForm::nearby>>(), haystack(9000), needles);
}

TEST_CASE("the plain form is right in each of its shapes") {
  strata::Context context;
  const int resident = strata::current_gpu().sm_count * strata::current_gpu().threads_per_sm;
  for (const auto& [n, m] : {std::pair{5, resident + 3}, std::pair{21 * resident, resident / 2 + 1},
                             std::pair{83 * resident, 2 * resident + 1}})
    check_bounds(context, haystack(n), needles_for(n, m));
}

TEST_CASE("a graph chooses anew, and builds an index only for needles that are not clustered") {
  constexpr int n = 50'000;
  const std::vector<int> keys = haystack(n);
  const Buffer<int> sorted(keys);
  Buffer<int> wanted(many());
  Buffer<int> out(many());
  const auto search = [&](strata::Context& where) {
    strata::lower_bound(where, sorted.data(), n, wanted.data(), wanted.size(), out.data());
  };
  Buffer<char> scratch(strata::explain(search).scratch_bytes);
  const strata::Context owner;
  strata::Context context(owner.stream(), scratch.data(), scratch.size());
  const support::Graph graph(context.stream(), [&] { search(context); });

  for (const bool is_sorted : {true, false}) {
    std::vector<int> needles = needles_for(n, many());
    if (is_sorted) std::ranges::sort(needles);
    harness::check(cudaMemcpy(wanted.data(), needles.data(), needles.size() * sizeof(int),
                              cudaMemcpyHostToDevice));
    graph.replay();
    CHECK(first_difference(out.to_host(), lower_bounds(keys, needles)) == -1);
    const auto written =
        std::ranges::count_if(scratch.to_host(), [](char byte) { return byte != 0; });
    CHECK((written > 1000) == !is_sorted);
  }
}

TEST_CASE("needles may have another type than the keys") {
  strata::Context context;
  const std::vector<support::Span> spans = support::unit_spans(3000);
  std::vector<double> points = support::random_items<double>(200);
  for (double& point : points) point = 1500 + 1600 * point;
  const Buffer<support::Span> keys(spans);
  const Buffer<double> needles(points);
  Buffer<int> out(points.size());
  strata::lower_bound(context.with<in_form<SearchForm::indexed>>(), keys.data(), keys.size(),
                      needles.data(), needles.size(), out.data(), EndsBefore{});
  CHECK(first_difference(out.to_host(), lower_bounds(spans, points, EndsBefore{})) == -1);
}

TEST_CASE("keys may be large, and by default NaNs come last") {
  using Large = support::Bytes<200, 4>;
  std::vector<Large> keys = support::random_items<Large>(500);
  std::ranges::sort(keys, ByFirstPart{});
  const std::vector<Large> needles = support::random_items<Large>(300, 2);
  CHECK(std::ranges::equal(
      strata::lower_bound(Buffer<Large>(keys), Buffer<Large>(needles), ByFirstPart{}).to_host(),
      lower_bounds(keys, needles, ByFirstPart{}),
      [](size_t a, int b) { return a == static_cast<size_t>(b); }));

  const Buffer<float> floats{-INFINITY, -0.F, 0.F, 2.F, NAN, NAN};
  const Buffer<float> wanted{NAN, 0.F, INFINITY};
  CHECK(strata::lower_bound(floats, wanted).to_host() == std::vector<size_t>{4, 1, 4});
  CHECK(strata::upper_bound(floats, wanted).to_host() == std::vector<size_t>{6, 3, 4});
}

TEST_CASE("in keys that are not sorted, every place is still from 0 to n") {
  strata::Context context;
  for (const int n : {1, 255, 2049, 17'000}) {
    const Buffer<int> keys(support::random_items<int>(n));
    const Buffer<int> needles(support::random_items<int>(500, 2));
    for_every_form(context, [&](auto where, std::string form) {
      INFO(n, " keys, ", form);
      Buffer<int> out(std::vector<int>(needles.size(), -1));
      strata::lower_bound(where, keys.data(), n, needles.data(), needles.size(), out.data());
      CHECK(
          std::ranges::all_of(out.to_host(), [=](int place) { return 0 <= place && place <= n; }));
    });
  }
}

TEST_CASE("the plan says which form it takes, and an index is under a fifth of the keys") {
  CHECK(explained(1 << 28, 256).find("a warp a needle") != std::string::npos);
  CHECK(explained(1 << 28, 1 << 16).find("a thread a needle") != std::string::npos);
  CHECK(explained(1 << 20, 1 << 19).find("through a sampled index") != std::string::npos);
  CHECK(explained(1 << 28, 1 << 20).find("would take longer than it saves") != std::string::npos);
  CHECK(explained(1 << 28, 1 << 24).find("through a sampled index") != std::string::npos);
  const strata::Plan plan = strata::explain(strata::gpus::h100, [](strata::Context& context) {
    int* const none = nullptr;
    strata::lower_bound(context, none, 1 << 20, none, 1 << 24, none);
  });
  CHECK(plan.scratch_bytes < 4 * (1 << 20) / 5);
}

TEST_CASE("a search refuses an output that is too narrow, or that overlaps its needles") {
  strata::Context context;
  Buffer<int> items(256);
  Buffer<unsigned char> narrow(1);
  support::check_throws(
      [&] { strata::lower_bound(context, items.data(), 256, items.data(), 1, narrow.data()); },
      {"lower_bound", "cannot hold 256"});
  support::check_throws(
      [&] {
        strata::lower_bound(context, items.data(), 9, items.data() + 9, 2, items.data() + 10);
      },
      {"out overlaps needles"});
}
