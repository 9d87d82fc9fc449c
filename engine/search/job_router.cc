#include "engine/search/job_router.h"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "engine/search/door_planes.h"
#include "engine/search/features.h"
#include "engine/sweep/skewed_grid.h"

namespace bitmaze {
namespace {

using Choice = JobRouter::Choice;

struct Candidate {
  std::string_view kernel;
  Budget budget = {};  // About the work that a queue would do. The others take linear time.
};
constexpr std::array<Candidate, Choice::kChoices> kCandidates = {{
    {"direct"},
    {"lanes", {.fixed = 32'768, .per_64_cells = 1024}},
    {"levels", {.fixed = 32'768, .per_64_cells = 1024}},
    {"monotone"},
    {"wavefront", {.fixed = 2048, .per_64_cells = 12, .per_node = 4}},
    {"chessboard", {.fixed = 2048, .per_64_cells = 8, .per_node = 3}},
    {"cones", {.fixed = 4096, .per_64_cells = 256}},
    {"corridors"},
    {"room-queue"},
    {"bytes"},
    {"planes"},
}};

constexpr int64_t kSmallScratch = int64_t{16} << 20;

// The bytes that a search may take.
int64_t Allowance(const Question& question, const Grid& grid) {
  if (question.breaks > 0) return std::max(8 * kSmallScratch, grid.cells());
  return std::max(kSmallScratch, grid.cells() * (question.is_exhaustive() ? 13 : 7) / 8);
}

// The best of the kernels that take linear time, among those after `tried`.
Choice LinearChoice(const Question& question, const Leg& leg, Choice tried = Choice::kDirect) {
  const int64_t places = DoorPlaces(leg.grid, leg.lattice);
  const int64_t allowance = Allowance(question, leg.grid);
  const bool is_plain = question.moves == Moves::kFour && question.breaks == 0;
  const bool has_rule = is_plain || (question.jobs == kLengthJob && leg.lattice.shift == 1 &&
                                     (question.breaks == 0 || question.moves == Moves::kFour));
  const int64_t bytes_a_place = question.breaks > 0 ? 11 : question.is_exhaustive() ? 6 : 2;
  const bool fits_rooms =
      tried < Choice::kRoomQueue && has_rule && places * bytes_a_place <= allowance;
  const bool fits_bytes = tried < Choice::kBytes &&
                          (question.breaks == 0 || question.jobs == kLengthJob) &&
                          6 * (leg.grid.rows + 2) * (leg.grid.cols + 1) <= allowance;
  // Off a lattice, the room queue pops each cell about twice.
  if (fits_rooms && (leg.lattice.shift == 1 || !fits_bytes)) return Choice::kRoomQueue;
  return fits_bytes ? Choice::kBytes : Choice::kPlanes;
}

Choice SweepOrLinear(const Question& question, const Leg& leg) {
  const Grid& grid = leg.grid;
  const int64_t allowance = Allowance(question, grid);
  const int64_t rows = leg.lattice.Rows(grid), cols = leg.lattice.Cols(grid);
  if (question.Wants(kFieldJob)) {
    // A few rows leave most of its tiles empty.
    if (rows >= 7 && 100 * (rows + 128) * WordsPerRow(cols) / 8 <= allowance)
      return Choice::kChessboard;
  } else if (question.breaks == 0 || question.jobs == kLengthJob) {
    if (SkewedGrid::Fits(rows, cols, question.breaks, allowance)) return Choice::kWavefront;
  }
  return LinearChoice(question, leg);
}

Choice CorridorsOrLinear(const Question& question, const Leg& leg) {
  const bool is_skilled =
      question.moves == Moves::kFour ? !question.Wants(kFieldJob) : question.jobs == kLengthJob;
  const bool fits = 3 * DoorPlaces(leg.grid, leg.lattice) <= Allowance(question, leg.grid);
  const Choice linear = LinearChoice(question, leg);
  // Off a lattice, tracing the path to cut its corners costs more than the queue does.
  if (question.moves == Moves::kEight && leg.lattice.shift == 0 && linear == Choice::kBytes)
    return linear;
  return is_skilled && fits && question.breaks == 0 && question.moves != Moves::kEightStrict
             ? Choice::kCorridors
             : linear;
}

// A round of `levels` covers every row, and a winding maze needs a round for every third room.
bool SuitsLevels(const Question& question, const Leg& leg) {
  const Grid& grid = leg.grid;
  if (grid.cols > 64 || question.breaks > kFewBreaks) return false;
  const int64_t rows = leg.lattice.Rows(grid), cols = leg.lattice.Cols(grid);
  if (rows * cols <= (leg.lattice.shift == 1 ? 400 : 1200) && rows <= 64) return true;
  if (rows > (question.is_exhaustive() ? 128 : 64) || LooksStraight(grid)) return false;
  return leg.lattice.shift == 0 || question.breaks > 0 ||
         TextureOf(grid, leg.lattice) != Texture::kWinding;
}

// A sweep makes one move up or left, so the source must lie near a corner on the left.
bool SuitsLanes(const Question& question, const Leg& leg) {
  const Grid& grid = leg.grid;
  const int64_t rows_above = std::min(leg.source.row, grid.rows - 1 - leg.source.row);
  return question.jobs == kShapeJob && question.moves == Moves::kFour && leg.lattice.shift == 0 &&
         4 * (rows_above + leg.source.col) <= grid.rows + grid.cols;
}

// The length of a route that may ignore walls.
int64_t StraightMoves(const Leg& leg, Moves moves) {
  const int64_t rows = std::abs(leg.target.row - leg.source.row);
  const int64_t cols = std::abs(leg.target.col - leg.source.col);
  return moves == Moves::kEight ? std::max(rows, cols) : rows + cols;
}

Choice FirstChoice(const Question& question, const Leg& leg) {
  const Grid& grid = leg.grid;
  const bool is_four = question.moves == Moves::kFour;
  if (question.breaks > 0) {
    if (is_four && !question.Wants(kCountJob) &&
        (question.Wants(kPathJob) || question.breaks > kFewBreaks)) {
      return Choice::kMonotone;
    }
    // `planes` first tries the route that ignores walls, and this many breaks always allow that.
    if (!is_four && question.breaks >= StraightMoves(leg, question.moves)) return Choice::kPlanes;
    if (!is_four || question.jobs != kLengthJob) return LinearChoice(question, leg);
  }
  if (SuitsLevels(question, leg))
    return SuitsLanes(question, leg) ? Choice::kLanes : Choice::kLevels;
  if (grid.rows == 1 || grid.cols == 1 || LooksStraight(grid))
    return CorridorsOrLinear(question, leg);

  if (leg.lattice.shift == 0) {
    if (IsCutStrip(grid) ||
        (question.breaks == 0 && question.moves != Moves::kEight && LooksCrowded(grid))) {
      return LinearChoice(question, leg);
    }
    if (is_four) return SweepOrLinear(question, leg);
    return question.jobs == kLengthJob ? Choice::kCones : LinearChoice(question, leg);
  }
  const Texture texture = TextureOf(grid, leg.lattice);
  if (texture == Texture::kWinding) return CorridorsOrLinear(question, leg);
  const int64_t shorter_side = std::min(leg.lattice.Rows(grid), leg.lattice.Cols(grid));
  if (texture == Texture::kBraided && is_four &&
      shorter_side >= (question.Wants(kFieldJob) ? 96 : 24)) {
    return SweepOrLinear(question, leg);
  }
  return LinearChoice(question, leg);
}

}  // namespace

JobRouter::JobRouter() {
  for (int i = 0; i < kChoices; ++i) kernels_[i] = &FindKernel(kCandidates[i].kernel);
}

void JobRouter::Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) {
  for (std::vector<Leg*>& list : lists_) list.clear();
  // Few lattices have a route with no detour.
  const bool may_be_direct = kernels_[kDirect]->skills.Cover(question);
  for (Leg* leg : legs) {
    const bool is_open = may_be_direct && leg->lattice.shift == 0;
    lists_[is_open ? kDirect : FirstChoice(question, *leg)].push_back(leg);
  }
  for (int i = 0; i < kChoices; ++i) {
    if (lists_[i].empty()) continue;
    if (searches_[i] == nullptr) searches_[i] = kernels_[i]->make();
    // A queue enters most cells again with each of the first breaks in hand.
    const int visits = 1 + 2 * std::min(question.breaks, 3 * kFewBreaks);
    Budget budget = kCandidates[i].budget;
    budget.per_64_cells *= visits;
    budget.per_node *= visits;
    RunKernel(*kernels_[i], *searches_[i], question, lists_[i], arena, meter, budget);
    for (Leg* leg : lists_[i]) {
      // The next kernel, or the rows, may need that memory.
      if (leg->grid.cells() > kSmallScratch) searches_[i].reset();
      if (leg->length != kGaveUp || i == kPlanes) continue;
      leg->limit = {};
      const Choice next = i == kDirect     ? FirstChoice(question, *leg)
                          : i == kMonotone ? SweepOrLinear(question, *leg)
                                           : LinearChoice(question, *leg, static_cast<Choice>(i));
      lists_[next].push_back(leg);
    }
  }
}

}  // namespace bitmaze
