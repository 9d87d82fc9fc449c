#include "engine/pipeline.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <deque>
#include <exception>
#include <new>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/clock.h"
#include "engine/lending_pool.h"

namespace bitmaze {
namespace {

// A batch on its way through the stages.
struct Flight {
  Batch batch;
  std::exception_ptr error;
  Worker* paused = nullptr;
  int64_t held_bytes = 0;
  bool dropped = false;
};

class Stages {
 public:
  Stages(Source& source, Job& job, Sink& sink, const std::atomic<bool>* stop, int threads)
      : source_(source),
        job_(job),
        sink_(sink),
        stop_(stop),
        threads_(threads),
        prepares_(job.NeedsPrepare()) {}

  // Null ends this round of the pipeline.
  Flight* Claim() {
    constexpr int64_t kHeldBytesAThread = int64_t{7} << 20;
    drained_ = held_bytes_ > threads_ * kHeldBytesAThread;
    if (drained_ || Halted()) return nullptr;
    const int64_t started = NowNs();
    Flight* const flight = flights_.Take([] { return std::make_unique<Flight>(); });
    bool claimed = true;
    Guard(*flight, [&] { claimed = source_.Claim(flight->batch); });
    if (!claimed) {
      Recycle(*flight);
      return nullptr;
    }
    CountHeldBytes(*flight);
    Statistics& statistics = flight->batch.statistics;
    statistics.serial_ns += NowNs() - started - statistics.read_ns;
    return flight;
  }

  void Load(Flight& flight) {
    Guard(flight, [&] { source_.Load(flight.batch); });
    CountHeldBytes(flight);
  }

  void Settle(Flight& flight) {
    const int64_t started = NowNs();
    flight.dropped = settling_failed_;
    Guard(flight, [&] {
      flight.dropped = !source_.Settle(flight.batch);
      if (flight.dropped || !prepares_) return;
      source_.Number(flight.batch);
      job_.Prepare(flight.batch);
    });
    if (flight.error) settling_failed_ = true;
    flight.batch.statistics.serial_ns += NowNs() - started;
  }

  void Process(Flight& flight) {
    Guard(flight, [&] {
      if (!prepares_) source_.Number(flight.batch);
      Worker* const worker = workers_.Take([&] { return job_.NewWorker(); });
      const int64_t started = NowNs();
      const bool is_done = worker->Process(flight.batch);
      source_.Processed(flight.batch, NowNs() - started);
      if (is_done) {
        workers_.Give(worker);
      } else {
        flight.paused = worker;
      }
    });
    CountHeldBytes(flight);
  }

  void Commit(Flight& flight) {
    Guard(flight, [&] { CommitPieces(flight); });
    if (flight.error && !error_) {
      error_ = flight.error;
      failed_ = true;
    }
    Recycle(flight);
  }

  bool NeedsAnotherRound() const { return !Halted() && (drained_ || !source_.Finished()); }

  const Statistics& Totals() const {
    if (error_) std::rethrow_exception(error_);
    return totals_;
  }

 private:
  bool Halted() const { return failed_ || (stop_ != nullptr && *stop_); }

  // An exception travels with its batch, so that the batches before it are still committed.
  template <class Work>
  void Guard(Flight& flight, const Work& work) {
    if (flight.error || flight.dropped) return;
    flight.dropped = Halted();
    if (flight.dropped) return;
    try {
      work();
    } catch (...) {
      flight.error = std::current_exception();
    }
  }

  void CommitPieces(Flight& flight) {
    Batch& batch = flight.batch;
    if (flight.paused != nullptr) {
      do {
        sink_.Commit(batch, false);
        if (Halted()) return;
        batch.rows.Clear();
        batch.side.Clear();
        batch.messages.Clear();
      } while (!flight.paused->Continue(batch));
      workers_.Give(flight.paused);
    }
    const int64_t started = NowNs() - batch.statistics.write_ns;
    sink_.Commit(batch, true);
    totals_.Merge(batch.statistics);
    totals_.serial_ns += NowNs() - started - batch.statistics.write_ns;
  }

  void CountHeldBytes(Flight& flight) {
    const Batch& batch = flight.batch;
    const auto bytes =
        static_cast<int64_t>(batch.arena.used_bytes() + batch.rows.size() + batch.side.size());
    held_bytes_ += bytes - std::exchange(flight.held_bytes, bytes);
  }

