// A case is a function of a size. The grader runs it on each size that a check lists, smallest
// first, until it fails.
#pragma once

#include <cstdint>
#include <string>

namespace course {

// Begins a case: COURSE_CASE(sums, int count) { ... }. The size may also be a std::int64_t.
#define COURSE_CASE(name, size)                       \
  static void name(size);                             \
  static const course::Case name##_case(#name, name); \
  static void name(size)

struct Case {
  Case(const char* name, void (*run)(int));
  Case(const char* name, void (*run)(std::int64_t));
};

// A lambda that is lent to a function. <functional> would double the time that a check takes to
// compile.
class Action {
 public:
  template <class F>
  Action(const F& f) : f_(&f), call_([](const void* g) { (*static_cast<const F*>(g))(); }) {}
  void operator()() const { call_(f_); }

 private:
  const void* f_;
  void (*call_)(const void*);
};

// From `least` to `most`. The draws depend only on the seed and the size.
std::int64_t random_number(std::int64_t least, std::int64_t most);

// Says what is about to be tried, in place of what was before. A failure or a crash shows it.
void set_trial(const std::string& text);

// Ends the check. One that is `serial` costs all the marks of its part.
enum class Verdict { failed, serial };
[[noreturn]] void end_check(Verdict verdict, const std::string& why);

// Calls `launches` and waits for them. If the grader asks for a time, it calls them several times.
void run(Action launches);

// Calls `test` under each of the simulator's orders of blocks, or on a GPU as many times.
void under_every_schedule(Action test);

// Calls `test` under an order in which a block seldom has to wait for an earlier one. A wait costs
// a switch of the host's threads, and some machines are so slow at those that a large grid would
// time out on them alone.
void with_few_waits(Action test);

// From now on, the simulator reports a missing acquire too.
void check_strictly();

}  // namespace course
