#include "app/cli/running/file_sink.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/clock.h"

namespace bitmaze {

FileSink::FileSink(const std::string& path, std::string header, RowJob& job, ProgressBar& bar)
    : header_(std::move(header)), job_(job), bar_(bar), rows_(path) {
  if (const std::string& folder = job.description().side_folder; !folder.empty()) {
    std::error_code error;  // Opening the files reports it.
    std::filesystem::create_directories(folder, error);
  }
  for (const std::string& side : job.description().side_paths)
    side_files_.push_back(&sides_.emplace_back(side));
}

void FileSink::StartAt(Checkpoint start) {
  reached_ = std::move(start);
  if (reached_.rows.size == 0) return;
  saw_maze_ = true;
  rows_.CutTo(reached_.rows.size);
  for (size_t i = 0; i < sides_.size(); ++i) sides_[i].CutTo(reached_.Side(i).size);
  KeepPartial(true);
}

void FileSink::Commit(Batch& batch, bool whole) {
  const std::lock_guard writing(writing_);
  if (finished_) return;
  const int64_t began = NowNs();
  if (!sides_.empty()) job_.side()->Write(batch.side.view(), side_files_);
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
  for (size_t i = 0; i < sides_.size(); ++i) reached_.Side(i).size = sides_[i].size();
  if (!sides_.empty()) reached_.side_state = job_.side()->SaveState();
}

bool FileSink::Withdraw() {
  const auto is_direct = [](const OutputFile& file) { return file.partial_path().empty(); };
  if (is_direct(rows_) || std::ranges::any_of(sides_, is_direct)) return false;
  rows_.CutTo(0);
  for (OutputFile& side : sides_) side.CutTo(0);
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
  for (const OutputFile& side : sides_) side.Sync();
}

void FileSink::Finish() {
  const std::lock_guard writing(writing_);
  finished_ = true;
  if (rows_.size() == 0) rows_.Write(header_);
  if (!sides_.empty()) job_.side()->Finish(side_files_);
}

void FileSink::KeepPartial(bool keep) {
  rows_.KeepPartial(keep);
  for (OutputFile& side : sides_) side.KeepPartial(keep);
}

// The rows come last, so whoever waits for them finds the rest in place.
void FileSink::Close() {
  for (OutputFile& side : sides_) side.Close();
  rows_.Close();
}

}  // namespace bitmaze
