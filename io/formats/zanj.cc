// An archive of the maze-dataset library: walls between cells, and a stored solution for each maze.
#include <cstring>
#include <memory>
#include <utility>

#include "engine/errors.h"
#include "io/formats/archives/zanj_mazes.h"
#include "io/formats/archives/zip_records.h"
#include "io/formats/numpy/array_maze.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

// Reads what ZanjMazes writes, in which every record is whole.
class ZanjDecoder : public Decoder {
 public:
  explicit ZanjDecoder(Settings settings) : settings_(std::move(settings)) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    ZanjMaze maze;
    std::memcpy(&maze, Whole(cursor, sizeof(maze)), sizeof(maze));
    const int64_t cells = maze.rows * maze.cols;
    const size_t size = sizeof(maze) + 2 * cells + maze.solution_cells * sizeof(Cell);
    const char* const links = Whole(cursor, size) + sizeof(maze);

    builder.Begin(settings_, 0);
    DecodeLinks({links, {}, maze.rows, maze.cols, maze.cols, 1, cells}, builder);
    if (maze.has_bad_length != 0) builder.Fail("the stored length of its solution is out of range");
    if (maze.has_ends != 0 && !builder.failed()) {
      builder.SetStart({2 * maze.start.row + 1, 2 * maze.start.col + 1});
      builder.SetGoal({2 * maze.goal.row + 1, 2 * maze.goal.col + 1});
    }
    if (settings_.wants_answers && maze.solution_cells > 0) {
      Cell* const solution = builder.arena().Allocate<Cell>(maze.solution_cells);
      std::memcpy(solution, links + 2 * cells, maze.solution_cells * sizeof(Cell));
      builder.SetAnswerCells({solution, static_cast<size_t>(maze.solution_cells)});
    }
    builder.Finish();
    cursor.Skip(size);
  }

 private:
  static const char* Whole(Cursor& cursor, size_t size) {
    const std::string_view bytes = cursor.Peek(size);
    if (bytes.size() < size) throw BadInput("the archive has changed since it was last read");
    return bytes.data();
  }

  Settings settings_;
};

bool IsZanj(std::string_view head, std::string_view name, const Settings& /*settings*/) {
  const std::optional<std::string_view> first = FirstNameInZip(head);
  return first && (first->starts_with("__zanj") || name.ends_with(".zanj"));
}

Opened OpenZanj(const Document& document, const Settings& settings) {
  if (!FirstNameInZip(document.bytes->ReadString(0, 4))) throw BadInput("this is not a .zanj file");
  return {.decoder = std::make_shared<ZanjDecoder>(settings),
          .bytes = WindowOn(ZanjMazes(Archive::Zip(document.bytes), settings)),
          .convention = "walls between cells, in cells"};
}

}  // namespace

Format ZanjFormat() {
  return {.name = "zanj",
          .summary = "a maze-dataset archive, with its solutions",
          .rank = Format::Rank::kDataset,
          .is_archive = true,
          .recognises = IsZanj,
          .open = OpenZanj};
}

}  // namespace bitmaze
