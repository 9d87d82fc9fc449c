// Records of reasoning-gym's `maze` and `shortest_path` tasks.
#include <string_view>

#include "io/formats/json/gym_records.h"
#include "io/formats/json/json_decoder.h"
#include "io/formats/json/layout.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

bool RecognisesGym(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  if (!LooksLikeJson(head)) return false;
  if (MentionsKey(head, "metadata.source_dataset")) return true;  // From pandas.json_normalize.
  // A large maze is drawn in the question, which may fill the head before any other key.
  for (const std::string_view opening :
       {"\"Navigate from '",
        "\"Your task is to find the shortest path from the start to the destination"}) {
    if (MentionsKey(head, "question") && head.find(opening) != head.npos) return true;
  }
  if (!MentionsKey(head, "metadata")) return false;
  if (MentionsKey(head, "source_dataset")) return true;
  if (MentionsKey(head, "matrix")) return MentionsKey(head, "solution");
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
