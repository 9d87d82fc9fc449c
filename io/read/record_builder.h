#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/batch.h"
#include "io/read/geometry.h"
#include "io/read/settings.h"

namespace bitmaze {

// What a maze is drawn in. It decides where the ends of an unmarked maze are, and whether a margin
// or wide cells are looked for.
enum class Medium : uint8_t {
  kValues,   // Numbers, or a dataset's own encoding.
  kSymbols,  // Characters, none of them a space.
  kSpaces,   // Characters, with space for floor.
  kPixels,
  kTiles,  // A picture that its reader has divided into cells.
};

// The open and the wall symbol of a maze, where they are ASCII. Without a wall, both are the open
// one.
struct SymbolPair {
  char open = '.';
  char wall = '#';
  friend bool operator==(SymbolPair, SymbolPair) = default;
};

// Puts a batch's records together, one at a time: Begin, then the parts in any order, then Finish.
// Finish applies the options and the rules about sizes, frames and ends, so that they are the same
// in every format. Text is copied. Cells are in the raster, and need not be checked.
class RecordBuilder {
 public:
  // Thrown where a guessed start gives a huge grid. Decoders let it pass.
  struct Overreach {};

  // Records go to `batch`, from `origin`. Past `most_words` in one grid, Overreach is thrown.
  void Open(Batch& batch, const Origin* origin, int64_t most_words = INT64_MAX);

  // `settings` must last until Finish. `line` is Cursor::line(), or 0 in a binary file.
  // A record that was begun and not finished is forgotten.
  void Begin(const Settings& settings, int64_t line);
  void Finish();

  // A shorter way, for a maze that differs from the last record only in its walls and marks. That
  // record must be `was_usual`. BeginLike gives the bit rows. If FinishLike finds that the new maze
  // needs any of Finish's rules, it returns false, and the record must be begun again with Begin.
  bool was_usual() const { return was_usual_; }
  uint64_t* BeginLike() {
    starts_.clear();
    goals_.clear();
    levers_.clear();
    own_word_count_ = static_cast<size_t>(record_.grid.word_count());
    return own_words_ = arena().Allocate<uint64_t>(own_word_count_);
  }
  bool FinishLike(int64_t line);

  // The first fault stands, and the parts given after it are ignored. A cause names no file and no
  // line number; a `line` of 0 keeps the record's own.
  void Fail(std::string_view cause, int64_t line = 0) { Refuse(Refusal::kInvalid, cause, line); }
  void Refuse(Refusal refusal, std::string_view cause, int64_t line = 0);
  bool failed() const { return record_.refusal != Refusal::kNone; }

  // The bit rows of a grid, not initialised, to be filled as grid.h says. Null if the record has
  // failed, as it does here for a size that is not positive, over the limit or over the memory.
  uint64_t* NewGrid(int64_t rows, int64_t cols, int32_t scale = 1);
  // For a grid whose height is not known: gives it this many rows, keeps the content, and returns
  // the first row, which may have moved. Rows that are only room to grow into need not be within
  // the limit on cells, so the last call must say `exact`.
  [[gnu::always_inline]] uint64_t* ResizeGrid(int64_t rows, int64_t cols, bool exact) {
    // The usual calls, for a small grid: one that makes room, and one that gives the rest back.
    constexpr uint64_t kSmallSide = 256;
    if (((static_cast<uint64_t>(rows) - 1) | (static_cast<uint64_t>(cols) - 1)) >= kSmallSide)
      return ResizeAnyGrid(rows, cols, exact);
    const int64_t words = rows * WordsPerRow(cols);
    if (failed() || rows * cols > settings_->limits.cells || words > most_words_ ||
        (own_words_ != nullptr && words > static_cast<int64_t>(own_word_count_))) {
      return ResizeAnyGrid(rows, cols, exact);
    }
    own_words_ = own_words_ == nullptr ? arena().Allocate<uint64_t>(words)
                                       : arena().Resize(own_words_, own_word_count_, words);
    own_word_count_ = static_cast<size_t>(words);
    height_is_open_ = !exact;
    record_.grid = {own_words_, rows, cols, record_.grid.scale};
    return own_words_;
  }
  // A grid that outlives the batch, or that `owner` keeps alive.
  void UseGrid(const Grid& grid, SharedMap* shared, const std::shared_ptr<const void>& owner);
  const Grid& grid() const { return record_.grid; }
  void SetMedium(Medium medium) { medium_ = medium; }
  void SetOtherTerrain(const uint64_t* words) { record_.other_terrain = words; }

  // Marks. With none at all, the route goes from corner to corner.
  void AddStart(Cell cell) { Push(cell, starts_); }
  void AddGoal(Cell cell) { Push(cell, goals_); }
  void AddLever(Cell cell) { Push(cell, levers_); }
  void AddKey(Cell cell, int32_t letter) { keys_.push_back({cell, letter}); }
  void AddDoor(Cell cell, int32_t letter) { doors_.push_back({cell, letter}); }
  // A query's ends, in place of the marks added so far. --from and --to override both.
  void SetStart(Cell cell) { starts_.assign(1, cell); }
  void SetGoal(Cell cell) { goals_.assign(1, cell); }
  // Where a missing end is a fault although there is no mark.
  void ForbidCorners() { corners_allowed_ = false; }

