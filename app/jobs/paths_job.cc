#include "app/jobs/paths_job.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/jobs/row_prefix.h"
#include "engine/answers/answerer.h"
#include "engine/answers/path_lister.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

enum PathsTally : uint8_t { kPathsListed, kWithoutPath };

class PathsWorker : public Worker {
 public:
  PathsWorker(const Settings& settings, const PathsOptions& options)
      : options_(options),
        unit_(settings.unit),
        lister_(settings.order, settings.limits),
        prefix_(settings, options.raw_text) {
    if (options.sample > 0) most_ = options.sample;
    if (options.limit > 0) most_ = std::min(most_, *options.limit);
    if (options.sample == 0 && !options.limit) most_ = PathsOptions::kDefaultCut;
  }

  bool Process(Batch& batch) override {
    prefix_.ForgetOrigin();
    next_ = 0;
    begun_ = false;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    for (; next_ < batch.records.size(); ++next_) {
      if (IsFull(batch)) return false;
      const Record& record = batch.records[next_];
      const int64_t began = NowNs();
      if (!std::exchange(begun_, true)) Begin(record, batch);
      bool ended = true;
      if (result_.error.empty()) {
        WithinLimits(result_, batch.arena, [&] { ended = List(record, batch); });
      }
      const int64_t spent = NowNs() - began;
      result_.time_ns += spent;
      batch.statistics.solve_ns += spent;
      if (!ended) return false;
      End(record, batch);
    }
    return true;
  }

 private:
  static bool IsFull(const Batch& batch) {
    return batch.rows.size() + batch.messages.size() > kPauseBytes;
  }

  void Begin(const Record& record, Batch& batch) {
    listed_ = 0;
    if (record.refusal != Refusal::kNone) {
      result_ = {.status = record.refusal == Refusal::kLimit ? Status::kLimit : Status::kInvalid,
                 .error = record.error};
      return;
    }
    result_ = {.error = WhyRulesDoNotFit(record.grid, record.query)};
    if (result_.error.empty()) result_.error = WhyNotListed(record.query, options_.kind);
    if (!result_.error.empty()) return;
    result_.status = Status::kSolved;
    result_.kernel = "planes";
    row_start_.Clear();
    prefix_.Append(record, row_start_);
    WithinLimits(result_, batch.arena, [&] {
      if (options_.sample == 0) return lister_.Begin(record, options_.kind);
      lister_.BeginDraws(record, options_.seed, batch.first_ordinal + next_);
    });
  }

  // False if it paused.
  bool List(const Record& record, Batch& batch) {
    TextBuffer& out = batch.rows;
    for (; listed_ < most_; ++listed_) {
      if (IsFull(batch)) return false;
      if (!lister_.Next()) return true;
      const std::span<const Step> path = lister_.path();
      out.Append(row_start_.view());
      out.AppendNumber(listed_);
      out.Append(',');
      AppendLength(record, {.straight = std::ssize(path)}, unit_, out);
      out.Append(',');
      AppendPath(record, lister_.start(), path, options_.as_cells, out);
      out.Append('\n');
    }
    if (options_.sample == 0 && !options_.limit && lister_.Next()) {
      throw LimitReached(Cat("the list is cut at ", most_,
                             " paths; --limit N lists N for each maze, and --limit 0 all"));
    }
    return true;
  }

  void End(const Record& record, Batch& batch) {
    if (result_.status == Status::kSolved && listed_ == 0) {
      result_.status =
          IsBlocked(record.grid, record.query) ? Status::kBlocked : Status::kUnreachable;
      ++batch.statistics.tallies[kWithoutPath];
    }
    batch.statistics.tallies[kPathsListed] += listed_;
    Account(record, result_, batch);
    begun_ = false;
  }

  PathsOptions options_;
  Unit unit_;
  int64_t most_ = INT64_MAX;  // Rows for one record.
  PathLister lister_;
  RowPrefix prefix_;
  size_t next_ = 0;  // The record at hand, of which the rest is the state.
  bool begun_ = false;
  Result result_;
  TextBuffer row_start_;
  int64_t listed_ = 0;
};

}  // namespace

Options PathsJobOptions(PathsOptions& options) {
  static constexpr std::array<std::string_view, 2> kKinds = {"shortest", "simple"};
  static constexpr std::array<std::string_view, 2> kForms = {"moves", "cells"};
  return {
      {"kind", "shortest|simple", "simple paths enter no cell twice (default: shortest)",
       [&](std::string_view kind) {
         options.kind = static_cast<PathKind>(ParseChoice(kind, kKinds));
       }},
      {"limit", "N",
       Cat("at most N paths for each maze, 0 for all (default: more than ",
           PathsOptions::kDefaultCut, " is an error)"),
       [&](std::string_view limit) { options.limit = ParseNumber(limit, 0); }},
      NumberOption("sample", "draw N shortest paths for each maze, uniformly", options.sample, 1),
      NumberOption("seed", "of the draws (default: 0)", options.seed),
      {"path-as", "moves|cells", "write a path as DDRR or as [[0,0],[1,0]] (default: moves)",
       [&](std::string_view form) { options.as_cells = ParseChoice(form, kForms) == 1; }},
  };
}

PathsJob::PathsJob(Settings settings, const PathsOptions& options)
    : settings_(std::move(settings)), options_(options) {
  if (options.sample > 0 && options.kind == PathKind::kSimple) {
    throw UsageError("--sample draws only shortest paths; add --kind shortest");
  }
  const Rules rules = {.moves = settings_.moves.value_or(Moves::kFour),
                       .keys = settings_.keys,
                       .breaks = settings_.breaks.value_or(0)};
  if (const std::string_view cause = WhyNotListed({.rules = rules}, options.kind); !cause.empty()) {
    throw UsageError(std::string(cause));
  }
}

std::string PathsJob::Header() const {
  return Cat(PrefixHeadings(settings_), "number,length,path\n");
}

std::vector<std::string_view> PathsJob::TallyNames() { return {"paths", "without a path"}; }

std::unique_ptr<Worker> PathsJob::NewWorker() {
  return std::make_unique<PathsWorker>(settings_, options_);
}

}  // namespace bitmaze
