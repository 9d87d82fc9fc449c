// The member __zanj__.json describes the dataset. An array in it is written out in place, or is
// {"$ref": NAME} for a .npy member. The layouts are:
//   MazeDataset                    a list `mazes` of objects, each with its own arrays
//   MazeDataset:minimal            stacks of links, of lengths, and of padded solutions
//   MazeDataset:minimal_soln_cat   the same, with the solutions end to end and the ends apart
#include "io/formats/archives/zanj_mazes.h"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/numpy/array_view.h"
#include "io/formats/numpy/joined_arrays.h"

namespace bitmaze {
namespace {

using JsonValue = simdjson::dom::element;

constexpr int64_t kAnySide = -1;

[[noreturn]] void BadZanj(std::string_view what) {
  throw BadInput(Cat("not a sound maze-dataset archive: ", what));
}

std::optional<JsonValue> FieldOf(JsonValue object, std::string_view key) {
  JsonValue value;
  if (object[key].get(value) != simdjson::SUCCESS || value.is_null()) return std::nullopt;
  return value;
}

std::string TextOf(JsonValue object, std::string_view key) {
  std::string_view text;
  return object[key].get(text) == simdjson::SUCCESS ? std::string(text) : std::string();
}

std::shared_ptr<Bytes> MemberOf(Archive& archive, const std::string& name) {
  std::shared_ptr<Bytes> bytes = archive.Open(name);
  if (bytes) return bytes;
  if (archive.kind() == ArchiveKind::kCutZip) BadZanj(Cat("it is cut short before ", name));
  BadZanj(Cat("it has no ", name));
}

// Appends the numbers of nested lists. The first list at each depth sets that side of the shape.
void Flatten(JsonValue value, size_t depth, std::vector<int64_t>& shape, std::vector<double>& out) {
  simdjson::dom::array list;
  if (value.get(list) == simdjson::SUCCESS) {
    int64_t size = 0;
    if (depth == shape.size() && out.empty()) shape.resize(depth + 1, kAnySide);
    if (depth >= shape.size()) BadZanj("an array is ragged");
    for (const JsonValue item : list) {
      Flatten(item, depth + 1, shape, out);
      ++size;
    }
    if (shape[depth] == kAnySide) shape[depth] = size;
    if (shape[depth] != size) BadZanj("an array is ragged");
    return;
  }
  double number = 0;
  if (value.is_bool()) {
    number = value.get_bool().value_unsafe() ? 1 : 0;
  } else if (value.get(number) != simdjson::SUCCESS) {
    throw BadInput(
        "an array is not lists of numbers; save it with the default internal_array_mode");
  }
  if (depth != shape.size()) BadZanj("an array is ragged");
  out.push_back(number);
}

ArrayCursor ArrayOf(Archive& archive, JsonValue object, const std::string& key,
                    const std::vector<int64_t>& sides) {
  const std::optional<JsonValue> value = FieldOf(object, key);
  if (!value) BadZanj(Cat("it has no ", key));
  NpyArray array;
  if (const std::string member = TextOf(*value, "$ref"); !member.empty()) {
    array = OpenNpy(MemberOf(archive, member));
  } else {
    std::vector<double> numbers;
    Flatten(FieldOf(*value, "data").value_or(*value), 0, array.shape, numbers);
    array.type = {ElementType::Kind::kFloat, sizeof(double)};
    const auto* const first = reinterpret_cast<const char*>(numbers.data());
    array.bytes = BytesInMemory({first, first + numbers.size() * sizeof(double)});
  }
  if (!std::equal(
          sides.begin(), sides.end(), array.shape.begin(), array.shape.end(),
          [](int64_t wanted, int64_t side) { return wanted == kAnySide || wanted == side; })) {
    BadZanj(Cat(key, " has the shape ", ShapeText(array.shape)));
  }
  return {key, std::move(array)};
}

// What is not a whole number becomes -1, which is no length and lies outside every grid.
int64_t TakeWhole(ArrayCursor& array) {
  const double value = array.TakeNumber();
  return value >= 0 && value < 1e15 && value == std::floor(value) ? static_cast<int64_t>(value)
                                                                  : -1;
}

Cell TakeCell(ArrayCursor& array) { return {TakeWhole(array), TakeWhole(array)}; }

// Writes records from arrays that stand at their first elements.
class ZanjStream : public RecordStream {
 public:
  ZanjStream(std::shared_ptr<Archive> archive, Settings settings)
      : archive_(std::move(archive)), settings_(std::move(settings)) {}

