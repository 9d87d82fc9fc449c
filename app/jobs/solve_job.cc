#include "app/jobs/solve_job.h"

#include <utility>

#include "engine/clock.h"
#include "engine/errors.h"
#include "io/read/messages.h"
#include "io/write/extensions.h"

namespace bitmaze {

class SolveJob::SolveWorker : public Worker {
 public:
  SolveWorker(SolveJob& job, std::unique_ptr<RowWriter> writer)
      : spec_(*job.spec_),
        solver_(job.solving_),
        rows_(job.columns_, std::move(writer)),
        path_{.as_cells = job.path_as_cells_},
        encoder_(job.distances_ == nullptr ? nullptr : job.distances_->NewEncoder()) {}

  bool Process(Batch& batch) override {
    next_ = solved_ = 0;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    const size_t count = batch.records.size();
    bool has_room = true;
    rows_.Begin(batch);
    while (next_ < count && has_room && (next_ < solved_ || SolveMore(batch))) {
      const int64_t began = NowNs();
      for (; next_ < solved_ && has_room; ++next_) {
        const Record& record = batch.records[next_];
        Account(record, batch.results[next_], batch);
        has_room = rows_.Write({record, batch.results[next_], spec_.settings.unit, path_});
      }
      batch.statistics.format_ns += NowNs() - began;
    }
    const int64_t began = NowNs();
    rows_.End();
    batch.statistics.format_ns += NowNs() - began;
    return next_ == count;
  }

 private:
  // Solves the whole batch, or as many records as have room for their fields. False if none has.
  bool SolveMore(Batch& batch) {
    if (encoder_ == nullptr) {
      SolveBatch(solver_, spec_, batch);
      solved_ = batch.records.size();
      return true;
    }
    const std::span<int32_t* const> fields = encoder_->Reserve(batch, solved_);
    if (fields.empty()) return false;
    SolveBatch(solver_, spec_, batch, solved_, fields);
    encoder_->Complete(batch, solved_);
    solved_ += fields.size();
    return true;
  }

  JobSpec& spec_;
  Solver solver_;
  RowOutput<SolveRow> rows_;
  TracedPath path_;
  std::unique_ptr<SideOutput::Encoder> encoder_;
  size_t next_ = 0;    // The first record without a row,
  size_t solved_ = 0;  // and the first without a result.
};

Options SolveJob::options() {
  std::string help = "the columns to write; +a,b adds to the default ones. Choose from";
  const char* separator = " ";
  for (const Column<SolveRow>& column : SolveColumns()) {
    help.append(std::exchange(separator, ", ")).append(column.name);
  }
  return {
      {"columns", "LIST", std::move(help),
       [this](std::string_view list) {
         if (list.empty()) throw UsageError("name at least one column");
         ChooseColumns(SolveColumns(), list, false);
         column_list_ = list;
       }},
      PathFormOption(path_as_cells_),
      FlagOption("verify", "solve again with the plain queue; a difference makes the row invalid",
                 solving_.verify),
  };
}

Options SolveJob::DistancesOptions() {
  return {
      TextOption("distances", "OUT.npy", "write each cell's distance from the start, as int32",
                 description_.side_path),
      FlagOption("distances-to-goal", "measure --distances to the goal; no start is needed",
                 solving_.fields_to_goal),
  };
}

void SolveJob::Configure(JobSpec& spec) {
  spec_ = &spec;
  Settings& settings = spec.settings;
  columns_ = ChooseColumns(SolveColumns(), column_list_, spec.has_queries());
  description_.command = "solve";
  description_.headings = HeadingsOf(columns_);

  solving_.kernel = spec.kernel;
  solving_.order = settings.order;
  solving_.limits = settings.limits;
  solving_.wanted = WantedBy(columns_);
  spec.slow = solving_.wanted.simple_paths;
  settings.needs_start = !solving_.fields_to_goal;

  const bool has_states = settings.keys || settings.breaks.value_or(0) > 0;
  if (solving_.wanted.simple_paths && has_states) {
    throw UsageError("simple_paths is not defined with --keys or --break");
  }
  const std::string& distances = description_.side_path;
  if (distances.empty() && solving_.fields_to_goal)
    throw UsageError("--distances-to-goal needs --distances OUT.npy");
  if (distances == "-") throw UsageError("--distances needs a file, not stdout");
  if (!distances.empty() && has_states) {
    throw UsageError("--distances cannot be combined with --keys or --break");
  }
  RequireKernelFits(spec.kernel, settings,
                    JobsFor(solving_.wanted) | (distances.empty() ? 0 : kFieldJob));
  RequireExtension(distances, {".npy"}, "--distances writes .npy");
}

void SolveJob::Begin() {
  if (!description_.side_path.empty()) distances_ = NewDistancesOutput();
}

std::unique_ptr<Worker> SolveJob::NewWorker(std::unique_ptr<RowWriter> writer) {
  return std::make_unique<SolveWorker>(*this, std::move(writer));
}

}  // namespace bitmaze
