// Records of reasoning-gym's `maze` and `shortest_path` tasks.
#include <optional>
#include <string>
#include <string_view>

#include "io/json/json_decoder.h"
#include "io/json/layout.h"
#include "io/reading/format.h"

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

bool RecognisesGym(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  if (!LooksLikeJson(head)) return false;
  if (MentionsKey(head, "metadata.source_dataset")) return true;  // From pandas.json_normalize.
  if (!MentionsKey(head, "metadata")) return false;
  if (MentionsKey(head, "matrix")) {
    return MentionsKey(head, "solution") || MentionsKey(head, "source_dataset");
  }
  return MentionsKey(head, "grid") && MentionsKey(head, "wall") && MentionsKey(head, "path");
}

Opened OpenGym(const Document& document, const Settings& settings) {
  Opened opened = OpenJson(document, settings, DescribeGymRecord);
  opened.convention = "each record's own symbols";
  return opened;
}

}  // namespace

Format ReasoningGymFormat() {
  return {.name = "reasoning-gym",
          .summary = "reasoning-gym's maze and shortest_path records",
          .rank = Format::Rank::kDataset,
          .is_text = true,
          .recognises = RecognisesGym,
          .open = OpenGym};
}

}  // namespace bitmaze
