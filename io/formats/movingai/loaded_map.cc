#include "io/formats/movingai/loaded_map.h"

#include <algorithm>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {

LoadedMap::LoadedMap(const Document& document, Settings settings, int64_t expected_queries) {
  settings.queries.clear();
  settings.queries_map.clear();
  settings.is_map = true;
  ReadRecords(document, settings, batch_, 2);
  if (batch_.records.empty()) throw BadInput(Cat("the map ", document.name, " is empty"));
  const Record& map = record();
  if (map.refusal != Refusal::kNone) {
    const std::string place = map.line > 0 ? Cat(document.name, ":", map.line) : document.name;
    const std::string cause = Cat("the map cannot be read: ", place, ": ", map.error);
    if (map.refusal == Refusal::kLimit) throw LimitReached(cause);
    throw BadInput(cause);
  }
  if (batch_.records.size() > 1) {
    throw BadInput(Cat("queries need a single map, but ", document.name, " has more than one"));
  }
  shared_.emplace(map.grid, nullptr, expected_queries);
}

void LoadedMap::Use(const std::shared_ptr<LoadedMap>& map, RecordBuilder& builder) {
  const Record& record = map->record();
  builder.UseGrid(record.grid, &*map->shared_, map);
  builder.SetOtherTerrain(record.other_terrain);
  for (const Cell lever : record.query.levers) builder.AddLever(lever);
  for (const Lettered& key : record.query.keys) builder.AddKey(key.cell, key.letter);
  for (const Lettered& door : record.query.doors) builder.AddDoor(door.cell, door.letter);
  builder.SetBreaks(record.query.rules.breaks);
  if (record.wall_digit_assumed) builder.SetWallDigitAssumed();
}

int64_t QueriesPerBatch(int64_t rows, int64_t cols) {
  const int64_t queries =
      (int64_t{1} << 26) / std::max<int64_t>(rows, 1) / std::max<int64_t>(cols, 1);
  return std::clamp<int64_t>(queries, 64, 1024);
}

int64_t EstimateLines(Bytes& bytes, int64_t offset) {
  const std::optional<int64_t> size = bytes.size();
  if (!size || *size <= offset) return 0;
  const std::string sample = bytes.ReadString(offset, 4096);
  return (*size - offset) * std::ranges::count(sample, '\n') /
         std::max<int64_t>(std::ssize(sample), 1);
}

std::optional<int64_t> NextLineStart(std::string_view window, int64_t window_offset, int64_t from) {
  const size_t end = window.find('\n', std::max<int64_t>(from - window_offset - 1, 0));
  if (end == std::string_view::npos) return std::nullopt;
  return window_offset + static_cast<int64_t>(end) + 1;
}

}  // namespace bitmaze
