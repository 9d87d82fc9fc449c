#include "io/formats/movingai/named_maps.h"

#include <set>

#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/movingai/scenario_line.h"
#include "io/read/bytes/decompress.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {

bool IsScenarioName(std::string_view name) {
  for (const char* const ending : {".scen", ".scen.gz", ".scen.zst"}) {
    if (absl::EndsWithIgnoreCase(ToAbsl(name), ending)) return true;
  }
  return false;
}

std::vector<std::string> MapsNamedBy(const Document& scenario) {
  std::set<std::string, std::less<>> names;
  try {
    std::shared_ptr<Bytes> bytes = scenario.bytes;
    if (const std::string head = bytes->ReadString(0, 64); IsCompressed(head)) {
      bytes = WindowOn(Decompress(head, StreamOf(bytes)));
    }
    bytes = AsUtf8(bytes);
    Cursor cursor;
    cursor.Open(*bytes, 0, {.longest_line = 1 << 16, .release = true});
    std::optional<bool> has_size;
    for (std::string_view line; !(line = cursor.PeekLine()).empty(); cursor.Skip(line.size())) {
      if (!has_size) has_size = ScenarioHasSizes(line);
      const std::optional<ScenarioLine> parsed = ParseScenarioLine(line, has_size.value_or(true));
      if (parsed && !names.contains(parsed->map)) names.emplace(parsed->map);
    }
  } catch (const BadInput&) {
    // Reading the scenario itself will report it.
  } catch (const LimitReached&) {
  }
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    for (std::string& path : MapPaths(name)) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace bitmaze
