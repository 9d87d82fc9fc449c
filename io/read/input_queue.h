#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/batch.h"
#include "io/read/file_walk.h"
#include "io/read/format.h"
#include "io/read/range_reader.h"

namespace bitmaze {

// A file or a member. It never changes once it is in the queue, so workers may read it.
struct Input {
  enum class Kind : uint8_t {
    kSmall,    // A worker opens it and reads it whole, with others.
    kLarge,    // Not opened yet.
    kRanged,   // Opened, and read by ranges.
    kArchive,  // Its members enter the queue before it, one by one.
    kFault,
  };

  // Throws BadInput.
  Document Fetch() const { return document.bytes ? document : DocumentAt(document.name); }

  Kind kind = Kind::kLarge;
  std::vector<int64_t> path = {};  // As in Position.
  Document document = {};          // A file has only its name, until it is fetched.
  int64_t small_bytes = 0;
  std::shared_ptr<const Opened> opened = {};
  Position start = {};  // Of a ranged one; without path and ordinal.
  Fault fault = {};
};

// The inputs from the last settled one on. Walks and archives are unfolded as they are reached.
// One thread uses it at a time.
class InputQueue {
 public:
  // What lies before `from` is passed over.
  InputQueue(FileWalk walk, const Settings& settings, Position from);
  InputQueue(std::unique_ptr<Members> members, const Settings& settings);

  // The input to be claimed next, or null at the end. Never an archive; a large one is opened if
  // `may_open`.
  std::shared_ptr<const Input> Current(bool may_open);
  void Advance() { ++current_; }
  // Makes it the current one again.
  void Rewind(const Input& input);
  // Makes the current input a large one: its records did not fit in a shared batch.
  void PromoteCurrent();
  void ForgetBefore(const Input& input);

  int64_t skipped_files() const { return skipped_files_; }

 private:
  struct Entry {
    std::shared_ptr<const Input> input;
    std::unique_ptr<Members> members = {};  // Of an archive; the walk at the very end has none.
    int64_t unfolded = 0;
    int64_t counted_skips = 0;
  };

  void Unfold();
  std::optional<Input> NextFile();
  static void Classify(Input& member);
  void OpenCurrent();
  void Replace(Input input) { current_->input = std::make_shared<const Input>(std::move(input)); }

  const Settings& settings_;
  std::optional<FileWalk> walk_;
  Position from_;
  std::list<Entry> entries_;
  std::list<Entry>::iterator current_;
  int64_t skipped_files_ = 0;
};

}  // namespace bitmaze
