#include "io/answers/answer_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr double kTwoDecimalTolerance = 0.0051;

// "None" and "null" are not among them: a program prints those when it has failed to answer.
constexpr auto kNoRoutePhrases = std::to_array<std::string_view>(
    {"no", "nej", "no route", "no path", "no solution", "impossible", "infeasible", "unsolvable",
     "unreachable", "not reachable", "goal not reachable"});

constexpr auto kDirectionWords = std::to_array<std::pair<std::string_view, Step>>({
    {"down", Step::kDown},
    {"left", Step::kLeft},
    {"right", Step::kRight},
    {"up", Step::kUp},
    {"south", Step::kDown},
    {"west", Step::kLeft},
    {"east", Step::kRight},
    {"north", Step::kUp},
});

bool IsAnyOf(char symbol, std::string_view set) { return set.find(symbol) != set.npos; }

bool SameWord(std::string_view a, std::string_view b) {
  return a.size() == b.size() && absl::EqualsIgnoreCase(ToAbsl(a), ToAbsl(b));
}

// Without the spaces, quotes and emphasis around it, or a full stop.
std::string_view Undecorated(std::string_view text) {
  const size_t last = text.find_last_not_of(" \t\r\n\"'`*.,;");
  if (last == text.npos) return {};
  return text.substr(0, last + 1).substr(text.find_first_not_of(" \t\r\n\"'`*"));
}

// With the no-break spaces, minus signs and quotes of typeset text in ASCII.
std::string Untypeset(std::string_view text) {
  return absl::StrReplaceAll(ToAbsl(text), {{"\u00A0", " "},
                                            {"\u202F", " "},
                                            {"\u2212", "-"},
                                            {"\u2013", "-"},
                                            {"\u2018", "'"},
                                            {"\u2019", "'"},
                                            {"\u201C", "\""},
                                            {"\u201D", "\""}});
}

Claim LengthClaim(double number, std::string_view text) {
  if (number == -1) return {};
  const bool two_decimals = text.size() > 3 && text[text.size() - 3] == '.';
  return {.kind = Claim::Kind::kLength,
          .length = number,
          .least_tolerance = two_decimals ? kTwoDecimalTolerance : 0};
}

// Takes a direction's name off the front of `word`.
std::optional<Step> TakeDirection(std::string_view& word) {
  for (const auto& [name, step] : kDirectionWords) {
    if (!SameWord(word.substr(0, name.size()), name)) continue;
    word.remove_prefix(name.size());
    return step;
  }
  return std::nullopt;
}

// "down-left", "down_left" or "southwest".
std::optional<Step> DiagonalNamed(std::string_view word) {
  const std::optional<Step> first = TakeDirection(word);
  if (word.starts_with('-') || word.starts_with('_')) word.remove_prefix(1);
  const std::optional<Step> second = TakeDirection(word);
  if (!first || !second || !word.empty()) return std::nullopt;
  const Cell offset = After(After({}, *first), *second);
  if (offset.row == 0 || offset.col == 0) return std::nullopt;
  if (offset.row > 0) return offset.col < 0 ? Step::kDownLeft : Step::kDownRight;
  return offset.col < 0 ? Step::kUpLeft : Step::kUpRight;
}

// The step of each letter, plus one; 0 for any other byte.
constexpr std::array<uint8_t, 256> kLetterSteps = [] {
  std::array<uint8_t, 256> steps{};
  for (uint8_t step = 0; step < 4; ++step) {
    steps[static_cast<uint8_t>("DLRU"[step])] = steps[static_cast<uint8_t>("dlru"[step])] =
        step + 1;
  }
  return steps;
}();

}  // namespace

std::optional<double> ParseDecimal(std::string_view text) {
  double number = 0;
  const bool read = text.find_first_not_of("0123456789.+-eE") == text.npos &&
                    absl::SimpleAtod(ToAbsl(text), &number) && std::isfinite(number);
  return read ? std::optional(number) : std::nullopt;
}

std::optional<Claim> AnswerParser::Parse(std::string_view text, const Record& record) {
  std::string plain;
  const auto is_ascii = [](char symbol) { return absl::ascii_isascii(symbol); };
  if (!std::ranges::all_of(text, is_ascii)) text = plain = Untypeset(text);
  const std::string_view bare = Undecorated(text);
  const Moves moves = record.query.rules.moves;
  if (bare.empty()) return std::nullopt;
  if (const std::optional<double> number = ParseDecimal(bare)) {
    Claim claim = LengthClaim(*number, bare);
    if (unit_ == Unit::kCells) claim.length -= 1;
    return claim;
  }
  const auto is_text = [&](std::string_view phrase) { return SameWord(bare, phrase); };
  if (std::ranges::any_of(kNoRoutePhrases, is_text)) return Claim{};
  if (bare == "[]") return Claim{.kind = Claim::Kind::kMoves};
  if (ReadMoves(bare, moves != Moves::kFour)) {
    return Claim{.kind = Claim::Kind::kMoves, .moves = moves_};
  }
  if (ReadCells(bare)) return Claim{.kind = Claim::Kind::kCells, .cells = cells_};
  if (!ReadPainting(text, record.grid)) return std::nullopt;
  return Claim{.kind = Claim::Kind::kPainted, .painted = painted_.data()};
}

