#include "app/cli/running/file_sink.h"

#include <algorithm>
#include <utility>

#include "engine/clock.h"

namespace bitmaze {

FileSink::FileSink(const std::string& path, std::string header, RowJob& job, ProgressBar& bar)
    : header_(std::move(header)), job_(job), bar_(bar), rows_(path) {
  if (!job.description().side_path.empty()) side_.emplace(job.description().side_path);
}

void FileSink::StartAt(Checkpoint start) {
  reached_ = std::move(start);
  if (reached_.rows.size == 0) return;
  saw_maze_ = true;
  rows_.CutTo(reached_.rows.size);
  if (side_) side_->CutTo(reached_.side.size);
  KeepPartial(true);
}

void FileSink::Commit(Batch& batch, bool whole) {
  const std::lock_guard writing(writing_);
  if (finished_) return;
  const int64_t began = NowNs();
  if (side_) job_.side()->Write(batch.side.view(), *side_);
  if (rows_.size() == 0) rows_.Write(header_);
  rows_.Write(batch.rows.view());
  if (tells_messages_ && batch.messages.size() > 0) bar_.Replace(batch.messages.view());
  batch.statistics.write_ns += NowNs() - began;
  if (!whole) return;
  saw_maze_ = saw_maze_ || std::ranges::any_of(batch.records, [](const Record& record) {
                return record.grid.rows > 0 || record.line > 0;
              });

  const std::lock_guard counting(counting_);
  reached_.position = batch.end;
  reached_.statistics.Merge(batch.statistics);
  reached_.rows.size = rows_.size();
  if (side_) {
    reached_.side.size = side_->size();
    reached_.side_state = job_.side()->SaveState();
  }
}

bool FileSink::Withdraw() {
  if (rows_.partial_path().empty() || (side_ && side_->partial_path().empty())) return false;
  rows_.CutTo(0);
  if (side_) side_->CutTo(0);
  tells_messages_ = false;
  saw_maze_ = true;
  return true;
}

Checkpoint FileSink::Reached() const {
  const std::lock_guard counting(counting_);
  return reached_;
}

void FileSink::Sync() const {
  rows_.Sync();
  if (side_) side_->Sync();
}

void FileSink::Finish() {
  const std::lock_guard writing(writing_);
  finished_ = true;
  if (rows_.size() == 0) rows_.Write(header_);
  if (side_) job_.side()->Finish(*side_);
}

void FileSink::KeepPartial(bool keep) {
  rows_.KeepPartial(keep);
  if (side_) side_->KeepPartial(keep);
}

// The rows come last, so whoever waits for them finds the rest in place.
void FileSink::Close() {
  if (side_) side_->Close();
  rows_.Close();
}

}  // namespace bitmaze
