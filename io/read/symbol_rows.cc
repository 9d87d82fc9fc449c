#include "io/read/symbol_rows.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/cat.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {

void SymbolRows::Add(std::string_view row, int64_t line) {
  if (builder_.failed()) return;
  const auto is_ascii = [](char byte) { return static_cast<uint8_t>(byte) < 0x80; };
  const bool may_be_regular =
      rows_ > 0 ? std::ssize(row) == cols_ : std::ranges::all_of(row, is_ascii);
  if (may_be_regular && AddRegular(row, std::ssize(row), "", 1) == 1) return;
  AddByCharacter(row, static_cast<int64_t>(CountCharacters(row)), line);
}

void SymbolRows::AddTrimmed(std::string_view row, int64_t cols, int64_t line) {
  if (cols == 0 || static_cast<int64_t>(CountCharacters(row)) >= cols) return Add(row, line);
  AddByCharacter(row, cols, line);
}

int64_t SymbolRows::AddRun(RowRun& run, const char* end, int64_t most) {
  SymbolPair& pair = builder_.likely_symbols();
  const auto guess_again = [&] {
    return GuessAgain({run.text, static_cast<size_t>(run.cols)}, pair);
  };
  if (end - run.text < run.pitch || (!Fits(pair) && !guess_again())) return 0;
  int64_t taken = 0;
  while (taken < most && end - run.text >= run.pitch && MakeRoom(run.cols)) {
    run.rows = std::min(most - taken, capacity_ - rows_);
    if (run.rows * run.pitch > end - run.text) run.rows = (end - run.text) / run.pitch;
    run.words = words_ + rows_ * WordsPerRow(run.cols);
    run.first_row = rows_;
    run.pair = pair;
    run.has_open = open() == static_cast<char32_t>(pair.open);
    run.has_wall = wall() == static_cast<char32_t>(pair.wall);
    const int64_t packed = PackRows(run, alphabet_, builder_);
    if (run.has_open) Note(pair.open, alphabet_.OfByte(pair.open));
    if (run.has_wall) Note(pair.wall, alphabet_.OfByte(pair.wall));
    rows_ += packed;
    taken += packed;
    run.text += packed * run.pitch;
    if (packed == run.rows) continue;
    // No other pair helps a row that lacks the gap.
    uint32_t after = 0;
    std::memcpy(&after, run.text + run.cols, sizeof after);
    if (run.text[0] == '\n' || (after & run.gap_mask) != run.gap || !guess_again()) break;
  }
  return taken;
}

// Whether the pair is an open symbol and a wall that agree with the maze's symbols so far, so that
// the vector path may read a row of them with no check for each cell.
[[gnu::always_inline]] inline bool SymbolRows::Fits(SymbolPair pair) const {
  const Symbol& open_symbol = alphabet_.OfByte(pair.open);
  const Symbol& wall_symbol = alphabet_.OfByte(pair.wall);
  const auto may_occur = [&](char code, const Symbol& symbol) {
    if (symbol.named) return true;
    const char32_t other = first_[static_cast<size_t>(symbol.role)];
    return other == static_cast<char32_t>(code) || (other == 0 && !symbol.spare);
  };
  return open_symbol.role == Role::kOpen &&
         (wall_symbol.role == Role::kWall || pair.wall == pair.open) &&
         (families_ & open_symbol.families & wall_symbol.families) != 0 &&
         families_ != Alphabet::kMinusOne && may_occur(pair.open, open_symbol) &&
         may_occur(pair.wall, wall_symbol);
}

