#include "app/jobs/solve_job.h"

#include <utility>

#include "engine/answers/solver.h"
#include "engine/clock.h"
#include "io/read/messages.h"
#include "io/write/row_writer.h"

namespace bitmaze {
namespace {

class SolveWorker : public Worker {
 public:
  SolveWorker(const RowLayout& layout, bool raw_text, SideOutput* side)
      : solver_(layout.solve),
        writer_(layout, raw_text),
        encoder_(side == nullptr ? nullptr : side->NewEncoder()) {}

  bool Process(Batch& batch) override {
    const int64_t began = NowNs();
    batch.results.resize(batch.records.size());
    solver_.Solve(batch.records, batch.results, batch.arena);
    batch.statistics.solve_ns += NowNs() - began;
    writer_.ForgetOrigin();
    next_ = 0;
    return Continue(batch);
  }

  bool Continue(Batch& batch) override {
    const int64_t began = NowNs();
    int64_t encoding_ns = 0;
    const size_t count = batch.records.size();
    for (; next_ < count && !IsFull(batch); ++next_) {
      const Record& record = batch.records[next_];
      Result& result = batch.results[next_];
      if (encoder_ != nullptr) encoding_ns += Encode(record, result, batch);
      Account(record, result, batch);
      writer_.Append(record, result, batch.rows);
    }
    batch.statistics.solve_ns += encoding_ns;
    batch.statistics.format_ns += NowNs() - began - encoding_ns;
    return next_ == count;
  }

 private:
  static bool IsFull(const Batch& batch) {
    return batch.rows.size() + batch.side.size() + batch.messages.size() > kPauseBytes;
  }

  // Returns the time that it took.
  int64_t Encode(const Record& record, Result& result, Batch& batch) {
    const int64_t began = NowNs();
    encoder_->Encode(record, result, batch);
    return NowNs() - began;
  }

  Solver solver_;
  RowWriter writer_;
  std::unique_ptr<SideOutput::Encoder> encoder_;
  size_t next_ = 0;  // The first record without a row.
};

}  // namespace

SolveJob::SolveJob(RowLayout layout, bool raw_text, SideOutput* side)
    : layout_(std::move(layout)), raw_text_(raw_text), side_(side) {}

std::string SolveJob::header() const { return CsvHeader(layout_); }

std::unique_ptr<Worker> SolveJob::NewWorker() {
  return std::make_unique<SolveWorker>(layout_, raw_text_, side_);
}

void SolveJob::Prepare(Batch& batch) {
  if (side_ != nullptr) side_->Prepare(batch);
}

}  // namespace bitmaze