 protected:
  void CheckSize(int64_t count, int64_t bytes_each) const {
    CheckWholeRecord(std::min(count, INT64_MAX / 64) * bytes_each, settings_);
  }

  // Takes the solution's cells, and its ends unless the maze has its own.
  void AppendMaze(ZanjMaze maze, ArrayCursor& links, ArrayCursor* solution, std::string& out) {
    const std::vector<int64_t>& shape = links.array().shape;
    maze.rows = shape[shape.size() - 2];
    maze.cols = shape.back();
    if (maze.rows == 0 || maze.cols == 0) BadZanj("a maze has no cells");
    const ElementType type = links.array().type;
    CheckSize(2 * maze.rows * maze.cols, type.size);
    CheckSize(maze.solution_cells, sizeof(Cell));
    cells_.clear();
    for (int64_t i = 0; i < maze.solution_cells; ++i) cells_.push_back(TakeCell(*solution));
    if (maze.has_ends == 0 && !cells_.empty()) {
      maze.has_ends = 1;
      maze.start = cells_.front();
      maze.goal = cells_.back();
    }
    out.append(reinterpret_cast<const char*>(&maze), sizeof(maze));
    const std::string_view elements = links.Take(2 * maze.rows * maze.cols);
    if (type.size == 1) {
      out += elements;
    } else {
      for (size_t at = 0; at < elements.size(); at += type.size) {
        out += static_cast<char>(ReadNumber(type, &elements[at]) != 0);
      }
    }
    out.append(reinterpret_cast<const char*>(cells_.data()), cells_.size() * sizeof(Cell));
  }

  bool End() const {
    if (archive_->kind() == ArchiveKind::kCutZip) BadZanj("it is cut short");
    return false;
  }

  std::shared_ptr<Archive> archive_;
  Settings settings_;

 private:
  std::vector<Cell> cells_;
};

class StackedZanj : public ZanjStream {
 public:
  StackedZanj(const std::shared_ptr<Archive>& archive, const Settings& settings, JsonValue root,
              bool padded)
      : ZanjStream(archive, settings),
        links_(ArrayOf(*archive, root, "maze_connection_lists", {kAnySide, 2, kAnySide, kAnySide})),
        left_(links_.array().shape[0]),
        lengths_(ArrayOf(*archive, root, "maze_solution_lengths", {left_})),
        solutions_(padded ? ArrayOf(*archive, root, "maze_solutions", {left_, kAnySide, 2})
                          : ArrayOf(*archive, root, "maze_solutions_concat", {kAnySide, 2})) {
    if (!padded) ends_ = ArrayOf(*archive, root, "maze_endpoints", {left_, 2, 2});
    CheckSize(solutions_.item_elements(), solutions_.array().type.size);
  }

 private:
  bool AppendRecord(std::string& out) override {
    if (left_-- == 0) {
      for (ArrayCursor* array : {&links_, &lengths_, &solutions_}) array->Finish();
      if (ends_) ends_->Finish();
      return End();
    }
    ZanjMaze maze = {.solution_cells = TakeWhole(lengths_)};
    if (ends_) {
      if (maze.solution_cells < 0) BadZanj("the length of a solution is not a count");
      maze.has_ends = 1;
      maze.start = TakeCell(*ends_);
      maze.goal = TakeCell(*ends_);
      AppendMaze(maze, links_, &solutions_, out);
      return true;
    }
    const int64_t room = solutions_.array().shape[1];
    if (maze.solution_cells < 1 || maze.solution_cells > room) maze = {.has_bad_length = 1};
    AppendMaze(maze, links_, &solutions_, out);
    solutions_.Take(2 * (room - maze.solution_cells));  // The padding is not zeros, but anything.
    return true;
  }

