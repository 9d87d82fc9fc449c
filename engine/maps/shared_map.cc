// When to build is a choice between renting and buying. With a count of the queries to come, it is
// once those would cost as much as building. Without one, it is once the past ones have.
#include "engine/maps/shared_map.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <new>
#include <utility>

#include "engine/maps/corner_index.h"
#include "engine/maps/corner_map.h"
#include "engine/maps/tree_index.h"

namespace bitmaze {
namespace {

// Searches are judged in rounds, each without its slowest, which may only have lost the processor.
constexpr int64_t kSearchesPerRound = 8;
constexpr int64_t kMostForesight = 64;  // Queries to come, for each that has been seen.

// Rough times. An error here changes when the index comes into use, and never an answer.
constexpr int64_t kBuildNsPerWord = 16;
constexpr int64_t kBuildNsPerCorner = 700;
constexpr int64_t kTreeBuildNsPerCell = 8;
constexpr double kSumsPerNs = 5;
constexpr int64_t kSightNs = 500;
constexpr int64_t kWeightsClimbedPerNs = 3;

}  // namespace

// One for each kind of moves.
struct SharedMap::Ledger {
  std::atomic<bool> settled = false;  // `index` is final, and in use.
  std::mutex mutex;                   // Guards the rest, until then.
  int64_t searches = 0;
  int64_t round_ns = 0;
  int64_t slowest_ns = 0;  // In this round.
  int64_t spent_ns = 0;    // In the rounds before.
  int64_t recent_ns = 0;   // A moving average of one search.
  int64_t build_ns = 0;    // An estimate, once one is needed.
  bool built = false;
  Index index;
  std::unique_ptr<CornerIndex> corner_index;
};

struct SharedMap::State {
  std::array<Ledger, 4> ledgers;
  std::mutex making;                 // Guards the rest, until each is made.
  std::array<CornerMap, 2> corners;  // By whether they may be cut.
  std::array<std::atomic<bool>, 2> has_corners{};
  bool tree_tried = false;
  std::unique_ptr<TreeIndex> tree;  // It serves all moves that cut no corners.
};

SharedMap::SharedMap(const Grid& grid, std::shared_ptr<const void> owner, int64_t expected_queries)
    : grid_(grid),
      owner_(std::move(owner)),
      expected_queries_(expected_queries),
      state_(std::make_unique<State>()) {}

SharedMap::~SharedMap() = default;

const CornerMap& SharedMap::CornersFor(Moves moves) {
  const int cuts = moves == Moves::kEight ? 1 : 0;
  if (!state_->has_corners[cuts]) {
    const std::lock_guard lock(state_->making);
    if (!state_->has_corners[cuts]) state_->corners[cuts].Assign(grid_, cuts == 1);
    state_->has_corners[cuts] = true;
  }
  return state_->corners[cuts];
}

SharedMap::Index SharedMap::Prepare(Moves moves) {
  Ledger& ledger = state_->ledgers[static_cast<int>(moves)];
  const std::lock_guard lock(ledger.mutex);
  if (!ledger.built) Build(moves, ledger, HUGE_VAL);
  ledger.settled = true;
  return ledger.index;
}

SharedMap::Index SharedMap::IndexInUse(Moves moves) const {
  const Ledger& ledger = state_->ledgers[static_cast<int>(moves)];
  return ledger.settled ? ledger.index : Index();
}

void SharedMap::ReportSearch(Moves moves, int64_t ns) {
  Ledger& ledger = state_->ledgers[static_cast<int>(moves)];
  const std::unique_lock lock(ledger.mutex, std::try_to_lock);
  if (!lock.owns_lock() || ledger.settled) return;
  ledger.round_ns += ns;
  ledger.slowest_ns = std::max(ledger.slowest_ns, ns);
  if (++ledger.searches % kSearchesPerRound != 0) return;
  const int64_t search_ns =
      (std::exchange(ledger.round_ns, 0) - std::exchange(ledger.slowest_ns, 0)) /
      (kSearchesPerRound - 1);
  ledger.spent_ns += search_ns * kSearchesPerRound;
  ledger.recent_ns += (search_ns - ledger.recent_ns) / (ledger.recent_ns == 0 ? 1 : 4);
  if (!ledger.built) BuildIfItPays(moves, ledger);
  // Between near ends, a search beats a climb to the top of a large index.
  const CornerIndex* const corners = ledger.index.corners;
  ledger.settled = corners == nullptr ? ledger.built
                                      : ledger.recent_ns >= kSightNs + corners->typical_climb /
                                                                           kWeightsClimbedPerNs;
}

void SharedMap::BuildIfItPays(Moves moves, Ledger& ledger) {
  const int64_t to_come =
      std::min(expected_queries_ - ledger.searches, kMostForesight * ledger.searches);
  const int64_t at_stake_ns = to_come >= 0 ? to_come * ledger.recent_ns : ledger.spent_ns;
  if (at_stake_ns < kBuildNsPerWord * grid_.word_count()) return;
  if (ledger.build_ns == 0) ledger.build_ns = EstimateBuildNs(moves);
  if (at_stake_ns < ledger.build_ns) return;
  // An attempt that stops half way is wasted, so it may cost somewhat more than is at stake.
  Build(moves, ledger, 2 * static_cast<double>(at_stake_ns));
}

int64_t SharedMap::EstimateBuildNs(Moves moves) {
  if (moves != Moves::kEight && TreeIndex::MayAccept(grid_)) {
    return kTreeBuildNsPerCell * grid_.cells();
  }
  try {
    return kBuildNsPerWord * grid_.word_count() +
           kBuildNsPerCorner * CornersFor(moves).corner_count();
  } catch (const std::bad_alloc&) {
    return INT64_MAX;
  }
}

void SharedMap::Build(Moves moves, Ledger& ledger, double most_ns) {
  ledger.built = true;
  try {
    if (moves != Moves::kEight) {
      const std::lock_guard lock(state_->making);
      if (!std::exchange(state_->tree_tried, true)) state_->tree = TreeIndex::Build(grid_);
      ledger.index.tree = state_->tree.get();
    }
    if (ledger.index) return;
    const CornerMap& corners = CornersFor(moves);
    const double most_work = most_ns * kSumsPerNs;
    CornerIndex::Budget budget = {.links = CornerIndex::MostLinks(corners), .work = most_work};
    ledger.corner_index = CornerIndex::Build(corners, moves, budget);
    ledger.index.corners = ledger.corner_index.get();
    if (budget.work > most_work) {
      ledger.built = false;
      ledger.build_ns += static_cast<int64_t>(budget.work / kSumsPerNs);
    }
  } catch (const std::bad_alloc&) {
    ledger.index = {};  // Plain searches need far less.
  }
}

}  // namespace bitmaze
