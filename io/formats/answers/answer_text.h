#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/grading/grade.h"
#include "engine/record.h"
#include "io/read/settings.h"

namespace bitmaze {

// A finite decimal number that is the whole text.
std::optional<double> ParseDecimal(std::string_view text);

// Whether the text is an answer that can be read without its maze, as all but a painted one can.
bool IsAnswer(std::string_view text);

// Whether the strings of a list are the moves of one route, and not an answer each.
bool IsOneRoute(std::span<const std::string_view> items);

// Reads one answer as people and models write it: a length, "no route" in its usual spellings,
// moves as letters, words or arrows, a list of cells, or the maze with its path painted in. Nothing
// is picked out of prose. A claim's views last until the next call.
class AnswerParser {
 public:
  explicit AnswerParser(const Settings& settings)
      : unit_(settings.unit), style_(settings.cells), painted_symbols_(settings.painted) {}

  std::optional<Claim> Parse(std::string_view text, const Record& record);
  // A scenario's cost, which is never in cells, and where 0 between different ends is no route.
  static std::optional<Claim> ParseCost(std::string_view text, const Record& record);

 private:
  bool ReadMoves(std::string_view text, bool diagonals);
  bool ReadWord(std::string_view word);
  void RereadAsList(std::string_view text);
  bool ReadCells(std::string_view text);
  bool ReadFlatCells(std::string_view text, const Grid& grid);

  Unit unit_;
  std::optional<CellStyle> style_;
  std::optional<std::string> painted_symbols_;
  std::string plain_;
  std::vector<Step> moves_;
  std::vector<Step> listed_;
  std::vector<Cell> cells_;
  std::vector<uint64_t> painted_;
};

}  // namespace bitmaze
