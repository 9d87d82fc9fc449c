#include "app/jobs/paths_job.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/answers/answerer.h"
#include "engine/answers/path_lister.h"
#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/messages.h"

namespace bitmaze {
namespace {

enum PathsTally : uint8_t { kPathsListed, kWithoutPath };

struct PathRow {
  const Record& record;
  int64_t number;
  Unit unit;
  TracedPath path;
};

constexpr Column<PathRow> kPathColumns[] = {
    kSourceColumn<PathRow>,
    kIndexColumn<PathRow>,
    kQueryColumn<PathRow>,
    {"number", ColumnType::kInteger, [](const PathRow& row) { return Value(row.number); }},
    {"length", ColumnType::kLength,
     [](const PathRow& row) {
       return LengthField(row.record, Cost{.straight = std::ssize(row.path.steps)}, row.unit);
     }},
    {"path", ColumnType::kPath, [](const PathRow& row) { return Value(&row.path); }},
};

Columns<PathRow> PathColumnsOf(const JobSpec& spec) {
  return ChooseColumns<PathRow>(kPathColumns, "", spec.has_queries());
}

class PathsWorker : public Worker {
 public:
  PathsWorker(const JobSpec& spec, const PathsOptions& options, std::unique_ptr<RowWriter> writer)
      : options_(options),
        unit_(spec.settings.unit),
        lister_(spec.settings.order, spec.settings.limits),
        rows_(PathColumnsOf(spec), std::move(writer)) {
    if (options.sample > 0) most_ = options.sample;
    if (options.limit > 0) most_ = std::min(most_, *options.limit);
    if (options.sample == 0 && !options.limit) most_ = PathsOptions::kDefaultCut;
  }

  bool Process(Batch& batch) override {
    next_ = 0;
    begun_ = false;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    rows_.Begin(batch);
    has_room_ = true;
    const bool is_done = ListPiece(batch);
    rows_.End();
    return is_done;
  }

 private:
  // False if it paused.
  bool ListPiece(Batch& batch) {
    for (; next_ < batch.records.size(); ++next_) {
      if (!has_room_) return false;
      const Record& record = batch.records[next_];
      const int64_t began = NowNs();
      if (!std::exchange(begun_, true)) Begin(record, batch);
      bool ended = true;
      if (result_.error.empty()) {
        WithinLimits(result_, batch.arena, [&] { ended = List(record); });
      }
      const int64_t spent = NowNs() - began;
      result_.time_ns += spent;
      batch.statistics.solve_ns += spent;
      if (!ended) return false;
      End(record, batch);
    }
    return true;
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
    WithinLimits(result_, batch.arena, [&] {
      if (options_.sample == 0) return lister_.Begin(record, options_.kind);
      lister_.BeginDraws(record, options_.seed, batch.first_ordinal + next_);
    });
  }

  // False if it paused.
  bool List(const Record& record) {
    for (; listed_ < most_; ++listed_) {
      if (!has_room_) return false;
      if (!lister_.Next()) return true;
      const TracedPath path = {&record, lister_.start(), lister_.path(), options_.as_cells};
      has_room_ = rows_.Write({record, listed_, unit_, path});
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
  RowOutput<PathRow> rows_;
  bool has_room_ = true;
  size_t next_ = 0;  // The record at hand, of which the rest is the state.
  bool begun_ = false;
  Result result_;
  int64_t listed_ = 0;
};

}  // namespace

std::vector<Heading> PathsJob::AllHeadings() { return HeadingsOf(kPathColumns); }

Options PathsJob::options() {
  static constexpr std::array<std::string_view, 2> kKinds = {"shortest", "simple"};
  return {
      {"kind", "shortest|simple", "simple paths enter no cell twice (default: shortest)",
       [this](std::string_view kind) {
         options_.kind = static_cast<PathKind>(ParseChoice(kind, kKinds));
       }},
      {"limit", "N",
       Cat("at most N paths for each maze, 0 for all (default: more than ",
           PathsOptions::kDefaultCut, " is an error)"),
       [this](std::string_view limit) { options_.limit = ParseNumber(limit, 0); }},
      NumberOption("sample", "draw N shortest paths for each maze, uniformly", options_.sample, 1),
      NumberOption("seed", "of the draws (default: 0)", options_.seed),
      PathFormOption(options_.as_cells),
  };
}

void PathsJob::Configure(JobSpec& spec) {
  spec_ = &spec;
  if (spec.kernel != "auto" && spec.kernel != "planes") {
    throw UsageError("only the kernel planes lists paths; leave --kernel out");
  }
  if (options_.sample > 0 && options_.kind == PathKind::kSimple) {
    throw UsageError("--sample draws only shortest paths; add --kind shortest");
  }
  const Rules rules = {.moves = spec.settings.moves.value_or(Moves::kFour),
                       .keys = spec.settings.keys,
                       .breaks = spec.settings.breaks.value_or(0)};
  const std::string_view cause = WhyNotListed({.rules = rules}, options_.kind);
  if (!cause.empty()) throw UsageError(std::string(cause));
  description_ = {.command = "paths",
                  .headings = HeadingsOf(PathColumnsOf(spec)),
                  .tally_names = {"paths", "without a path"}};
}

std::unique_ptr<Worker> PathsJob::NewWorker(std::unique_ptr<RowWriter> writer) {
  return std::make_unique<PathsWorker>(*spec_, options_, std::move(writer));
}

}  // namespace bitmaze
