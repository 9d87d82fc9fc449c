// Records of PPNL, the benchmark of path planning from natural language.
#include <optional>
#include <string_view>

#include "io/formats/json/json_decoder.h"
#include "io/formats/json/layout.h"
#include "io/read/format.h"
#include "io/read/symbol_sets.h"

namespace bitmaze {
namespace {

std::optional<DatasetRecord> DescribePpnlRecord(FieldList& record, Settings& settings) {
  if (record.Find("world") == nullptr) return std::nullopt;
  UseSymbolsOf(FindPreset("ppnl"), settings);
  settings.all_goals |= !settings.nearest.value_or(false);

  DatasetRecord parts = {.maze = "world", .answer = "agent_as_a_point"};
  const Field* const description = record.Find("nl_description");
  if (description != nullptr && description->text.find(" before ") != std::string_view::npos) {
    parts.refusal = "the description orders the goals (\"before\"), which is not supported";
  }
  return parts;
}

bool RecognisesPpnl(std::string_view head, std::string_view /*name*/,
                    const Settings& /*settings*/) {
  return LooksLikeJson(head) && MentionsKey(head, "world") &&
         (MentionsKey(head, "nl_description") || MentionsKey(head, "agent_as_a_point"));
}

Opened OpenPpnl(const Document& document, const Settings& settings) {
  Opened opened = OpenJson(document, settings, DescribePpnlRecord);
  if (!settings.wall && !settings.open) opened.convention = "0 open, 1 wall, 2 start, 3 goal";
  return opened;
}

}  // namespace

Format PpnlFormat() {
  return {.name = "ppnl",
          .summary = "PPNL records; the route visits every goal",
          .rank = Format::Rank::kDataset,
          .is_text = true,
          .recognises = RecognisesPpnl,
          .open = OpenPpnl};
}

}  // namespace bitmaze
