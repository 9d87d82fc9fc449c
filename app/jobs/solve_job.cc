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
    SolveBatch(solver_, spec_, batch);
    next_ = 0;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    const int64_t began = NowNs();
    int64_t encoding_ns = 0;
    const size_t count = batch.records.size();
    rows_.Begin(batch);
    for (bool has_room = true; next_ < count && has_room; ++next_) {
      const Record& record = batch.records[next_];
      Result& result = batch.results[next_];
      if (encoder_ != nullptr) encoding_ns += Encode(record, result, batch);
      Account(record, result, batch);
      has_room = rows_.Write({record, result, spec_.settings.unit, path_});
    }
    rows_.End();
    batch.statistics.solve_ns += encoding_ns;
    batch.statistics.format_ns += NowNs() - began - encoding_ns;
    return next_ == count;
  }

 private:
  // Returns the time that it took.
  int64_t Encode(const Record& record, Result& result, Batch& batch) {
    const int64_t began = NowNs();
    encoder_->Encode(record, result, batch);
    return NowNs() - began;
  }

  JobSpec& spec_;
  Solver solver_;
  RowOutput<SolveRow> rows_;
  TracedPath path_;
  std::unique_ptr<SideOutput::Encoder> encoder_;
  size_t next_ = 0;  // The first record without a row.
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
      FlagOption("verify", "solve again with the plain queue; a difference fails the run",
                 solving_.verify),
  };
}

Options SolveJob::DistancesOptions() {
  return {
      TextOption("distances", "OUT.npy", "write each cell's distance from the start, as int32",
                 description_.side_path),
      FlagOption("distances-to-goal", "measure --distances to the goal; no start is needed",
                 to_goal_),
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
  settings.needs_start = !to_goal_;

  const bool has_states = settings.keys || settings.breaks.value_or(0) > 0;
  if (solving_.wanted.simple_paths && has_states) {
    throw UsageError("simple_paths is not defined with --keys or --break");
  }
  const std::string& distances = description_.side_path;
  if (distances.empty() && to_goal_) throw UsageError("--distances-to-goal needs --distances OUT.npy");
  if (distances == "-") throw UsageError("--distances needs a file, not stdout");
  if (!distances.empty() && has_states) {
    throw UsageError("--distances cannot be combined with --keys or --break");
  }
  RequireExtension(distances, {".npy"}, "--distances writes .npy");
}

void SolveJob::Begin() {
  if (!description_.side_path.empty()) distances_ = NewDistancesOutput(to_goal_);
}

std::unique_ptr<Worker> SolveJob::NewWorker(std::unique_ptr<RowWriter> writer) {
  return std::make_unique<SolveWorker>(*this, std::move(writer));
}

}  // namespace bitmaze
