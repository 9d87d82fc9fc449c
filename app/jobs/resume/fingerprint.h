#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/jobs/resume/checkpoint.h"
#include "io/read/settings.h"

namespace bitmaze {

// 16 hexadecimal digits.
std::string HashText(std::string_view text);

// A hash of the few kilobytes before `end`, but none before `begin`. Empty if they cannot be read.
std::string HashOfTail(const std::string& path, int64_t begin, int64_t end);

// Adds a file, or each file of a folder but the `outputs`, by its size and its time of change.
// False for an input that gives no such assurance, such as a pipe.
bool AddInput(const std::string& input, const std::vector<std::string>& outputs,
              Fingerprint& fingerprint, const Settings& settings = {});

// Those of an input's companions that exist: a scenario's maps, or the labels of an array.
std::vector<std::string> FilesReadBeside(const std::string& input, const Settings& settings);

// The sizes and times of change of the inputs that are files. A read notices a change to the file
// that it has open; this also covers the time between two openings, as in a shard.
class InputStamps {
 public:
  explicit InputStamps(const std::vector<std::string>& inputs);

  // Throws InputChanged.
  void RequireUnchanged() const;

 private:
  std::vector<std::pair<std::string, std::string>> stamps_;
};

// "--wall has changed, input a.txt is new"; empty if the two agree.
std::string Differences(const Fingerprint& before, const Fingerprint& now);

}  // namespace bitmaze
