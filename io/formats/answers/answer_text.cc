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
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/scale.h"
#include "io/formats/answers/answer_wording.h"
#include "io/formats/answers/painted_text.h"

namespace bitmaze {
namespace {

constexpr double kTwoDecimalTolerance = 0.0051;

constexpr std::string_view kBetweenMoves = " \t\r\n,;.[]()\"'<|>-";
// PPNL's action at a goal, the end of MaxRL's words, and words that only join moves.
constexpr auto kNoMoves = std::to_array<std::string_view>(
    {"inspect", "done", "eos", "move", "go", "then", "and", "step", "steps", "times", "x"});
// Runs such as D999999999 may not make more moves than this, beyond those that the text spells out.
constexpr size_t kMostRepeats = size_t{1} << 22;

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

bool IsNoMove(std::string_view word) {
  return std::ranges::any_of(kNoMoves,
                             [&](std::string_view other) { return SameWord(word, other); });
}

// Without the spaces, quotes and emphasis around it, or a full stop.
std::string_view Undecorated(std::string_view text) {
  const size_t last = text.find_last_not_of(" \t\r\n\"'`*_.,;");
  if (last == text.npos) return {};
  return text.substr(0, last + 1).substr(text.find_first_not_of(" \t\r\n\"'`*_"));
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
    if (!claim || IsNoMove(item)) continue;
    if (!MoveNamed(Undecorated(item))) return false;
    has_lone_move = has_lone_move || claim->moves.size() == 1;
  }
  return has_lone_move;
}

std::optional<Claim> AnswerParser::Parse(std::string_view text, const Record& record) {
  text = PlainWording(text, plain_);
  const std::string_view bare = Undecorated(text);
  if (bare.empty()) return std::nullopt;
  const std::string_view last_word = bare.substr(bare.rfind(' ') + 1);
  const bool counts_moves = SameWord(last_word, "steps") || SameWord(last_word, "moves") ||
                            SameWord(last_word, "step") || SameWord(last_word, "move");
  const std::string_view digits =
      counts_moves ? Undecorated(bare.substr(0, bare.size() - last_word.size())) : bare;
  if (const std::optional<double> number = ParseDecimal(digits)) {
    Claim claim = LengthClaim(*number, digits);
    if (unit_ == Unit::kCells && !counts_moves) claim.length -= 1;
    return claim;
  }
  if (bare == "[]") return Claim{.kind = Claim::Kind::kMoves};
  if (ReadMoves(bare, record.query.rules.moves != Moves::kFour)) {
    return Claim{.kind = Claim::Kind::kMoves, .moves = moves_};
  }
  if (record.cell_habit == CellHabit::kFlat && ReadFlatCells(bare, record.grid)) {
    return Claim{.kind = Claim::Kind::kCells, .cells = cells_};
  }
  if (ReadCells(bare)) {
    const CellStyle habit = {.base = record.cell_habit == CellHabit::kFromOne ? 1 : 0};
    for (Cell& cell : cells_) cell = WrittenCell(style_.value_or(habit), cell.row, cell.col);
    return Claim{.kind = Claim::Kind::kCells, .cells = cells_};
  }
  if (DeniesRoute(bare)) return Claim{};
  if (!ReadPaintedText(text, record, painted_symbols_, painted_)) return std::nullopt;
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
  // A run has its count after its move, as in D2, or else all have theirs before it.
  const bool counts_lead = absl::ascii_isdigit(text[0]);
  const size_t most_moves = text.size() + kMostRepeats;
  size_t count = 0;          // That waits for its move.
  size_t counted_up_to = 0;  // The moves so far that have had their counts.
  for (std::string_view rest = text; !rest.empty();) {
    if (absl::ascii_isdigit(rest[0])) {
      if (count > 0) return false;
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), count);
      if (error != std::errc() || count == 0 ||
          count > most_moves - std::min(most_moves, moves_.size()))
        return false;
      rest.remove_prefix(end - rest.data());
      if (counts_lead && !rest.empty() && IsAnyOf(rest[0], ".)"))
        return false;  // An item's number.
      if (counts_lead) counted_up_to = moves_.size();
    } else {
      const size_t size = std::ranges::find_if_not(rest, in_word) - rest.begin();
      std::string_view word = rest.substr(0, size);
      if (word.empty() && !IsAnyOf(rest[0], kBetweenMoves)) return false;
      rest.remove_prefix(std::max<size_t>(size, 1));
      while (word.ends_with('-')) word.remove_suffix(1);                 // Of an arrow.
      while (word.starts_with('-')) word.remove_prefix(1);               // A bullet.
      if (word.size() > 1 && word.back() == 'x') word.remove_suffix(1);  // Dx2.
      if (word.empty()) continue;
      ++words;
      if (!ReadWord(word)) chain = word;
      if (!chain.empty() && (diagonals || words > 1)) return false;
    }
    if (count == 0 || (counts_lead && moves_.size() == counted_up_to)) continue;
    if (moves_.size() == counted_up_to || (counts_lead && moves_.size() > counted_up_to + 1))
      return false;
    moves_.insert(moves_.end(), std::exchange(count, 0) - 1, Step{moves_.back()});
    counted_up_to = moves_.size();
  }
  for (; !chain.empty(); ++words) {
    if (!ReadWord(TakeItem(chain, "-", ""))) return false;
  }
  if (words > 1 && counted_up_to == 0) RereadAsList(text);
  return count == 0 && (!moves_.empty() || SameWord(text, kNoMoves[0]));
}

bool AnswerParser::ReadWord(std::string_view word) {
  if (std::ranges::all_of(word, LetterStep)) {
    for (const char letter : word) moves_.push_back(static_cast<Step>(LetterStep(letter) - 1));
    return true;
  }
  const std::optional<Step> step = MoveNamed(word);
  if (step) moves_.push_back(*step);
  return step || IsNoMove(word);
}

// Where every item of a list names one move, "DR" and "down right" are diagonals.
void AnswerParser::RereadAsList(std::string_view text) {
  for (const std::string_view separators : {",;\n|>", " \t", "-"}) {
    listed_.clear();
    int64_t items = 0;
    bool all_moves = true;
    for (std::string_view rest = text; !rest.empty() && (all_moves || items < 2);) {
      const std::string_view item = TakeItem(rest, separators, kBetweenMoves);
      if (item.empty() || IsNoMove(item)) continue;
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
    if (gap.find_first_not_of(is_row ? " \t\r\n,\"';[]()->" : " \t\r\n,\"'") != gap.npos)
      return false;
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

// Each number is row x width + column.
bool AnswerParser::ReadFlatCells(std::string_view text, const Grid& grid) {
  if (!text.starts_with('[') || !text.ends_with(']')) return false;
  cells_.clear();
  for (const absl::string_view item : absl::StrSplit(ToAbsl(text.substr(1, text.size() - 2)),
                                                     absl::ByAnyChar(", \n"), absl::SkipEmpty())) {
    int64_t place = 0;
    if (!absl::SimpleAtoi(item, &place)) return false;
    cells_.push_back({place / UserCols(grid), place % UserCols(grid)});
  }
  return true;
}

}  // namespace bitmaze
