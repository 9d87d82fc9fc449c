// A Moving AI scenario: one query a line, each with the name of its map and its octile cost.
#include <algorithm>
#include <filesystem>
#include <mutex>
#include <random>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/movingai/loaded_map.h"
#include "io/formats/movingai/named_maps.h"
#include "io/formats/movingai/scenario_line.h"
#include "io/read/format.h"
#include "io/read/range_reader.h"

namespace bitmaze {
namespace {

// A map by the name that the scenario gives it, or why there is none.
struct ScenarioMap : Attachment {
  std::string name;
  std::shared_ptr<LoadedMap> map;
  Fault fault;
};

class ScenarioDecoder : public Decoder {
 public:
  ScenarioDecoder(const Document& document, Settings settings, bool has_sizes)
      : name_(document.name),
        open_beside_(document.open_beside),
        settings_(std::move(settings)),
        has_sizes_(has_sizes),
        expected_queries_(EstimateLines(*document.bytes, 0)) {
    if (!settings_.moves) settings_.moves = Moves::kOctile;
  }

  // The map of the line before.
  std::unique_ptr<Attachment> NewScratch() const override {
    return std::make_unique<ScenarioMap>();
  }

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* scratch) const override {
    const std::string_view line = cursor.PeekLine();
    const std::optional<ScenarioLine> query = ParseScenarioLine(line, has_sizes_);
    if (query || !(TrimFields(line).empty() || ScenarioVersion(line))) {
      builder.Begin(settings_, cursor.line());
      if (query) {
        Build(*query, static_cast<ScenarioMap&>(*scratch), builder);
      } else {
        builder.Fail(Cat("expected a bucket, a map, ", has_sizes_ ? "its width and height, " : "",
                         "x and y of the start, x and y of the goal, and a cost, with tabs or "
                         "spaces between them"));
      }
      builder.Finish();
    }
    cursor.Skip(line.size(), line.ends_with('\n') ? 1 : 0);
  }

  std::optional<int64_t> GuessStart(std::string_view window, int64_t window_offset,
                                    int64_t from) const override {
    return NextLineStart(window, window_offset, from);
  }

 private:
  // Of the maps that are kept, at a bit each, and more where queries have paid for an index.
  static constexpr int64_t kCellsKept = int64_t{1} << 28;
  static constexpr int64_t kLeastCellsOfMap = 1 << 14;  // For what a tiny or missing one takes.

  void Build(const ScenarioLine& query, ScenarioMap& current, RecordBuilder& builder) const {
    builder.SetId(query.bucket);
    if (current.name != query.map) current = Find(query.map);
    if (current.map == nullptr) return builder.Refuse(current.fault.refusal, current.fault.cause);
    const Grid& grid = current.map->record().grid;
    if (query.size && (query.size->rows != grid.rows || query.size->cols != grid.cols)) {
      return builder.Fail(Cat("the query is for a map of width ", query.size->cols, " and height ",
                              query.size->rows, ", but the map ", query.map, " has width ",
                              grid.cols, " and height ", grid.rows));
    }
    LoadedMap::Use(current.map, builder);
    builder.SetStart(query.start);
    builder.SetGoal(query.goal);
    builder.SetAnswerText(query.cost, Answer::Kind::kCost);
  }

