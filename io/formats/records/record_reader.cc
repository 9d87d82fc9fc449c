#include "io/formats/records/record_reader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/layout.h"
#include "io/formats/records/grid_string.h"
#include "io/formats/records/known_records.h"
#include "io/formats/records/statements.h"
#include "io/formats/records/token_mazes.h"
#include "io/formats/records/wall_fields.h"
#include "io/read/symbol_sets.h"

namespace bitmaze {
namespace {

// The list that a string holds, as a table's cell may; otherwise empty.
std::string_view ListIn(std::string_view text, const Alphabet& alphabet) {
  if (!text.starts_with("array(") && (!text.starts_with('[') || alphabet.Of('[').named)) return {};
  text = FromAbsl(absl::StripTrailingAsciiWhitespace(ToAbsl(text)));
  return IsCloser(text.back()) ? text : std::string_view();
}

// Only then are the maze's symbols needed as text, to compare it with.
bool MayHavePaintedAnswer(Fields fields, const Grid& grid) {
  return std::ranges::any_of(fields, [&](const Field& field) {
    return field.name.role == FieldRole::kAnswer && field.is_string &&
           std::ssize(field.text) >= grid.cells();
  });
}

}  // namespace

FieldPaths PathsOf(const Settings& settings) {
  return {settings.field, settings.wants_answers ? settings.answer_field : std::string_view()};
}

bool RecordReader::HasQuickPath() const {
  return dialect_ == nullptr && settings_.limits.nesting >= kQuickNesting &&
         (!settings_.shape || settings_.shape->cols == 1);
}

QuickExtent RecordReader::ReadQuickly(std::string_view text, int64_t line, RecordBuilder& builder) {
  if (!HasQuickPath()) return {};
  builder.Begin(settings_, line);
  const QuickExtent extent = text.starts_with('{')
                                 ? ReadQuickObject(text, alphabet_, builder, cells_, fields_, keys_)
                                 : ReadQuickMaze(text, alphabet_, builder, cells_);
  const Fields fields = fields_.fields();
  if (extent.size == 0 || fields.empty()) return extent;
  if (MayHavePaintedAnswer(fields, builder.grid()) || BestField(fields, FieldRole::kMaze))
    return {};
  StateLabels(fields, {}, builder);
  StateQuestion(fields, builder);
  return extent;
}

void RecordReader::Read(int64_t line, RecordBuilder& builder) {
  const bool is_named =
      !fields_.paths().maze.empty() || BestField(fields_.fields(), FieldRole::kMaze);
  for (const Dialect dialect : {dialect_, is_named ? nullptr : DescribeUnnamedRecord}) {
    if (dialect == nullptr) continue;
    own_settings_ = settings_;
    if (const auto record = dialect(fields_, own_settings_))
      return ReadDatasetRecord(*record, line, builder);
  }
  builder.Begin(settings_, line);
  const Field* const maze = ChooseMaze(builder);
  const std::string_view symbols = maze ? ReadMaze(*maze, alphabet_, line, builder) : "";
  StateLabels(fields_.fields(), symbols, builder);
  StateQuestion(fields_.fields(), builder);
}

void RecordReader::ReadBare(std::string_view value, int64_t line, RecordBuilder& builder) {
  fields_.AddValue({}, {FieldRole::kMaze}, value);
  Read(line, builder);
}

// A list wins over a string or a number, which may be the maze's name.
const Field* RecordReader::ChooseMaze(RecordBuilder& builder) {
  const auto rank = [](const Field& field) {
    return field.text.empty() ? 0 : IsOpener(field.text[0]) ? 2 : 1;
  };
  const Field* maze = nullptr;
  const Field* rival = nullptr;
  for (const Field& field : fields_.fields()) {
    if (field.name.role != FieldRole::kMaze) continue;
    if (maze == nullptr || rank(field) > rank(*maze)) {
      maze = &field;
      rival = nullptr;
    } else if (rank(field) == rank(*maze) && field.text != maze->text) {
      rival = &field;
    }
  }
  if (rival != nullptr) {
    builder.Fail(Cat("the record has both \"", maze->key, "\" and \"", rival->key,
                     "\"; choose the maze with --field"));
  } else if (maze == nullptr) {
    builder.Fail(settings_.field.empty()
                     ? "the record has no \"maze\", \"grid\", \"maps\" or \"matrix\"; name the "
                       "maze's key with --field"
                     : Cat("the record has no \"", settings_.field, "\", which --field names"));
  }
  return builder.failed() ? nullptr : maze;
}

void RecordReader::ReadDatasetRecord(const DatasetRecord& record, int64_t line,
                                     RecordBuilder& builder) {
  builder.Begin(own_settings_, line);
  Field* const answer = fields_.paths().answer.empty() ? fields_.Find(record.answer) : nullptr;
  if (answer != nullptr && answer->name.role != FieldRole::kMaze)
    answer->name = {FieldRole::kAnswer};
  const Field* maze =
      fields_.paths().maze.empty() && !record.maze.empty() ? fields_.Find(record.maze) : nullptr;
  if (maze == nullptr) maze = ChooseMaze(builder);
  std::string_view symbols;
  try {
    if (maze != nullptr && record.read != nullptr) {
      record.read(*maze, fields_.fields(), builder);
    } else if (maze != nullptr) {
      symbols = ReadMaze(*maze, Alphabet(own_settings_), line, builder);
    }
  } catch (const UsageError& error) {
    builder.Fail(Cat("with the record's own symbols, ", error.what()));
  }
  if (!record.refusal.empty()) builder.Fail(record.refusal);
  builder.SetCellHabit(record.cell_habit);
  StateLabels(fields_.fields(), symbols, builder);
  if (record.state != nullptr) record.state(fields_.fields(), builder);
}

// False if the maze is neither side flags nor tokens. It may add a field, and so move the others.
bool RecordReader::ReadUnusualMaze(const Field& maze, RecordBuilder& builder) {
  if (HoldsSideFlags(maze.text)) {
    ReadSideFlags(maze.text, builder);
    return true;
  }
  const std::optional<TokenMaze> tokens = FindTokenMaze(maze.text);
  if (!tokens) return false;
  ReadTokenMaze(*tokens, builder);
  if (!tokens->path.empty() && fields_.paths().answer.empty() &&
      !BestField(fields_.fields(), FieldRole::kAnswer)) {
    fields_.AddText("path", {FieldRole::kAnswer}, tokens->path);
  }
  return true;
}

// Returns the maze's symbols, unless no answer can be painted over them.
std::string_view RecordReader::ReadMaze(const Field& maze, const Alphabet& usual, int64_t line,
                                        RecordBuilder& builder) {
  using Form = JsonParser::Symbols::Form;
  if (ReadUnusualMaze(maze, builder)) return {};
  const SymbolSet* const set = SymbolSetOfMaze(maze.text, builder.settings());
  const Alphabet& alphabet = set != nullptr ? set->alphabet : usual;
  const Fields fields = fields_.fields();
  const std::string_view list = maze.is_string ? ListIn(maze.text, alphabet) : maze.text;
  std::string_view text = maze.text;
  Form form = Form::kFlat;
  if (!list.empty()) {
    if (HasQuickPath()) {
      if (ReadQuickMaze(list, alphabet, builder, cells_).size == list.size() &&
          !MayHavePaintedAnswer(fields, builder.grid())) {
        return {};
      }
      builder.Begin(builder.settings(), line);
    }
    std::string cause =
        fields_.parser().ReadSymbols(list, settings_.shape.has_value(), alphabet, symbols_);
    if (!cause.empty()) {
      Window window(list);
      if (!maze.key.empty() && settings_.field.empty() && list[0] == '[' &&
          FindMazeList(window, 0, settings_)) {
        cause += Cat("; if \"", maze.key, "\" is a list of mazes, name it with --field");
      }
      builder.Fail(cause);
      return {};
    }
    form = symbols_.form;
    const size_t size = symbols_.text.size();
    text = {symbols_.text.append(Cursor::kPadding, '\0').data(), size};
  }
  const bool is_flat = form == Form::kFlat && text.find('\n') == text.npos;
  if (is_flat && maze.key.empty() && !settings_.shape && !StatesShape(fields)) {
    builder.Fail("a maze is a list of rows; if this is a flattened grid, give --shape R,C");
  }
  if (list.empty() || form == Form::kRowsOfText) {
    text = WithoutSeparators(text, alphabet, builder, cells_);
  }
  if (builder.failed()) return {};
  if (form == Form::kFlat) {
    ReadGridString(text, !is_flat, fields, alphabet, builder);
  } else {
    ReadRowLines(text, alphabet, builder);
  }
  return text;
}

}  // namespace bitmaze