// Takes the pair from a row. False unless that gives another one, which fits.
bool SymbolRows::GuessAgain(std::string_view row, SymbolPair& pair) const {
  std::array<char, 2> found = {};
  for (const char byte : row) {
    const Symbol& symbol = alphabet_.OfByte(byte);
    if (symbol.families == 0) return false;
    if (symbol.role > Role::kWall) continue;
    char& first = found[static_cast<size_t>(symbol.role)];
    if (first == 0) first = byte;
    if (found[0] != 0 && found[1] != 0) break;
  }
  const char open_byte = found[0] != 0 ? found[0] : pair.open;
  for (const char wall_byte : {found[1], found[1] != 0 ? found[1] : pair.wall, open_byte}) {
    const SymbolPair guess = {open_byte, wall_byte};
    if (!Fits(guess) || (found[1] != 0 && wall_byte != found[1])) continue;
    return std::exchange(pair, guess) != guess;
  }
  return false;
}

inline void SymbolRows::Note(char32_t code, const Symbol& symbol) {
  families_ &= symbol.families;
  char32_t& first = first_[static_cast<size_t>(symbol.role)];
  if (first == 0) first = code;
}

void SymbolRows::AddByCharacter(std::string_view row, int64_t cols, int64_t line) {
  if (rows_ > 0 && cols != cols_) {
    return builder_.Fail(
        Cat("row has ", cols, cols == 1 ? " cell" : " cells", ", expected ", cols_), line);
  }
  if (cols == 0) return builder_.Fail("a row has no cells", line);
  if (!MakeRoom(cols)) return;
  uint64_t* const words = words_ + rows_ * WordsPerRow(cols);
  std::fill_n(words, WordsPerRow(cols), 0);
  for (int64_t col = 0; col < cols; ++col) {
    const Character next = row.empty() ? Character{' ', 0} : FirstCharacter(row);
    row.remove_prefix(next.size);
    if (next.code != 0 && (next.code == open() || next.code == wall())) {
      words[col >> 6] |= uint64_t{next.code == open()} << (col & 63);
      continue;
    }
    const Pending cell = {next.code, {rows_, col}, line};
    const std::optional<Role> role = Admit(cell);
    if (!role) return Reject(cell);
    if (role != Role::kWall) SetBit(words, col);
    PlaceMark(*role, alphabet_.Of(next.code).letter, cell.cell, builder_);
  }
  ++rows_;
}

// Checks a symbol other than the maze's first open and wall symbols, and returns its role.
std::optional<Symbol::Role> SymbolRows::Admit(const Pending& cell) {
  const Symbol& symbol = alphabet_.Of(cell.code);
  if (symbol.role > Role::kWall) return symbol.role;
  if (symbol.spare) {
    if (std::ranges::find(pending_, cell.code, &Pending::code) != pending_.end()) {
      return MakeSpareOther(cell.code) ? std::optional(symbol.role) : std::nullopt;
    }
    pending_.push_back(cell);
    return Role::kOpen;
  }
  const bool is_second_number =
      families_ == Alphabet::kMinusOne && first_[static_cast<size_t>(symbol.role)] != 0;
  if (symbol.named && (families_ & symbol.families) != 0 && !is_second_number) {
    Note(cell.code, symbol);
    return symbol.role;
  }
  if (!alphabet_.is_custom()) return AdmitBesideUsual(cell, symbol);
  return symbol.families != 0 ? AdmitOther(cell.code, symbol.role) : std::nullopt;
}

// The opposite of a lone --wall or --open is one symbol or, if that names a number, all numbers.
std::optional<Symbol::Role> SymbolRows::AdmitOther(char32_t code, Role role) {
  char32_t& other = first_[static_cast<size_t>(role)];
  if (other == 0) {
    other = code;
    return role;
  }
  if (alphabet_.names_number() && Alphabet::IsNumber(other) && Alphabet::IsNumber(code)) {
    has_several_others_ = true;
    return role;
  }
  const bool is_same = code == OtherCase(other) && !builder_.settings().exact_case;
  return is_same ? std::optional(role) : std::nullopt;
}