  ArrayCursor links_;
  int64_t left_;
  ArrayCursor lengths_;
  ArrayCursor solutions_;
  std::optional<ArrayCursor> ends_;
};

class ListedZanj : public ZanjStream {
 public:
  // `parser` holds `root`.
  ListedZanj(const std::shared_ptr<Archive>& archive, const Settings& settings,
             std::unique_ptr<simdjson::dom::parser> parser, JsonValue root)
      : ZanjStream(archive, settings), parser_(std::move(parser)) {
    const JsonValue mazes = FieldOf(root, "mazes").value_or(root);
    simdjson::dom::array list;
    if (mazes.get(list) == simdjson::SUCCESS) {
      next_ = list.begin();
      end_ = list.end();
    } else if (const std::string member = TextOf(mazes, "$ref"); !member.empty()) {
      lines_ = MemberOf(*archive, member);  // A long list is a member of JSON Lines.
      cursor_.Open(*lines_, 0, {.longest_line = settings.limits.record_bytes, .release = true});
    } else {
      BadZanj("it has no list of mazes");
    }
  }

 private:
  std::optional<JsonValue> NextObject() {
    if (!lines_) return next_ != end_ ? std::optional(*next_++) : std::nullopt;
    const std::string_view line = cursor_.PeekLine();
    if (line.empty()) return std::nullopt;
    JsonValue object;
    if (parser_->parse(line.data(), line.size(), false).get(object) != simdjson::SUCCESS) {
      BadZanj("a maze is not JSON");
    }
    cursor_.Skip(line.size(), 1);
    return object;
  }

  Cell CellOf(JsonValue object, const std::string& key) {
    ArrayCursor array = ArrayOf(*archive_, object, key, {2});
    return TakeCell(array);
  }

  bool AppendRecord(std::string& out) override {
    const std::optional<JsonValue> object = NextObject();
    if (!object) return End();
    ArrayCursor links = ArrayOf(*archive_, *object, "connection_list", {2, kAnySide, kAnySide});
    ZanjMaze maze;
    if (FieldOf(*object, "start_pos")) {
      maze = {
          .has_ends = 1, .start = CellOf(*object, "start_pos"), .goal = CellOf(*object, "end_pos")};
    }
    std::optional<ArrayCursor> solution;
    if (FieldOf(*object, "solution")) {
      solution = ArrayOf(*archive_, *object, "solution", {kAnySide, 2});
      maze.solution_cells = solution->array().shape[0];
    }
    AppendMaze(maze, links, solution ? &*solution : nullptr, out);
    links.Finish();
    if (solution) solution->Finish();
    return true;
  }

  std::unique_ptr<simdjson::dom::parser> parser_;
  simdjson::dom::array::iterator next_ = {};
  simdjson::dom::array::iterator end_ = {};
  std::shared_ptr<Bytes> lines_;
  Cursor cursor_;
};

std::string ReadDescription(Archive& archive, const Settings& settings) {
  const std::unique_ptr<Stream> stream = StreamOf(MemberOf(archive, "__zanj__.json"));
  std::string text;
  std::string piece(1 << 16, '\0');
  while (const size_t size = stream->Read(piece.data(), piece.size())) {
    CheckWholeRecord(static_cast<int64_t>(text.size() + size), settings);
    text.append(piece, 0, size);
  }
  return text;
}

}  // namespace

std::unique_ptr<Stream> ZanjMazes(const std::shared_ptr<Archive>& archive,
                                  const Settings& settings) {
  auto parser = std::make_unique<simdjson::dom::parser>();
  const std::string description = ReadDescription(*archive, settings);
  JsonValue root;
  if (parser->parse(description).get(root) != simdjson::SUCCESS)
    BadZanj("__zanj__.json is not JSON");
  std::string layout = TextOf(root, "__muutils_format__");
  if (layout.empty()) layout = TextOf(root, "__format__");  // In older files.
  if (layout == "MazeDataset") {
    return std::make_unique<ListedZanj>(archive, settings, std::move(parser), root);
  }
  const bool padded = layout == "MazeDataset:minimal";
  if (!padded && layout != "MazeDataset:minimal_soln_cat") {
    throw BadInput(Cat("the archive holds a '", layout.substr(0, 60), "', not a MazeDataset"));
  }
  return std::make_unique<StackedZanj>(archive, settings, root, padded);
}

}  // namespace bitmaze
