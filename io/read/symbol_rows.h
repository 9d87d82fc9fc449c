#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/alphabet.h"
#include "io/read/pack_rows.h"
#include "io/read/padding.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// Turns the rows of one maze, as symbols, into the grid and the marks of the builder's current
// record. A ragged row, an unknown symbol or a mixture of alphabets fails that record.
class SymbolRows {
 public:
  SymbolRows(const Alphabet& alphabet, RecordBuilder& builder)
      : alphabet_(alphabet), builder_(builder) {}

  // One row of UTF-8, a character a cell. 128 bytes after it must be readable.
  void Add(std::string_view row, int64_t line);
  // The same, but a row of fewer than `cols` cells has lost spaces at its end.
  void AddTrimmed(std::string_view row, int64_t cols, int64_t line);

  // The vector path. `text` starts with rows of `cols` ASCII symbols, each followed by `gap`, which
  // has 0 to 4 bytes, such as "\n" or "\",\""; 128 bytes after it must be readable. Takes rows for
  // as long as they are exactly so, at most `most`, and returns how many. It never fails the
  // record for a symbol: it stops before a row with any but one pair of symbols and marks, and
  // leaves that row to Add.
  int64_t AddRegular(std::string_view text, int64_t cols, std::string_view gap,
                     int64_t most = INT64_MAX) {
    AssertPadded(text);
    RowRun run = {.text = text.data(), .cols = cols, .pitch = cols + std::ssize(gap)};
    if (cols <= 0 || (rows_ > 0 && cols != cols_)) return 0;
    for (size_t at = 0; at < gap.size(); ++at) {
      run.gap |= uint32_t{static_cast<uint8_t>(gap[at])} << (8 * at);
      run.gap_mask |= uint32_t{0xff} << (8 * at);
    }
    return AddRun(run, text.data() + text.size(), most);
  }

  // Settles the grid's height and what its symbols mean. Call it before RecordBuilder::Finish.
  void Finish();

  int64_t rows() const { return rows_; }
  int64_t cols() const { return cols_; }
  // The first open symbol and the first wall; 0 for none.
  char32_t open() const { return first_[static_cast<size_t>(Role::kOpen)]; }
  char32_t wall() const { return first_[static_cast<size_t>(Role::kWall)]; }
  // The families that every symbol so far belongs to.
  uint8_t families() const { return families_; }

 private:
  using Role = Symbol::Role;

  // A cell whose meaning depends on the rest of the maze.
  struct Pending {
    char32_t code;
    Cell cell;
    int64_t line;
  };

  bool MakeRoom(int64_t cols);
  int64_t AddRun(RowRun& run, const char* end, int64_t most);
  bool Fits(SymbolPair pair) const;
  bool GuessAgain(std::string_view row, SymbolPair& pair) const;
  void Note(char32_t code, const Symbol& symbol);
  void AddByCharacter(std::string_view row, int64_t cols, int64_t line);
  std::optional<Role> Admit(const Pending& cell);
  std::optional<Role> AdmitOther(char32_t code, Role role);
  std::optional<Role> AdmitBesideUsual(const Pending& cell, const Symbol& symbol);
  bool MakeSpareOther(char32_t code);
  void SettlePending();
  bool IsDrawnPath() const;
  Medium FindMedium() const;
  std::string NameOf(char32_t code) const;
  void Reject(const Pending& cell);

  const Alphabet& alphabet_;
  RecordBuilder& builder_;
  uint64_t* words_ = nullptr;
  int64_t capacity_ = 0;  // In rows.
  int64_t rows_ = 0;
  int64_t cols_ = 0;
  std::array<char32_t, 2> first_ = {};  // By role.
  uint8_t families_ = Alphabet::kAnyFamily;
  bool has_several_others_ = false;  // Under a lone --wall or --open.
  std::vector<Pending> pending_;
};

}  // namespace bitmaze
