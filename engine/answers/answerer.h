#pragma once

#include <memory>
#include <new>
#include <string>
#include <string_view>

#include "engine/answers/level_sweep.h"
#include "engine/answers/maze_hash.h"
#include "engine/answers/solver.h"
#include "engine/errors.h"
#include "engine/rules/guide.h"
#include "engine/rules/queue_search.h"
#include "engine/rules/survey.h"

namespace bitmaze {

// Everything about one record that the kernels do not give: tours through several marks, counts of
// simple paths, hashes and the second opinion of --verify.
class Answerer {
 public:
  // What has been done for a record before it comes here.
  enum class Progress : uint8_t {
    kNothing,     // It has a start and is not blocked.
    kUnverified,  // The kernels have given what they can.
    kRoute,       // With its path, or there is none to look for.
  };

  explicit Answerer(const SolveOptions& options);

  // Completes the result. A limit, or running out of memory, keeps what has been computed.
  void Complete(const Record& record, Progress progress, Result& result, Arena& arena);

 private:
  void FindRoute(const Record& record, Result& result, Arena& arena);
  void Verify(const Record& record, Result& result, Arena& arena);
  void VerifyCost(Record record, Result& result, Arena& arena);
  void Describe(const Record& record, Details& details, Arena& arena);
  std::string LegLengths(const Record& record, Arena& arena);
  void CountShortest(const Record& record, Result& result, Arena& arena);
  void CountSimple(const Record& record, Result& result, Arena& arena) const;

  SolveOptions options_;
  bool by_queue_;
  bool has_details_;
  bool guide_is_ready_ = false;  // It has solved the record at hand.
  Guide guide_;
  QueueSearch queue_;
  std::unique_ptr<Solver> octile_queue_;
  std::unique_ptr<Solver> leg_solver_;
  Route route_;
  ShortestPathCounter counter_;
  std::string digits_;
  Survey survey_;
  MazeHasher hasher_;
};

// Runs `work`; a limit or a lack of memory becomes the result's status, unless it has a fault.
template <class Work>
void WithinLimits(Result& result, Arena& arena, const Work& work) {
  std::string_view cause;
  try {
    work();
    return;
  } catch (const LimitReached& limit) {
    cause = arena.Copy(std::string_view(limit.what()));
  } catch (const std::bad_alloc&) {
    cause = "out of memory";
  }
  if (!result.error.empty()) return;
  result.status = Status::kLimit;
  result.error = cause;
}

}  // namespace bitmaze