std::optional<Claim> AnswerParser::ParseCost(std::string_view text, const Record& record) {
  const std::optional<double> number = ParseDecimal(text);
  if (!number) return std::nullopt;
  const bool same_ends = std::ranges::equal(record.query.starts, record.query.goals);
  return *number == 0 && !same_ends ? Claim{} : LengthClaim(*number, text);
}

bool AnswerParser::ReadMoves(std::string_view text, bool diagonals) {
  const auto in_word = [&](char symbol) {
    return absl::ascii_isalpha(symbol) || (diagonals && (symbol == '-' || symbol == '_'));
  };
  moves_.clear();
  bool has_word = false;
  while (!text.empty()) {
    const size_t size = std::ranges::find_if_not(text, in_word) - text.begin();
    std::string_view word = text.substr(0, size);
    if (word.empty() && !IsAnyOf(text[0], " \t\r\n,;.[]()\"'<|>-")) return false;
    text.remove_prefix(std::max<size_t>(size, 1));
    if (word.ends_with('-')) word.remove_suffix(1);  // Of an arrow.
    if (word.empty()) continue;
    if (!ReadWord(word, diagonals)) return false;
    has_word = true;
  }
  return has_word;
}

bool AnswerParser::ReadWord(std::string_view word, bool diagonals) {
  const auto step_of = [](char letter) { return kLetterSteps[static_cast<uint8_t>(letter)]; };
  if (std::ranges::all_of(word, step_of)) {
    for (const char letter : word) moves_.push_back(static_cast<Step>(step_of(letter) - 1));
    return true;
  }
  if (SameWord(word, "inspect")) return true;  // PPNL's action at a goal, which is no move.
  std::string_view rest = word;
  std::optional<Step> step = TakeDirection(rest);
  if (!rest.empty()) step = diagonals ? DiagonalNamed(word) : std::nullopt;
  if (step) moves_.push_back(*step);
  return step.has_value();
}

// The two numbers of a cell have only a comma or spaces between them. Between two cells there is
// something else, so that a flat list of numbers is never taken for pairs.
bool AnswerParser::ReadCells(std::string_view text) {
  cells_.clear();
  const bool bracketed = text.starts_with('[') || text.starts_with('(');
  std::string_view inner_gap;
  for (bool is_row = true;; is_row = !is_row) {
    size_t digit = std::min(text.find_first_of("0123456789"), text.size());
    if (digit > 0 && digit < text.size() && text[digit - 1] == '-') --digit;
    const std::string_view gap = text.substr(0, digit);
    if (gap.find_first_not_of(is_row ? " \t\r\n,;[]()->" : " \t\r\n,") != gap.npos) return false;
    text.remove_prefix(digit);
    if (text.empty()) return is_row && cells_.size() >= (bracketed ? 1U : 2U);
    if (!cells_.empty() && (gap.empty() || (is_row && gap == inner_gap))) return false;
    if (is_row && bracketed && gap.find_first_of("[(") == gap.npos) return false;
    if (is_row) cells_.emplace_back();
    if (!is_row) inner_gap = gap;
    int64_t& number = is_row ? cells_.back().row : cells_.back().col;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return false;
    text.remove_prefix(end - text.data());
  }
}

bool AnswerParser::ReadPainting(std::string_view text, const Grid& grid) {
  if (std::ssize(text) < grid.cells() || text.find('S') == text.npos) return false;
  painted_.assign(grid.word_count(), 0);
  Cell cell;
  for (const char symbol : text) {
    if (symbol == '\r' || symbol == '\n') {
      if (cell.col != 0) return false;
      continue;
    }
    if (cell.row == grid.rows) return false;
    if (IsAnyOf(symbol, painted_symbols_)) {
      SetBit(&painted_[cell.row * grid.stride()], cell.col);
    } else if (!IsAnyOf(symbol, " .#SEGL")) {
      return false;
    }
    if (++cell.col == grid.cols) cell = {cell.row + 1, 0};
  }
  return cell.row == grid.rows;
}

}  // namespace bitmaze
