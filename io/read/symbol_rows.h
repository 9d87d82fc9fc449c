#pragma once

#include <cstdint>
#include <string_view>

#include "io/read/alphabet.h"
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

  // The vector path. `text` starts with rows of `cols` ASCII symbols, each followed by `gap`, which
  // has 0 to 4 bytes, such as "\n" or "\",\""; 128 bytes after it must be readable. Takes rows for
  // as long as they are exactly so, at most `most`, and returns how many. It never fails the
  // record for a symbol: it stops before a row with one that is unknown, not ASCII, a control
  // character, a backslash or an unnamed separator or quote, and leaves that row to Add.
  int64_t AddRegular(std::string_view text, int64_t cols, std::string_view gap,
                     int64_t most = INT64_MAX);

  // Settles the grid's height. Call it before RecordBuilder::Finish.
  void Finish();

  int64_t rows() const { return rows_; }
  int64_t cols() const { return cols_; }
  // Whether the symbol could still occur.
  bool Allows(char32_t symbol) const { return (alphabet_.Of(symbol).families & families_) != 0; }
  // Whether a space has been a cell, as far as the families tell.
  bool NeedsSpace() const {
    return (families_ & ~alphabet_.Of(' ').families) == 0 && !alphabet_.is_custom();
  }

 private:
  bool MakeRoom(int64_t cols);
  void AddByCharacter(std::string_view row, int64_t line);
  void Reject(std::string_view character, const Symbol& symbol, int64_t col, int64_t line);

  const Alphabet& alphabet_;
  RecordBuilder& builder_;
  uint64_t* words_ = nullptr;
  int64_t capacity_ = 0;  // In rows.
  int64_t rows_ = 0;
  int64_t cols_ = 0;
  uint8_t families_ = Alphabet::kAnyFamily;  // Those that every symbol so far belongs to.
};

}  // namespace bitmaze
