#include "app/cli/running/file_sink.h"

#include <utility>

#include "engine/clock.h"

namespace bitmaze {

FileSink::FileSink(std::string path, const RunPlan& plan, Checkpoint start, ProgressBar& bar)
    : path_(std::move(path)), plan_(plan), bar_(bar), reached_(std::move(start)) {}

void FileSink::Open() {
  if (rows_) return;
  if (plan_.side != nullptr) side_.emplace(plan_.side_path, reached_.side.size);
  rows_.emplace(path_, reached_.rows.size);
  if (rows_->size() == 0) rows_->Write(plan_.header);
}

void FileSink::Commit(Batch& batch, bool whole) {
  const std::lock_guard writing(writing_);
  if (finished_) return;
  const int64_t began = NowNs();
  Open();
  if (side_) plan_.side->Write(batch.side.view(), *side_);
  rows_->Write(batch.rows.view());
  if (batch.messages.size() > 0) bar_.Replace(batch.messages.view());
  batch.statistics.write_ns += NowNs() - began;
  if (!whole) return;

  const std::lock_guard counting(counting_);
  reached_.position = batch.end;
  reached_.statistics.Merge(batch.statistics);
  reached_.rows.size = rows_->size();
  if (side_) {
    reached_.side.size = side_->size();
    reached_.side_state = plan_.side->SaveState();
  }
}

Checkpoint FileSink::Reached() const {
  const std::lock_guard counting(counting_);
  return reached_;
}

void FileSink::Sync() const {
  rows_->Sync();
  if (side_) side_->Sync();
}

void FileSink::Finish() {
  const std::lock_guard writing(writing_);
  finished_ = true;
  Open();
  if (side_) plan_.side->Finish(*side_);
}

void FileSink::Close() {
  if (side_) side_->Close();
  rows_->Close();
}

}  // namespace bitmaze
