#include "io/formats/answers/answer_text.h"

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

constexpr std::string_view kBetweenMoves = " \t\r\n,;.[]()\"'<|>-";
constexpr std::string_view kNoMove = "inspect";  // PPNL's action at a goal.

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

// The step of each letter, plus one; 0 for any other byte.
constexpr std::array<uint8_t, 256> kLetterSteps = [] {
  std::array<uint8_t, 256> steps{};
  for (uint8_t step = 0; step < 4; ++step) {
    steps[static_cast<uint8_t>("DLRU"[step])] = steps[static_cast<uint8_t>("dlru"[step])] =
        step + 1;
  }
  return steps;
}();

uint8_t LetterStep(char letter) { return kLetterSteps[static_cast<uint8_t>(letter)]; }

// Takes a direction's name or letter off the front of `word`.
std::optional<Step> TakeDirection(std::string_view& word) {
  for (const auto& [name, step] : kDirectionWords) {
    if (!SameWord(word.substr(0, name.size()), name)) continue;
    word.remove_prefix(name.size());
    return step;
  }
  if (word.empty() || LetterStep(word[0]) == 0) return std::nullopt;
  const auto step = static_cast<Step>(LetterStep(word[0]) - 1);
  word.remove_prefix(1);
  return step;
}

// "down" or "D", or a diagonal: "down-left", "down_left", "down left", "southwest" or "DL".
std::optional<Step> MoveNamed(std::string_view name) {
  const std::optional<Step> first = TakeDirection(name);
  if (!first || name.empty()) return first;
  if (IsAnyOf(name[0], "-_ ")) name.remove_prefix(1);
  const std::optional<Step> second = TakeDirection(name);
  if (!second || !name.empty()) return std::nullopt;
  const Cell offset = After(After({}, *first), *second);
  if (offset.row == 0 || offset.col == 0) return std::nullopt;
  if (offset.row > 0) return offset.col < 0 ? Step::kDownLeft : Step::kDownRight;
  return offset.col < 0 ? Step::kUpLeft : Step::kUpRight;
}

// Takes the text up to the next separator, and gives it without `padding` at its ends.
std::string_view TakeItem(std::string_view& text, std::string_view separators,
                          std::string_view padding) {
  const std::string_view item = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(item.size() + 1, text.size()));
  const size_t last = item.find_last_not_of(padding);
  if (last == item.npos) return {};
  return item.substr(0, last + 1).substr(item.find_first_not_of(padding));
}

}  // namespace

std::optional<double> ParseDecimal(std::string_view text) {
  double number = 0;
  const bool read = text.find_first_not_of("0123456789.+-eE") == text.npos &&
                    absl::SimpleAtod(ToAbsl(text), &number) && std::isfinite(number);
  return read ? std::optional(number) : std::nullopt;
}

bool IsAnswer(std::string_view text) { return AnswerParser({}).Parse(text, {}).has_value(); }

bool IsOneRoute(std::span<const std::string_view> items) {
  AnswerParser parser({});
  bool has_lone_move = false;
  for (const std::string_view item : items) {
    const std::optional<Claim> claim = parser.Parse(item, {});
    if (!claim || SameWord(item, kNoMove)) continue;
    if (!MoveNamed(Undecorated(item))) return false;
    has_lone_move = has_lone_move || claim->moves.size() == 1;
  }
  return has_lone_move;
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
  if (ReadCells(bare)) {
    for (Cell& cell : cells_) cell = WrittenCell(style_, cell.row, cell.col);
    return Claim{.kind = Claim::Kind::kCells, .cells = cells_};
  }
  if (!ReadPainting(text, record.grid)) return std::nullopt;
  return Claim{.kind = Claim::Kind::kPainted, .painted = painted_.data()};
}

std::optional<Claim> AnswerParser::ParseCost(std::string_view text, const Record& record) {
  const std::optional<double> number = ParseDecimal(text);
  if (!number) return std::nullopt;
  const bool same_ends = std::ranges::equal(record.query.starts, record.query.goals);
  return *number == 0 && !same_ends ? Claim{} : LengthClaim(*number, text);
}

// A diagonal is read as one under any rules, so that the grader can refuse it.
bool AnswerParser::ReadMoves(std::string_view text, bool diagonals) {
  const auto in_word = [](char symbol) {
    return absl::ascii_isalpha(symbol) || symbol == '-' || symbol == '_';
  };
  moves_.clear();
  int64_t words = 0;
  std::string_view chain;  // Such as "down-down-right", which must be the only word.
  for (std::string_view rest = text; !rest.empty();) {
    const size_t size = std::ranges::find_if_not(rest, in_word) - rest.begin();
    std::string_view word = rest.substr(0, size);
    if (word.empty() && !IsAnyOf(rest[0], kBetweenMoves)) return false;
    rest.remove_prefix(std::max<size_t>(size, 1));
    while (word.ends_with('-')) word.remove_suffix(1);    // Of an arrow.
    while (word.starts_with('-')) word.remove_prefix(1);  // A bullet.
    if (word.empty()) continue;
    ++words;
    if (!ReadWord(word)) chain = word;
    if (!chain.empty() && (diagonals || words > 1)) return false;
  }
  for (; !chain.empty(); ++words) {
    if (!ReadWord(TakeItem(chain, "-", ""))) return false;
  }
  if (words > 1) RereadAsList(text);
  return words > 0;
}

bool AnswerParser::ReadWord(std::string_view word) {
  if (std::ranges::all_of(word, LetterStep)) {
    for (const char letter : word) moves_.push_back(static_cast<Step>(LetterStep(letter) - 1));
    return true;
  }
  const std::optional<Step> step = MoveNamed(word);
  if (step) moves_.push_back(*step);
  return step || SameWord(word, kNoMove);
}

// Where every item of a list names one move, "DR" and "down right" are diagonals.
void AnswerParser::RereadAsList(std::string_view text) {
  for (const std::string_view separators : {",;\n|>", " \t", "-"}) {
    listed_.clear();
    int64_t items = 0;
    bool all_moves = true;
    for (std::string_view rest = text; !rest.empty() && (all_moves || items < 2);) {
      const std::string_view item = TakeItem(rest, separators, kBetweenMoves);
      if (item.empty() || SameWord(item, kNoMove)) continue;
      ++items;
      const std::optional<Step> step = MoveNamed(item);
      if (step) listed_.push_back(*step);
      all_moves = all_moves && step.has_value();
    }
    if (items < 2) continue;
    if (all_moves && listed_.size() < moves_.size()) moves_.swap(listed_);
    return;
  }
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
