// What a run needs in order to go on after it was stopped. docs/long-runs.md describes the file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/batch.h"
#include "engine/statistics.h"
#include "io/read/corrupt_streams.h"

namespace bitmaze {

// What must not change between attempts, by the names that users know: "--wall", "input a.txt".
using Fingerprint = std::map<std::string, std::string>;

// The start of an output file, which holds the work that is done.
struct KeptBytes {
  int64_t size = 0;
  std::string tail_hash;
};

struct Checkpoint {
  static constexpr int kVersion = 1;

  // Of each further output, from 0.
  KeptBytes& Side(size_t number) {
    if (more_sides.size() < number) more_sides.resize(number);
    return number == 0 ? side : more_sides[number - 1];
  }

  Fingerprint fingerprint;
  Position position;
  int64_t first = 0;  // The ordinals of the run's shard.
  int64_t end = INT64_MAX;
  KeptBytes rows;
  KeptBytes side;
  std::vector<KeptBytes> more_sides;
  std::string side_state;
  std::vector<std::string> formats;
  int64_t wall_ns = 0;
  Statistics statistics;
  CorruptStreams::State corrupt_streams;
};

std::string EncodeCheckpoint(const Checkpoint& checkpoint);
// Throws BadInput for damage, or for another version.
Checkpoint DecodeCheckpoint(std::string_view text);

// The checkpoint that belongs to one output file.
class CheckpointFile {
 public:
  explicit CheckpointFile(const std::string& output);

  const std::string& path() const { return path_; }

  // Nothing if there is no file. These three throw FileError.
  std::optional<Checkpoint> Load() const;
  // Whenever the machine stops, the file is whole: this checkpoint or the one before.
  void Save(const Checkpoint& checkpoint) const;
  void Remove() const;

 private:
  std::string path_;
  std::string draft_path_;
};

}  // namespace bitmaze
