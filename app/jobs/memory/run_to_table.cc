#include "app/jobs/memory/run_to_table.h"

#include <algorithm>
#include <utility>

#include "app/jobs/run.h"

namespace bitmaze {
namespace {

// Whether the input is small enough for one batch, so that more threads would only cost their
// start.
bool FitsOneBatch(const Inputs& inputs) {
  constexpr int64_t kFewCells = 1 << 18;
  constexpr int64_t kFewBytes = 1 << 14;
  if (inputs.map != nullptr) return inputs.marks.starts.size() <= 16;
  if (inputs.texts.size() == 1) return std::ssize(inputs.texts[0]) < kFewBytes;
  int64_t cells = 0;
  for (const ArrayView& array : inputs.arrays) {
    cells += std::min(ElementCount(array.shape), kFewCells);
  }
  return !inputs.arrays.empty() && cells < kFewCells;
}

class TableDestination : public Destination, Sink {
 public:
  TableDestination(JobSpec& spec, RowJob& job, std::vector<MemoryOutput>* sides)
      : spec_(spec), job_(job), sides_(sides), table_(EmptyTable()) {
    if (sides == nullptr) return;
    sides->resize(job.description().side_paths.size());
    for (MemoryOutput& side : *sides) side_files_.push_back(&side);
  }

  std::unique_ptr<RowWriter> NewWriter() const override {
    return Table::NewWriter(job_.description().headings);
  }

  void Fill(const InputSource::Part& /*part*/, Source& source, Job& job,
            const PipelineOptions& pipeline) override {
    table_.statistics = RunPipeline(source, job, *this, pipeline);
    if (sides_ != nullptr) job_.side()->Finish(side_files_);
  }

  bool Withdraw() override {
    table_ = EmptyTable();
    if (sides_ != nullptr) std::ranges::generate(*sides_, [] { return MemoryOutput(); });
    return true;
  }

  Table& table() { return table_; }

 private:
  void Commit(Batch& batch, bool /*whole*/) override {
    spec_.watch.Check();
    table_.Take(batch);
    if (sides_ != nullptr) job_.side()->Write(batch.side.view(), side_files_);
  }

  // Under octile moves a length is a real, even if no row has one.
  Table EmptyTable() const {
    const std::vector<Heading>& headings = job_.description().headings;
    Table table(headings);
    for (size_t i = 0; spec_.settings.moves == Moves::kOctile && i < headings.size(); ++i) {
      if (headings[i].type == ColumnType::kLength) table.columns[i].BecomeReal();
    }
    return table;
  }

  JobSpec& spec_;
  RowJob& job_;
  std::vector<MemoryOutput>* sides_;
  std::vector<Output*> side_files_;
  Table table_;
};

}  // namespace

Table RunToTable(JobSpec& spec, RowJob& job, std::vector<MemoryOutput>* sides) {
  spec.Apply(job.AllOptions());
  job.SetUp(spec);
  TableDestination destination(spec, job, sides);
  const int64_t threads = !spec.slow && FitsOneBatch(spec.inputs) ? 1 : spec.threads;
  spec.watch.AddPaths(job.description().other_inputs);
  spec.watch.Run(threads, /*checks=*/true, [&](const PipelineOptions& pipeline) {
    destination.table().remarks = Run(spec, job, destination, pipeline).text;
  });
  Table& table = destination.table();
  auto column = table.columns.end() - std::ssize(job.kept().fields());
  for (const KeptField& field : job.kept().fields()) {
    column->field = field.name;
    column++->SettleKept(field.kinds);
  }
  return std::move(table);
}

}  // namespace bitmaze
