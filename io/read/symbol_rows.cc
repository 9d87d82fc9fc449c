#include "io/read/symbol_rows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "absl/strings/str_format.h"
#include "engine/cat.h"
#include "io/read/bytes/encoding.h"
#include "io/read/pack_rows.h"

namespace bitmaze {
namespace {

std::string NameOfSymbol(std::string_view character) {
  const uint32_t code = FirstCharacter(character).code;
  if (code >= Character::kBroken) {
    return absl::StrFormat("byte 0x%02X, which is not UTF-8,", code - Character::kBroken);
  }
  if (code == ' ') return "' ' (space)";
  if (code < ' ' || (code >= 0x7f && code < 0xa0)) return absl::StrFormat("U+%04X", code);
  return Cat("'", character, "'", code < 0x80 ? "" : absl::StrFormat(" (U+%04X)", code));
}

std::string_view NameOfFamily(uint8_t families) {
  constexpr std::array<std::string_view, 5> kNames = {"0/1", "O/X", "./#", "space/#", "space/█"};
  return kNames[std::countr_zero(families)];
}

}  // namespace

void SymbolRows::Add(std::string_view row, int64_t line) {
  if (builder_.failed()) return;
  const auto is_ascii = [](char byte) { return static_cast<uint8_t>(byte) < 0x80; };
  const bool may_be_regular =
      rows_ > 0 ? std::ssize(row) == cols_ : std::ranges::all_of(row, is_ascii);
  if (!may_be_regular || AddRegular(row, std::ssize(row), "", 1) == 0) AddByCharacter(row, line);
}

void SymbolRows::AddByCharacter(std::string_view row, int64_t line) {
  const auto cols = static_cast<int64_t>(CountCharacters(row));
  if (rows_ > 0 && cols != cols_) {
    return builder_.Fail(
        Cat("row has ", cols, cols == 1 ? " cell" : " cells", ", expected ", cols_), line);
  }
  if (cols == 0) return builder_.Fail("a row has no cells", line);
  if (!MakeRoom(cols)) return;
  uint64_t* const words = words_ + rows_ * WordsPerRow(cols);
  std::fill_n(words, WordsPerRow(cols), 0);
  for (int64_t col = 0; col < cols; ++col) {
    const Character next = FirstCharacter(row);
    const Symbol& symbol = alphabet_.Of(next.code);
    if ((families_ & symbol.families) == 0)
      return Reject(row.substr(0, next.size), symbol, col, line);
    families_ &= symbol.families;
    if (symbol.role != Symbol::Role::kWall) SetBit(words, col);
    PlaceMark(symbol, {rows_, col}, builder_);
    row.remove_prefix(next.size);
  }
  ++rows_;
}

int64_t SymbolRows::AddRegular(std::string_view text, int64_t cols, std::string_view gap,
                               int64_t most) {
  if (cols <= 0 || (rows_ > 0 && cols != cols_)) return 0;
  RowRun run = {.text = text.data(), .cols = cols, .pitch = cols + std::ssize(gap)};
  for (size_t at = 0; at < gap.size(); ++at) {
    run.gap |= uint32_t{static_cast<uint8_t>(gap[at])} << (8 * at);
    run.gap_mask |= uint32_t{0xff} << (8 * at);
  }
  most = std::min(most, std::ssize(text) / run.pitch);
  int64_t taken = 0;
  while (taken < most && MakeRoom(cols)) {
    run.rows = std::min(most - taken, capacity_ - rows_);
    run.words = words_ + rows_ * WordsPerRow(cols);
    run.first_row = rows_;
    run.families = families_;
    const int64_t packed = PackRows(run, alphabet_, builder_);
    families_ = run.families;
    rows_ += packed;
    taken += packed;
    run.text += packed * run.pitch;
    if (packed < run.rows) break;
  }
  return taken;
}

void SymbolRows::Finish() {
  builder_.ResizeGrid(rows_, cols_, true);
  if (families_ == Alphabet::kDigits && builder_.settings().preset.empty()) {
    builder_.SetWallDigitAssumed();
  }
}

// For one more row. The first guess is a little more than a square.
bool SymbolRows::MakeRoom(int64_t cols) {
  constexpr int64_t kFirstWords = 1 << 17;
  if (builder_.failed()) return false;
  if (rows_ < capacity_ && cols == cols_) return true;
  if (rows_ == 0) {
    if (capacity_ > 0) builder_.NewGrid(1, 1);
    const int64_t stride = WordsPerRow(cols);
    capacity_ = (cols + 32) * stride <= kFirstWords ? cols + 32 : kFirstWords / stride + 1;
  } else {
    capacity_ *= 2;
  }
  cols_ = cols;
  words_ = builder_.ResizeGrid(capacity_, cols, false);
  return words_ != nullptr;
}

void SymbolRows::Reject(std::string_view character, const Symbol& symbol, int64_t col,
                        int64_t line) {
  const std::string what =
      Cat("symbol ", NameOfSymbol(character), " at row ", rows_, ", column ", col);
  if (symbol.families == 0) {
    builder_.Fail(Cat("unknown ", what, "; say what it is with --wall, --open, --start or --goal"),
                  line);
  } else {
    builder_.Fail(Cat(what, " is mixed with the symbols ", NameOfFamily(families_),
                      "; say which are walls with --wall, or name a drawn path with --painted"),
                  line);
  }
}

}  // namespace bitmaze
