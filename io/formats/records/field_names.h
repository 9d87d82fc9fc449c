// What the keys of a record, and the headings of a table, stand for. Mazes, queries and answers
// share this one list.
#pragma once

#include <cstdint>
#include <string_view>

namespace bitmaze {

enum class FieldRole : uint8_t {
  kOther,
  kMaze,
  kMeta,  // An object with more fields.
  kRows,
  kCols,
  kShape,  // Rows and columns.
  kSize,   // A side, or two in the order of a cell's numbers.
  kBreak,
  kQuery,
  kIndex,
  kId,
  kAnswer,
  kPath,
  kLength,
  kReply,  // What a model wrote, which only --answer-field makes the answer.
  kStart,
  kGoal,
  kLever,
};

constexpr bool GivesAnEnd(FieldRole role) { return role >= FieldRole::kStart; }

struct FieldName {
  // What an end's field holds: whole cells, or one number of a cell.
  enum class Axis : uint8_t { kPair, kRow, kCol, kX, kY };
  // How surely the name has this role. It decides what a value that is no cell does to an end.
  enum class Fit : uint8_t {
    kSure,      // "start": the maze is invalid.
    kLikely,    // "from": the corners are ruled out.
    kPossible,  // "source": nothing.
  };

  FieldRole role = FieldRole::kOther;
  Axis axis = Axis::kPair;
  Fit fit = Fit::kSure;
  bool in_meta = false;  // As "metadata.start" is.
};

// Letter case, spaces and the signs _ - . # do not count.
FieldName LookUpField(std::string_view name);

// What --field and --answer-field name, as paths such as a.0.b; empty for the usual names.
struct FieldPaths {
  // The same, where a path takes the place of the usual names for its role.
  FieldName LookUp(std::string_view name) const;

  std::string_view maze;
  std::string_view answer = {};
};

// What is left of a path below its first step, if that is `name`; otherwise empty.
constexpr std::string_view PathBelow(std::string_view path, std::string_view name) {
  const bool is_step = path.size() > name.size() && path[name.size()] == '.';
  return is_step && path.starts_with(name) ? path.substr(name.size() + 1) : std::string_view();
}

}  // namespace bitmaze