  ScenarioMap Find(std::string_view name) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = places_.find(ToAbsl(name)); known != places_.end())
      return maps_[known->second];
    ScenarioMap found;
    found.name = name;
    try {
      found.map = Load(name);
    } catch (const std::runtime_error&) {
      found.fault = CurrentFault();
    }
    kept_cells_ += WeightOf(found);
    // A scenario may take turns among its maps, so dropping the oldest would drop the next one
    // needed.
    while (kept_cells_ > kCellsKept && !maps_.empty()) {
      const size_t place = random_() % maps_.size();
      kept_cells_ -= WeightOf(maps_[place]);
      places_[maps_.back().name] = place;
      places_.erase(maps_[place].name);
      std::swap(maps_[place], maps_.back());
      maps_.pop_back();
    }
    places_[found.name] = maps_.size();
    return maps_.emplace_back(std::move(found));
  }

  static int64_t WeightOf(const ScenarioMap& kept) {
    return std::max(kept.map ? kept.map->record().grid.cells() : 0, kLeastCellsOfMap);
  }

  std::shared_ptr<LoadedMap> Load(std::string_view name) const {
    const std::string& folder = settings_.maps;
    if (!open_beside_ && folder.empty()) {
      throw BadInput(Cat("the map ", name, " is looked for beside the scenario, so give the ",
                         "scenario as a file, or the map's folder with --maps"));
    }
    for (std::string path : MapPaths(name)) {
      std::shared_ptr<Bytes> bytes =
          folder.empty() ? open_beside_(path) : OpenIfThere(Cat(folder, "/", path));
      if (bytes == nullptr) continue;
      Settings settings = settings_;
      settings.format = "movingai-map";
      path.insert(0, folder.empty() ? name_.substr(0, name_.rfind('/') + 1) : folder + "/");
      const Document map = {path, std::move(bytes)};
      return std::make_shared<LoadedMap>(map, std::move(settings), expected_queries_);
    }
    throw BadInput(Cat(
        "the map ", name,
        folder.empty() ? " is missing; put it beside the scenario, or give its folder with --maps"
                       : Cat(" is not in --maps ", folder)));
  }

  static std::shared_ptr<Bytes> OpenIfThere(const std::string& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) ? OpenFile(path) : nullptr;
  }

  std::string name_;
  decltype(Document::open_beside) open_beside_;
  Settings settings_;
  bool has_sizes_;
  int64_t expected_queries_;
  mutable std::mutex mutex_;
  mutable std::vector<ScenarioMap> maps_;
  mutable absl::flat_hash_map<std::string, size_t> places_;  // In `maps_`, by name.
  mutable int64_t kept_cells_ = 0;
  mutable std::minstd_rand random_;
};

// The first few lines that have anything on them.
std::vector<std::string_view> FirstScenarioLines(std::string_view head) {
  std::vector<std::string_view> lines;
  for (const absl::string_view line : absl::StrSplit(ToAbsl(head), '\n', absl::SkipWhitespace())) {
    lines.push_back(FromAbsl(line));
    if (lines.size() == 8) break;
  }
  return lines;
}

// A version line alone could be the title of a maze.
bool RecognisesScenario(std::string_view head, std::string_view name, const Settings&) {
  head = head.substr(0, 4096);
  if (!IsScenarioName(name) && head.find(".map") == std::string_view::npos) return false;
  const std::vector<std::string_view> lines = FirstScenarioLines(head);
  if (!lines.empty() && ScenarioVersion(lines[0])) return true;
  return std::ranges::any_of(lines, [&](std::string_view line) {
    const std::optional<bool> has_sizes = ScenarioHasSizes(line);
    const std::optional<ScenarioLine> query = ParseScenarioLine(line, has_sizes.value_or(true));
    return query && (IsScenarioName(name) || query->map.ends_with(".map"));
  });
}

Opened OpenScenario(const Document& document, const Settings& settings) {
  Cursor cursor;
  cursor.Open(*document.bytes, 0, {});
  std::optional<bool> has_sizes;
  Opened opened;
  for (const std::string_view line : FirstScenarioLines(cursor.TryPeek(4096))) {
    const std::optional<double> version = ScenarioVersion(line);
    if (version && *version != 0 && *version != 1) {
      throw BadInput(Cat("scenarios of version ", *version, " are not supported, only 0 and 1"));
    }
    if (!has_sizes) has_sizes = ScenarioHasSizes(line);
    if (const auto query = ParseScenarioLine(line, true)) {
      opened.batch_records = QueriesPerBatch(query->size->rows, query->size->cols);
    }
  }
  opened.decoder = std::make_shared<ScenarioDecoder>(document, settings, has_sizes.value_or(true));
  opened.convention = settings.moves ? "x before y" : "x before y, octile moves";
  return opened;
}

std::vector<std::string> MapsBeside(std::string_view name, const std::function<Document()>& open,
                                    const Settings& settings) {
  if (!IsScenarioName(name)) return {};
  std::vector<std::string> paths = MapsNamedBy(open());
  if (settings.maps.empty()) return paths;
  for (std::string& path : paths) path = std::filesystem::absolute(settings.maps) / path;
  return paths;
}

}  // namespace

Format MovingaiScenarioFormat() {
  return {.name = "movingai-scenario",
          .summary = "Moving AI .scen: queries on a .map beside it",
          .rank = Format::Rank::kKeyword,
          .is_text = true,
          .recognises = RecognisesScenario,
          .open = OpenScenario,
          .companions = MapsBeside};
}

}  // namespace bitmaze
