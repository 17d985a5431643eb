// One resident block: a fiber for each CUDA thread, and the turns that they take.
#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <span>
#include <vector>

#include "checks/shared_memory.hpp"
#include "execution/launch.hpp"
#include "execution/thread.hpp"
#include "execution/watch.hpp"

namespace strata::simulator {

class Recorder;

struct Warp {
  unsigned lanes = 0;    // Those that exist,
  unsigned alive = 0;    // that have not returned,
  unsigned waiting = 0;  // and that are in a collective.
};

// It is made, run and destroyed on one Seat, since its shared memory is there.
class Block {
 public:
  Block(Launch& launch, std::uint64_t number, std::uint64_t seed);
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  // Resumes up to `turns` threads, each drawn at random from those that are ready.
  void run(int turns);

  bool has_ended() const { return ended.size() == threads.size(); }
  // Whether its threads only wait or sleep, and would read nothing new if they woke.
  bool is_asleep() const { return ready_.empty() && !watch.has_news(); }

  std::span<Thread> threads_of(int warp);
  void wake(Thread& thread);

  // The thread that is running calls these about itself.
  int barrier(Thread& thread, bool vote);
  void yield(Thread& thread);
  void sleep(Thread& thread);
  void pause(Thread& thread, Thread::State why);  // Until no other thread is ready.
  void suspend();

  Launch& launch;
  const std::uint64_t number;
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  std::vector<int> ended;  // In that order.
  BlockClock clock;
  SharedMemory shared;
  Watch watch;
  std::unique_ptr<Recorder> recorder;  // Only in a launch that is profiled.

 private:
  void retire(Thread& thread);
  void open_barrier_if_full();
  void wake_paused();

  uint3 index_;
  std::minstd_rand random_;
  std::vector<Thread*> ready_;
  std::vector<Thread*> at_barrier_;
  std::vector<Thread*> paused_;
  std::vector<Thread*> sleeping_;
  int votes_ = 0;
  unsigned yields_ = 0;
  bool makes_way_ = false;
  boost::context::fiber scheduler_;  // Where the running thread goes back to.
};

}  // namespace strata::simulator