  void Recycle(Flight& flight) {
    held_bytes_ -= std::exchange(flight.held_bytes, 0);
    flight.batch.Clear();
    flight.error = nullptr;
    flight.paused = nullptr;
    flight.dropped = false;
    flights_.Give(&flight);
  }

  Source& source_;
  Job& job_;
  Sink& sink_;
  const std::atomic<bool>* stop_;
  const int threads_;
  const bool prepares_;
  LendingPool<Flight> flights_;
  LendingPool<Worker> workers_;
  std::atomic<int64_t> held_bytes_ = 0;
  std::atomic<bool> failed_ = false;
  bool drained_ = false;  // The round ended only to give memory back.
  bool settling_failed_ = false;
  std::exception_ptr error_;
  Statistics totals_;
};

// Threads that work in an arena for as long as this object lives. oneTBB's own workers start one
// another, and abort the process if the system refuses one of them.
class Helpers {
 public:
  Helpers(tbb::task_arena& arena, int wanted) {
    try {
      while (std::ssize(helpers_) < wanted) helpers_.emplace_back(arena);
    } catch (const std::system_error&) {
      // The limit may be on memory, of which the work needs its share.
      for (const size_t kept = helpers_.size() / 4; helpers_.size() > kept;) helpers_.pop_back();
    }
  }

  int size() const { return static_cast<int>(helpers_.size()); }

 private:
  // A thread that waits for a group runs the arena's tasks meanwhile.
  struct Helper {
    explicit Helper(tbb::task_arena& arena)
        : thread([this, &arena] {
            try {
              arena.execute([this] { group.wait(); });
            } catch (const std::bad_alloc&) {
              // The other threads do the work.
            }
          }) {}
    ~Helper() {
      unfinished = {};
      thread.join();
    }

    tbb::task_group group;
    tbb::task_handle unfinished = group.defer([] {});
    std::thread thread;
  };

  std::deque<Helper> helpers_;
};

void RunRoundAlone(Stages& stages) {
  while (Flight* const flight = stages.Claim()) {
    stages.Load(*flight);
    stages.Settle(*flight);
    stages.Process(*flight);
    stages.Commit(*flight);
  }
}

void RunRoundInParallel(Stages& stages, int threads) {
  constexpr auto kInOrder = tbb::filter_mode::serial_in_order;
  constexpr auto kParallel = tbb::filter_mode::parallel;
  const auto stage = [&](tbb::filter_mode mode, void (Stages::*step)(Flight&)) {
    return tbb::make_filter<Flight*, Flight*>(mode, [&stages, step](Flight* flight) {
      (stages.*step)(*flight);
      return flight;
    });
  };
  const auto claim = [&](tbb::flow_control& control) {
    Flight* const flight = stages.Claim();
    if (flight == nullptr) control.stop();
    return flight;
  };
  const auto commit = [&](Flight* flight) { stages.Commit(*flight); };
  // Spare tokens let the other threads go on past a slow batch.
  tbb::parallel_pipeline(4 * static_cast<size_t>(threads),
                         tbb::make_filter<void, Flight*>(kInOrder, claim) &
                             stage(kParallel, &Stages::Load) & stage(kInOrder, &Stages::Settle) &
                             stage(kParallel, &Stages::Process) &
                             tbb::make_filter<Flight*, void>(kInOrder, commit));
}

}  // namespace

int UsableCores() { return tbb::info::default_concurrency(); }

Statistics RunPipeline(Source& source, Job& job, Sink& sink, const PipelineOptions& options) {
  const int threads = options.threads > 0 ? options.threads : UsableCores();
  Stages stages(source, job, sink, options.stop, threads);
  if (threads == 1) {
    do RunRoundAlone(stages);
    while (stages.NeedsAnotherRound());
  } else {
    tbb::task_arena arena(threads, /*reserved_for_masters=*/threads);
    arena.initialize();
    const Helpers helpers(arena, threads - 1);
    arena.execute([&] {
      do RunRoundInParallel(stages, 1 + helpers.size());
      while (stages.NeedsAnotherRound());
    });
  }
  return stages.Totals();
}

}  // namespace bitmaze