// The two cases that the families do not cover: maze-dataset's path of X between walls of #, and a
// number that is open because -1 or inf is the wall.
std::optional<Symbol::Role> SymbolRows::AdmitBesideUsual(const Pending& cell,
                                                         const Symbol& symbol) {
  if (cell.code == 'X' && wall() == '#' && (families_ & Alphabet::kSpaceAndHash) != 0) {
    families_ = Alphabet::kSpaceAndHash;
    pending_.push_back(cell);
    return Role::kPainted;
  }
  if (!Alphabet::IsNumber(cell.code) || open() != 0) return std::nullopt;
  if (symbol.families == Alphabet::kMinusOne) {
    if (wall() != '1') return std::nullopt;
    const int64_t stride = WordsPerRow(cols_);
    for (int64_t at = 0; at < cell.cell.row * cols_ + cell.cell.col; ++at) {
      SetBit(words_ + at / cols_ * stride, at % cols_);
    }
    first_ = {'1', cell.code};
    families_ = Alphabet::kMinusOne;
    return Role::kWall;
  }
  if ((families_ & Alphabet::kMinusOne) == 0) return std::nullopt;
  first_[static_cast<size_t>(Role::kOpen)] = cell.code;
  families_ = Alphabet::kMinusOne;
  pending_.push_back(cell);
  return Role::kOpen;
}

// An A, B or F that is no end may still be the opposite of a lone --wall or --open.
bool SymbolRows::MakeSpareOther(char32_t code) {
  const Role role = alphabet_.Of(code).role;
  if (!alphabet_.is_lone() || !AdmitOther(code, role)) return false;
  const auto first = std::ranges::find(pending_, code, &Pending::code);
  if (role == Role::kWall) ClearBit(words_ + first->cell.row * WordsPerRow(cols_), first->cell.col);
  pending_.erase(first);
  return true;
}

void SymbolRows::Finish() {
  words_ = builder_.ResizeGrid(rows_, cols_, true);
  if (!pending_.empty() && words_ != nullptr) SettlePending();
  if (has_several_others_ && (open() == 0 || wall() == 0)) {
    const bool names_wall = wall() == 0;
    const Settings& settings = builder_.settings();
    builder_.Fail(Cat("the maze has several values, but not ", names_wall ? "--wall " : "--open ",
                      (names_wall ? settings.wall : settings.open).value_or(""),
                      "; if that is right, list the others in ", names_wall ? "--open" : "--wall"));
  }
  builder_.SetMedium(FindMedium());
  const bool has_digits = (families_ & ~Alphabet::kMinusOne) == Alphabet::kDigits;
  if (has_digits && builder_.settings().preset.empty()) builder_.SetWallDigitAssumed();
}

void SymbolRows::SettlePending() {
  const auto find = [&](char32_t code) {
    return std::ranges::find(pending_, code, &Pending::code);
  };
  const auto has = [&](char32_t code) { return find(code) != pending_.end(); };
  const auto take = [&](char32_t code) {
    const Cell cell = find(code)->cell;
    pending_.erase(find(code));
    return cell;
  };
  if (builder_.goal_count() == 0 && builder_.start_count() == 0 && has('A') && has('B')) {
    builder_.AddStart(take('A'));
    builder_.AddGoal(take('B'));
  } else if (builder_.goal_count() == 0 && builder_.start_count() == 1 && has('F')) {
    builder_.AddGoal(take('F'));
  }
  for (const char32_t code : {U'A', U'B', U'F'}) {
    if (has(code) && !MakeSpareOther(code)) return Reject(*find(code));
  }
  if (pending_.empty()) return;
  if (pending_[0].code == 'X' ? !IsDrawnPath() : wall() == 0) Reject(pending_[0]);
}

// Whether the pending cells are an unbranched line through a lattice.
bool SymbolRows::IsDrawnPath() const {
  if (!CountRooms(builder_.grid())) return false;
  std::vector<uint64_t> words(builder_.grid().word_count());
  const Grid line = {words.data(), rows_, cols_};
  const auto draw = [&](Cell cell) { SetBit(&words[cell.row * line.stride()], cell.col); };
  std::ranges::for_each(builder_.MarkedCells(), draw);
  std::ranges::for_each(pending_, draw, &Pending::cell);
  return std::ranges::all_of(pending_, [&](const Pending& on_line) {
    return std::ranges::count_if(kDefaultOrder, [&](Step step) {
             const Cell next = After(on_line.cell, step);
             return line.Contains(next) && line.IsOpen(next);
           }) == 2;
  });
}

