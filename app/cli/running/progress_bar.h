#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitmaze {

// The last line of a terminal. Any thread may use it.
class ProgressBar {
 public:
  // `share` is the part of the work that is done, where that is known.
  void Draw(int64_t records, int64_t wall_ns, std::optional<double> share);
  // Takes the bar off the screen, and writes the text to stderr in its place.
  void Replace(std::string_view text);

 private:
  std::mutex mutex_;
  bool shown_ = false;
};

// The bytes that reading these inputs will count; 0 where their sizes do not tell.
int64_t ExpectedBytes(const std::vector<std::string>& inputs);

}  // namespace bitmaze
