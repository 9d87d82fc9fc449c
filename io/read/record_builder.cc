#include "io/read/record_builder.h"

#include <algorithm>
#include <new>
#include <utility>

#include "engine/cat.h"

namespace bitmaze {

namespace {

// One word rules that out in most mazes: its cells are not equal in pairs.
bool MayHaveWideCells(const Grid& grid) {
  const uint64_t middle = *grid.Row(grid.rows >> 1);
  return ((middle ^ middle >> 1) & 0x5555555555555555) == 0 && grid.cols % 2 == 0;
}

}  // namespace

void RecordBuilder::Open(Batch& batch, const Origin* origin, int64_t most_words) {
  batch_ = &batch;
  blank_.origin = origin;
  most_words_ = most_words;
  own_words_ = nullptr;
  own_word_count_ = 0;
}

void RecordBuilder::Begin(const Settings& settings, int64_t line) {
  if (own_words_ != nullptr) DropWords();
  settings_ = &settings;
  record_ = blank_;
  record_.line = line;
  starts_.clear();
  goals_.clear();
  levers_.clear();
  painted_.clear();
  keys_.clear();
  doors_.clear();
  if (has_statements_) {
    stated_.clear();
    stated_rows_.clear();
    stated_cols_.clear();
    corner_doubt_.clear();
    has_statements_ = false;
  }
  breaks_ = 0;
  medium_ = Medium::kValues;
  height_is_open_ = false;
  corners_allowed_ = true;
  painted_expected_ = false;
}

void RecordBuilder::Finish() {
  if (record_.grid.words == nullptr) Fail("the maze has no cells");
  const bool has_usual_raster = !failed() && HasUsualRaster();
  if (!has_usual_raster && !failed()) SettleRaster();
  const bool has_usual_ends = !failed() && HasUsualEnds();
  if (!has_usual_ends && !failed()) SettleEnds();
  was_usual_ = has_usual_raster && has_usual_ends && painted_.empty();
  if (!failed()) {
    SettleRules();
    if (painted_expected_ || !painted_.empty()) StorePainted();
  } else {
    DropWords();
    record_.grid.words = nullptr;
    record_.shared = nullptr;
  }
  own_words_ = nullptr;
  own_word_count_ = 0;
  batch_->records.push_back(record_);
}

bool RecordBuilder::FinishLike(int64_t line) {
  const Grid grid = {own_words_, record_.grid.rows, record_.grid.cols};
  const size_t levers = record_.query.levers.size();
  if (starts_.size() != 1 || goals_.size() != 1 || levers_.size() != levers || !painted_.empty() ||
      MayHaveWideCells(grid)) {
    return false;
  }
  Cell* const ends = arena().Allocate<Cell>(2 + levers);
  ends[0] = {starts_[0].row, starts_[0].col};
  ends[1] = {goals_[0].row, goals_[0].col};
  if (levers > 0) ends[2] = {levers_[0].row, levers_[0].col};
  Record& record = batch_->records.emplace_back(record_);
  record.grid.words = std::exchange(own_words_, nullptr);
  record.query.starts = {ends, 1};
  record.query.goals = {ends + 1, 1};
  record.query.levers = {ends + 2, levers};
  record.line = line;
  return true;
}

void RecordBuilder::Refuse(Refusal refusal, std::string_view cause, int64_t line) {
  if (failed()) return;
  record_.refusal = refusal;
  record_.error = arena().Copy(cause);
  if (line != 0) record_.line = line;
  if (height_is_open_) record_.grid = {};
}

uint64_t* RecordBuilder::NewGrid(int64_t rows, int64_t cols, int32_t scale) {
  if (failed()) return nullptr;
  DropWords();
  record_.grid = {.scale = scale};
  return ResizeGrid(rows, cols, true);
}

uint64_t* RecordBuilder::ResizeAnyGrid(int64_t rows, int64_t cols, bool exact) {
  if (failed()) return nullptr;
  if (rows <= 0 || cols <= 0) {
    Fail("the maze has no cells");
    return nullptr;
  }
  // More room is asked for only once the rows so far are full.
  if (!AllowsCells(exact ? rows : std::max<int64_t>(record_.grid.rows, 1), cols)) return nullptr;
  uint64_t* const words = ResizeWords(rows, cols);
  height_is_open_ = !exact;
  return words;
}

bool RecordBuilder::AllowsCells(int64_t rows, int64_t cols) {
  int64_t cells = 0;
  if (!__builtin_mul_overflow(rows, cols, &cells) && cells <= settings_->limits.cells) return true;
  Refuse(Refusal::kLimit,
         Cat("the maze has more than ", settings_->limits.cells, " cells; raise --max-cells"));
  return false;
}

uint64_t* RecordBuilder::ResizeWords(int64_t rows, int64_t cols) {
  constexpr int64_t kMoreThanAnyMemory = int64_t{1} << 56;
  int64_t words = 0;
  if (cols > kMoreThanAnyMemory || __builtin_mul_overflow(rows, WordsPerRow(cols), &words)) {
    words = INT64_MAX;
  }
  if (words > most_words_) throw Overreach();
  try {
    if (words > kMoreThanAnyMemory) throw std::bad_alloc();
    own_words_ = own_words_ == nullptr ? arena().Allocate<uint64_t>(words)
                                       : arena().Resize(own_words_, own_word_count_, words);
  } catch (const std::bad_alloc&) {
    DropWords();
    Refuse(Refusal::kLimit, "out of memory");
    return nullptr;
  }
  own_word_count_ = static_cast<size_t>(words);
  record_.grid = {own_words_, rows, cols, record_.grid.scale};
  return own_words_;
}

void RecordBuilder::DropWords() {
  if (own_words_ != nullptr) arena().Resize(own_words_, own_word_count_, 0);
  own_words_ = nullptr;
  own_word_count_ = 0;
}

void RecordBuilder::UseGrid(const Grid& grid, SharedMap* shared,
                            const std::shared_ptr<const void>& owner) {
  if (failed()) return;
  record_.grid = grid;
  record_.shared = shared;
  auto& owners = batch_->owners;
  if (owner && (owners.empty() || owners.back() != owner)) owners.push_back(owner);
}

void RecordBuilder::SetAnswerText(std::string_view text, Answer::Kind kind) {
  record_.answer = arena().New(Answer{.kind = kind, .text = arena().Copy(text)});
}

void RecordBuilder::SetAnswerCells(std::span<const Cell> user_cells) {
  record_.answer =
      arena().New(Answer{.kind = Answer::Kind::kCells, .cells = arena().Copy(user_cells)});
}

void RecordBuilder::State(Mark mark, Cell user_cell, std::string_view key) {
  stated_.push_back({mark, user_cell, std::string(key)});
  has_statements_ = true;
}

// Whether SettleRaster would find nothing to do.
inline bool RecordBuilder::HasUsualRaster() const {
  if (settings_->shape || settings_->cell_size) return false;
  if (has_statements_ && !(stated_rows_.empty() && stated_cols_.empty())) return false;
  if (medium_ != Medium::kSymbols) return medium_ == Medium::kValues;
  return !MayHaveWideCells(record_.grid);
}

// One marked start and goal, and at most one lever, that no option or statement touches.
inline bool RecordBuilder::HasUsualEnds() const {
  const Settings& settings = *settings_;
  const Grid& grid = record_.grid;
  const auto is_inside = [&grid](Cell cell) {
    return static_cast<uint64_t>(cell.row) < static_cast<uint64_t>(grid.rows) &&
           static_cast<uint64_t>(cell.col) < static_cast<uint64_t>(grid.cols);
  };
  return starts_.size() == 1 && goals_.size() == 1 && is_inside(starts_[0]) &&
         is_inside(goals_[0]) &&
         (levers_.empty() ? !settings.needs_lever : levers_.size() == 1 && is_inside(levers_[0])) &&
         !settings.from && !settings.to && !settings.keys && !settings.is_map && !has_statements_ &&
         record_.other_terrain == nullptr;
}

inline void RecordBuilder::SettleRules() {
  const Settings& settings = *settings_;
  Query& query = record_.query;
  if (starts_.size() == 1 && goals_.size() == 1) {
    Cell* const ends = arena().Allocate<Cell>(2);
    // Field by field, as they were stored: one wider load would stall.
    ends[0] = {starts_[0].row, starts_[0].col};
    ends[1] = {goals_[0].row, goals_[0].col};
    query.starts = {ends, 1};
    query.goals = {ends + 1, 1};
  } else {
    query.starts = arena().Copy<Cell>(starts_);
    query.goals = arena().Copy<Cell>(goals_);
  }
  if (!levers_.empty()) query.levers = arena().Copy<Cell>(levers_);
  if (settings.keys) {
    query.keys = arena().Copy<Lettered>(keys_);
    query.doors = arena().Copy<Lettered>(doors_);
  }
  query.rules = {.moves = settings.moves.value_or(Moves::kFour),
                 .keys = settings.keys,
                 .all_goals = settings.all_goals,
                 .breaks = settings.breaks.value_or(breaks_)};
}

void RecordBuilder::StorePainted() {
  const Grid& grid = record_.grid;
  uint64_t* const words = arena().Allocate<uint64_t>(grid.word_count());
  std::fill_n(words, grid.word_count(), 0);
  for (const Cell cell : painted_) {
    if (grid.Contains(cell)) SetBit(words + cell.row * grid.stride(), cell.col);
  }
  record_.answer = arena().New(Answer{.kind = Answer::Kind::kPainted, .painted = words});
}

}  // namespace bitmaze