inline Medium SymbolRows::FindMedium() const {
  if (alphabet_.names_space() ? alphabet_.Of(' ').role == Role::kOpen : open() == ' ') {
    return Medium::kSpaces;
  }
  const bool has_numbers = alphabet_.is_custom()
                               ? alphabet_.names_number()
                               : Alphabet::IsNumber(open()) || Alphabet::IsNumber(wall());
  return has_numbers ? Medium::kValues : Medium::kSymbols;
}

// For one more row. The first guess is a little more than a square.
inline bool SymbolRows::MakeRoom(int64_t cols) {
  constexpr int64_t kFirstWords = 1 << 17;
  if (builder_.failed()) return false;
  if (rows_ < capacity_ && cols == cols_) return true;
  if (rows_ == 0) {
    if (capacity_ > 0) builder_.NewGrid(1, 1);
    const int64_t stride = WordsPerRow(cols);
    capacity_ = cols < kFirstWords && (cols + 32) * stride <= kFirstWords
                    ? cols + 32
                    : kFirstWords / stride + 1;
  } else {
    capacity_ *= 2;
  }
  cols_ = cols;
  words_ = builder_.ResizeGrid(capacity_, cols, false);
  return words_ != nullptr;
}

std::string SymbolRows::NameOf(char32_t code) const {
  if (code >= Character::kBroken) {
    return absl::StrFormat("byte 0x%02X, which is not UTF-8,", code - Character::kBroken);
  }
  if (Alphabet::IsNumber(code)) return Cat("'", alphabet_.NumberText(code), "'");
  if (code == ' ') return "' ' (space)";
  std::string number = absl::StrFormat("U+%04X", static_cast<uint32_t>(code));
  if (code < ' ' || (code >= 0x7f && code < 0xa0)) return number;
  return Cat("'", Utf8Of(code), "'", code < 0x80 ? "" : Cat(" (", number, ")"));
}

void SymbolRows::Reject(const Pending& cell) {
  // A number that could only have been open beside -1 is the earlier fault.
  const auto number = std::ranges::find_if(pending_, Alphabet::IsNumber, &Pending::code);
  const Pending& bad = number != pending_.end() && wall() == 0 ? *number : cell;
  const Symbol& symbol = alphabet_.Of(bad.code);
  const std::string what =
      Cat("symbol ", NameOf(bad.code), " at row ", bad.cell.row, ", column ", bad.cell.col);
  std::string cause;
  if (alphabet_.is_lone() && symbol.families != 0) {
    const bool is_open = symbol.role == Role::kOpen;
    cause = Cat(what, " is a second unnamed one, after ", NameOf(is_open ? open() : wall()),
                "; list them in ", is_open ? "--open" : "--wall",
                ", or name marks with --start and --goal");
  } else if (alphabet_.is_custom()) {
    cause = Cat("unknown ", what, ": the symbols are ", DescribeSymbols(builder_.settings()),
                "; add it to one of those, or name a mark with --start, --goal or --lever");
  } else if (symbol.families != 0) {
    cause = Cat(what, " is mixed with ", NameOf(wall() != 0 ? wall() : open()),
                open() != 0 && wall() != 0 ? Cat(" and ", NameOf(open())) : "",
                "; list the symbols with --wall and --open, or name a drawn path with --painted");
  } else if (Alphabet::IsNumber(bad.code)) {
    cause = Cat("unknown ", what, "; name the wall's value, such as --wall 0, or marks with ",
                "--start and --goal");
  } else {
    cause = Cat("unknown ", what, "; say what it is with --wall, --open, --start or --goal");
  }
  builder_.Fail(cause, bad.line);
}

}  // namespace bitmaze
