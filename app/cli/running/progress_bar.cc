#include "app/cli/running/progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "engine/cat.h"
#include "io/read/messages.h"
#include "io/write/summary.h"

namespace bitmaze {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

size_t TerminalColumns() {
  winsize size = {};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string ClockText(int64_t seconds) {
  const auto pair = [](int64_t number) { return absl::Dec(number, absl::kZeroPad2); };
  if (seconds < 3600) return Cat(seconds / 60, ":", pair(seconds % 60));
  return Cat(seconds / 3600, ":", pair(seconds / 60 % 60), ":", pair(seconds % 60));
}

}  // namespace

void ProgressBar::Draw(int64_t records, int64_t wall_ns, std::optional<double> share) {
  constexpr int kCells = 20;
  const double seconds = static_cast<double>(wall_ns) / 1e9;
  const auto rate = static_cast<int64_t>(static_cast<double>(records) / seconds);
  std::string line = Cat(GroupedDigits(records), " mazes  ", GroupedDigits(rate), "/s  ");
  if (share && *share > 0 && *share <= 1) {
    std::string bar(static_cast<size_t>(*share * kCells), '#');
    bar.resize(kCells, '.');
    line = Cat("[", bar, "] ", static_cast<int>(*share * 100), "%  ", line,
               ClockText(static_cast<int64_t>(seconds / *share - seconds)), " left");
  } else {
    line += ClockText(static_cast<int64_t>(seconds));
  }
  const std::lock_guard lock(mutex_);
  Tell(Cat(kEraseLine, line.substr(0, TerminalColumns() - 1)));  // A wrapped line would stay.
  shown_ = true;
}

void ProgressBar::Replace(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (shown_) Tell(kEraseLine);
  shown_ = false;
  Tell(text);
}

int64_t ExpectedBytes(const std::vector<std::string>& inputs) {
  constexpr std::array kPacked = {".gz", ".tgz", ".zst", ".zip", ".npz", ".zanj"};
  int64_t total = 0;
  for (const std::string& name : inputs) {
    const std::filesystem::path input = name;
    std::error_code error;
    total += static_cast<int64_t>(std::filesystem::file_size(input, error));
    if (error || std::count(kPacked.begin(), kPacked.end(), input.extension()) > 0) return 0;
  }
  return total;
}

}  // namespace bitmaze
