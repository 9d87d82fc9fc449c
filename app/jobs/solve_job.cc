#include "app/jobs/solve_job.h"

#include <algorithm>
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
        encoder_(job.array_files_ == nullptr ? nullptr : job.array_files_->NewEncoder()) {}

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
        has_room = rows_.Write({record, batch.results[next_], spec_.settings.unit, path_, maze_});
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
    const int64_t began = NowNs();
    encoder_->Complete(batch, solved_);
    batch.statistics.solve_ns += NowNs() - began;
    solved_ += fields.size();
    return true;
  }

  JobSpec& spec_;
  Solver solver_;
  RowOutput<SolveRow> rows_;
  TracedPath path_;
  TextBuffer maze_;
  std::unique_ptr<SideOutput::Encoder> encoder_;
  size_t next_ = 0;    // The first record without a row,
  size_t solved_ = 0;  // and the first without a result.
};

Options SolveJob::options() {
  return {
      ColumnsOption(SolveColumns(), column_list_),
      PathFormOption(path_as_cells_),
      FlagOption("verify", "solve again with the plain queue; a difference makes the row invalid",
                 solving_.verify),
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
  solving_.wanted.ends |= std::ranges::any_of(arrays_.labels, NeedsStart);
  solving_.fields_to_goal = arrays_.to_goal;
  settings.needs_start = arrays_.needs_start();

  const bool has_states = settings.keys || settings.breaks.value_or(0) > 0;
  if (solving_.wanted.simple_paths && has_states) {
    throw UsageError("simple_paths is not defined with --keys or --break");
  }
  const bool has_arrays = !arrays_.Plan(settings).arrays.empty();
  description_.side_paths = arrays_.Paths();
  description_.side_folder = arrays_.labels_folder;
  RequireKernelFits(spec.kernel, settings, JobsFor(solving_.wanted) | (has_arrays ? kFieldJob : 0));
}

void SolveJob::Begin() {
  ArrayPlan plan = arrays_.Plan(spec_->settings);
  plan.solving = solving_;
  if (!plan.arrays.empty()) array_files_ = NewArrayFiles(std::move(plan));
}

std::unique_ptr<Worker> SolveJob::NewWorker(std::unique_ptr<RowWriter> writer) {
  return std::make_unique<SolveWorker>(*this, std::move(writer));
}

}  // namespace bitmaze