  // What a record says beside its grid; Finish uses or checks all of it. Cells are the user's, as
  // row and column from 0, and must agree with the marks. `key` names the statement in a message.
  void StateStart(Cell cell, std::string_view key) { State(Mark::kStart, cell, key); }
  void StateGoal(Cell cell, std::string_view key) { State(Mark::kGoal, cell, key); }
  void StateLever(Cell cell, std::string_view key) { State(Mark::kLever, cell, key); }
  // A size may count the rooms of a lattice.
  void StateRows(int64_t rows) {
    stated_rows_.push_back(rows);
    has_statements_ = true;
  }
  void StateCols(int64_t cols) {
    stated_cols_.push_back(cols);
    has_statements_ = true;
  }
  // The record holds something that may be its ends. If it needs default ends, it fails with the
  // first such cause, followed by the options that settle it.
  void RuleOutCorners(std::string_view cause) {
    if (corner_doubt_.empty()) corner_doubt_ = cause;
    has_statements_ = true;
  }

  size_t start_count() const { return starts_.size(); }
  size_t goal_count() const { return goals_.size(); }
  size_t lever_count() const { return levers_.size(); }
  std::vector<Cell> MarkedCells() const;

  void SetBreaks(int32_t breaks) { breaks_ = breaks; }  // --break overrides it.
  void SetId(std::string_view id) { record_.id = arena().Copy(id); }
  void SetKept(std::span<const KeptValue> values) { record_.kept = arena().New(values); }
  void SetWallDigitAssumed() { record_.wall_digit_assumed = true; }

  void SetAnswerText(std::string_view text, Answer::Kind kind = Answer::Kind::kText);
  void SetAnswerField(AnswerField field) { record_.answer_field = field; }
  void SetCellHabit(CellHabit habit) { record_.cell_habit = habit; }
  void SetAnswerCells(std::span<const Cell> user_cells);
  // A raster cell of a painted answer.
  void Paint(Cell cell) { painted_.push_back(cell); }
  // Says that the answer is painted, even if no cell is.
  void ExpectPainted() { painted_expected_ = true; }

  // That of the record before: a guess for the next one, which decides only the speed.
  SymbolPair& likely_symbols() { return likely_symbols_; }

  Arena& arena() { return batch_->arena; }
  const Settings& settings() const { return *settings_; }

 private:
  enum class Mark : uint8_t { kStart, kGoal, kLever };
  struct StatedCell {
    Mark mark;
    Cell cell;
    std::string key;
  };

  // push_back would store the halves on the stack and load them as one, which stalls.
  static void Push(Cell cell, std::vector<Cell>& cells) {
    Cell& last = cells.emplace_back();
    last.row = cell.row;
    last.col = cell.col;
  }
  uint64_t* ResizeAnyGrid(int64_t rows, int64_t cols, bool exact);
  bool AllowsCells(int64_t rows, int64_t cols);
  uint64_t* ResizeWords(int64_t rows, int64_t cols);
  void DropWords();
  void State(Mark mark, Cell user_cell, std::string_view key);
  bool HasUsualRaster() const;
  bool HasUsualEnds() const;
  void SettleRules();
  void StorePainted();

  // In record_raster.cc.
  void SettleRaster();
  std::string SizeFault() const;
  void RefuseWideCells();
  void ShrinkCells(Shape size);
  void CloseMargin(bool keeps_size);
  void Resample(Box box, Shape block);

  // In record_ends.cc.
  void SettleEnds();
  void ChooseEnds();
  void UseStated(Mark mark, std::string_view what, std::vector<Cell>& marked);
  void UseDefaultEnds(bool is_given);
  void DoubtWallDigit();
  void ChooseTerrain();
  void Override(Cell user_cell, std::string_view what, std::vector<Cell>& cells);
  void CheckEnds(std::vector<Cell>& cells, std::string_view what, bool may_repeat);
  void CheckRepeats(std::vector<Cell>& cells, std::string_view what, bool may_repeat);
  void FailOutside(Cell user_cell, std::string_view what);

  Batch* batch_ = nullptr;
  Record blank_;  // Copying it is several times faster than making one.
  int64_t most_words_ = INT64_MAX;
  const Settings* settings_ = nullptr;
  SymbolPair likely_symbols_;

  Record record_;
  uint64_t* own_words_ = nullptr;  // Of the unfinished record.
  size_t own_word_count_ = 0;
  std::vector<Cell> starts_, goals_, levers_, painted_;
  std::vector<Lettered> keys_, doors_;
  std::vector<StatedCell> stated_;
  std::vector<Cell> stated_cells_;  // Scratch for UseStated.
  std::vector<int64_t> stated_rows_, stated_cols_;
  std::string corner_doubt_;
  Box frame_;  // The grid less its margin, once SettleRaster has run.
  int32_t breaks_ = 0;
  Medium medium_ = Medium::kValues;
  bool has_statements_ = false;  // Any stated end or size, or a doubt about the corners.
  bool height_is_open_ = false;  // The grid's rows are room, not its size.
  bool was_usual_ = false;
  bool corners_allowed_ = true;
  bool painted_expected_ = false;
};

}  // namespace bitmaze
