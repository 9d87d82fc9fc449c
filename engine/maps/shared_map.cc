// When to build is a choice between renting and buying. Knowing nothing, it is best to build once
// the searches have cost as much as building would. A count of the queries to come brings that
// forward, but never to before the searches have shown what they cost.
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

constexpr int64_t kFewestSearches = 4;
constexpr int64_t kMostForesight = 64;  // Times what the searches have cost so far.

// Rough times. An error here changes when the index comes into use, and never an answer.
constexpr int64_t kBuildNsPerWord = 16;
constexpr int64_t kBuildNsPerCorner = 400;
constexpr int64_t kTreeBuildNsPerCell = 4;
constexpr int64_t kWeightsClimbedPerNs = 4;

}  // namespace

// One for each kind of moves.
struct SharedMap::Ledger {
  std::atomic<bool> settled = false;  // `index` is final, and in use.
  std::atomic<int64_t> searches = 0;
  std::atomic<int64_t> spent_ns = 0;
  std::atomic<int64_t> recent_ns = 0;  // A moving average of one search.

  std::mutex building;  // Guards the rest, until `settled`.
  bool built = false;
  int64_t build_ns = 0;
  Index index;
  std::unique_ptr<CornerIndex> corner_index;
};

struct SharedMap::State {
  std::array<Ledger, 4> ledgers;
  std::mutex making;  // Guards the rest.
  std::unique_ptr<CornerMap> corners;
  std::atomic<const CornerMap*> finished_corners = nullptr;
  bool tree_tried = false;
  std::unique_ptr<TreeIndex> tree;  // It serves all moves.
};

SharedMap::SharedMap(const Grid& grid, std::shared_ptr<const void> owner, int64_t expected_queries)
    : grid_(grid),
      owner_(std::move(owner)),
      expected_queries_(expected_queries),
      state_(std::make_unique<State>()) {
  state_->ledgers[static_cast<int>(Moves::kEight)].settled = true;
}

SharedMap::~SharedMap() = default;

const CornerMap& SharedMap::Corners() {
  if (const CornerMap* corners = state_->finished_corners) return *corners;
  const std::lock_guard lock(state_->making);
  if (state_->finished_corners == nullptr) {
    state_->corners = std::make_unique<CornerMap>();
    state_->corners->Assign(grid_);
    state_->finished_corners = state_->corners.get();
  }
  return *state_->corners;
}

SharedMap::Index SharedMap::Prepare(Moves moves) {
  Ledger& ledger = state_->ledgers[static_cast<int>(moves)];
  const std::lock_guard lock(ledger.building);
  if (!ledger.settled && !ledger.built) Build(moves, ledger);
  ledger.settled = true;
  return ledger.index;
}

SharedMap::Index SharedMap::IndexIfWorthwhile(Moves moves) {
  Ledger& ledger = state_->ledgers[static_cast<int>(moves)];
  if (ledger.settled) return ledger.index;
  const int64_t searches = ledger.searches;
  if (searches < kFewestSearches) return {};
  const int64_t at_stake_ns =
      ledger.spent_ns * std::clamp<int64_t>(expected_queries_ / searches - 1, 1, kMostForesight);
  if (at_stake_ns < kBuildNsPerWord * grid_.word_count()) return {};

  const std::unique_lock lock(ledger.building, std::try_to_lock);
  if (!lock.owns_lock()) return {};
  if (!ledger.built) {
    if (ledger.build_ns == 0) ledger.build_ns = EstimateBuildNs();
    if (at_stake_ns < ledger.build_ns) return {};
    Build(moves, ledger);
  }
  // Between near ends, a search beats a climb to the top of a large index.
  const CornerIndex* const corners = ledger.index.corners;
  if (corners != nullptr && ledger.recent_ns * kWeightsClimbedPerNs < corners->typical_climb) {
    return {};
  }
  ledger.settled = true;
  return ledger.index;
}

void SharedMap::ReportSearch(Moves moves, int64_t ns) {
  Ledger& ledger = state_->ledgers[static_cast<int>(moves)];
  if (ledger.settled) return;
  ledger.searches += 1;
  ledger.spent_ns += ns;
  ledger.recent_ns.store((7 * ledger.recent_ns + ns) / 8, std::memory_order_relaxed);
}

int64_t SharedMap::EstimateBuildNs() {
  if (TreeIndex::MayAccept(grid_)) return kTreeBuildNsPerCell * grid_.cells();
  try {
    return kBuildNsPerWord * grid_.word_count() + kBuildNsPerCorner * Corners().corner_count();
  } catch (const std::bad_alloc&) {
    return INT64_MAX;
  }
}

void SharedMap::Build(Moves moves, Ledger& ledger) {
  ledger.built = true;
  try {
    {
      const std::lock_guard lock(state_->making);
      if (!std::exchange(state_->tree_tried, true)) state_->tree = TreeIndex::Build(grid_);
      ledger.index.tree = state_->tree.get();
    }
    if (ledger.index) return;
    ledger.corner_index = CornerIndex::Build(Corners(), moves, CornerIndex::MostLinks(Corners()));
    ledger.index.corners = ledger.corner_index.get();
  } catch (const std::bad_alloc&) {
    ledger.index = {};  // Plain searches need far less.
  }
}

}  // namespace bitmaze
