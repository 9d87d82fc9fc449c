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

std::optional<DatasetRecord> DescribeGymRecord(FieldList& record, Settings& settings) {
  if (record.Find("metadata.matrix") != nullptr) {
    UseGymSymbols({.wall = "X", .open = "O", .start = "*", .goal = "#"}, settings);
    return DatasetRecord{.maze = "metadata.matrix"};
  }
  const Field* const wall = record.Find("metadata.wall");
  const Field* const open = record.Find("metadata.path");
  const Field* const start = record.Find("metadata.start");
  const Field* const goal = record.Find("metadata.goal");
  if (!wall || !open || !start || !goal || !start->is_string) return std::nullopt;
  UseGymSymbols({wall->text, open->text, start->text, goal->text}, settings);
  return DatasetRecord{.maze = "metadata.grid"};
}

}  // namespace bitmaze
