#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

class SharedMap;

// An answer that a dataset stores, or that somebody submits.
struct Answer {
  enum class Kind : uint8_t {
    kText,     // `text` as people write it: a length, DDRR, "down right", a list of cells, -1.
    kCost,     // `text` is a published octile cost; 0 between different ends means no route.
    kCells,    // `cells` is the path, with both ends, in the user's coordinates.
    kPainted,  // `painted` has the raster's layout and marks the path, with or without its ends.
  };
  Kind kind = Kind::kText;
  std::string_view text;
  std::span<const Cell> cells;
  const uint64_t* painted = nullptr;
};

// What the records of one input have in common.
struct Origin {
  std::string source;            // The `source` column.
  std::string file;              // What errors name; differs from `source` for a file of queries.
  std::string_view format = {};  // A name in the table of formats.
  bool counts_queries = false;   // Records are numbered in the `query` column, and `index` is 0.
};

// Why a record has no answer before any search.
enum class Refusal : uint8_t { kNone, kInvalid, kLimit };

// What a record's fields say about which of them is its answer.
enum class AnswerField : uint8_t {
  kUsual,
  kNamed,      // It has the one that --answer-field names, though that may be empty.
  kAmbiguous,  // It has a stored answer and a model's reply, and neither is named.
};

// One of a record's own fields, for --keep.
struct KeptValue {
  // kJson is a list, an object, or an integer beyond 64 bits.
  enum class Kind : uint8_t { kAbsent, kNull, kText, kInteger, kReal, kBoolean, kJson };

  bool is_null() const { return kind <= Kind::kNull; }
  bool is_true() const { return text == "true" || text == "True"; }

  Kind kind = Kind::kAbsent;
  std::string_view text = {};  // A string's content; numbers and kJson are spelled as in JSON.
  std::string_view name = {};
};

// For a set of kinds.
constexpr uint32_t BitOf(KeptValue::Kind kind) { return 1U << static_cast<int>(kind); }

// How a dataset writes the cells of an answer, where no option says.
enum class CellHabit : uint8_t { kUsual, kFromOne, kFlat };

// A query on a grid, and where it came from. Its views live as long as its batch.
struct Record {
  Grid grid;  // Without words if refused; its size is then 0 where it is not known.
  Query query;
  SharedMap* shared = nullptr;  // Set where many records ask about this grid.
  // Moving AI's water: bit rows like the grid's, for the routes that start there.
  const uint64_t* other_terrain = nullptr;
  const Answer* answer = nullptr;
  const std::span<const KeptValue>* kept = nullptr;  // Null in a format without fields.
  const Origin* origin = nullptr;
  std::string_view id;
  std::string_view error;  // The cause of a refusal.
  int64_t index = 0;       // Position in its input, from 0.
  int64_t line = 0;        // Of its start, or of its fault, from 1; 0 in a binary file.
  Refusal refusal = Refusal::kNone;
  AnswerField answer_field = AnswerField::kUsual;
  CellHabit cell_habit = CellHabit::kUsual;
  bool wall_digit_assumed = false;  // A 0/1 grid for which nobody said which digit is the wall.
};

}  // namespace bitmaze
