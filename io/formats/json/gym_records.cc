#include "io/formats/json/gym_records.h"

#include <string_view>

namespace bitmaze {
namespace {

struct GymSymbols {
  std::string_view wall, open, start, goal;
};

void UseGymSymbols(const GymSymbols& symbols, Settings& settings) {
  if (!settings.wall && !settings.open) {
    settings.wall = symbols.wall;
    settings.open = symbols.open;
  }
  if (!settings.start) settings.start = symbols.start;
  if (!settings.goal) settings.goal = symbols.goal;
  if (!settings.lever) settings.lever = "";
  settings.exact_case = true;
}

}  // namespace

std::optional<DatasetRecord> DescribeGymRecord(const JsonFields& record, Settings& settings) {
  if (record.Has("metadata.matrix")) {
    UseGymSymbols({.wall = "X", .open = "O", .start = "*", .goal = "#"}, settings);
    return DatasetRecord{.maze = "metadata.matrix"};
  }
  const auto wall = record.Text("metadata.wall");
  const auto open = record.Text("metadata.path");
  const auto start = record.Text("metadata.start");
  const auto goal = record.Text("metadata.goal");
  if (!wall || !open || !start || !goal) return std::nullopt;
  UseGymSymbols({*wall, *open, *start, *goal}, settings);
  return DatasetRecord{.maze = "metadata.grid"};
}

}  // namespace bitmaze
