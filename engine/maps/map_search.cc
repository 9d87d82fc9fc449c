#include "engine/maps/map_search.h"

#include <optional>
#include <span>
#include <vector>

#include "engine/clock.h"
#include "engine/maps/index_search.h"
#include "engine/maps/jump_search.h"
#include "engine/maps/map_kernels.h"
#include "engine/maps/octile_queue.h"
#include "engine/maps/octile_stops.h"
#include "engine/maps/shared_map.h"
#include "engine/maps/tree_index.h"
#include "engine/maps/walks.h"

namespace bitmaze {
namespace {

// Whether the order of the legs is given: start, lever if there is one, goal.
bool HasFixedStops(const Query& query) {
  return query.starts.size() == 1 && query.goals.size() == 1 && query.levers.size() <= 1;
}

}  // namespace

class MapSearch::Impl {
 public:
  explicit Impl(const SolveOptions& options)
      : options_(options), is_auto_(options.kernel == "auto"), traced_(options.wanted.path) {}

  bool Solve(const Record& record, Result& result, Arena& arena) {
    const Query& query = record.query;
    const Moves moves = query.rules.moves;
    if (query.rules.keys || query.rules.breaks != 0 || query.goals.empty()) return false;
    SharedMap* const shared = is_auto_ && HasFixedStops(query) ? record.shared : nullptr;
    if (moves != Moves::kOctile && shared == nullptr) return false;

    const int64_t began = NowNs();
    index_ = shared != nullptr ? shared->IndexInUse(moves) : SharedMap::Index();
    if (index_ || moves == Moves::kOctile) {
      FollowStops(record, result, arena);
    } else {
      SolveUnshared(record, result, arena);
    }
    if (shared != nullptr && !index_) shared->ReportSearch(moves, NowNs() - began);
    result.time_ns = NowNs() - began;
    return true;
  }

 private:
  // The route alone, as if no other record had this map.
  void SolveUnshared(Record record, Result& result, Arena& arena) {
    if (plain_ == nullptr) {
      plain_ = std::make_unique<Solver>(SolveOptions{.wanted = {.ends = true, .path = traced_},
                                                     .order = options_.order,
                                                     .limits = options_.limits});
    }
    record.shared = nullptr;
    plain_->Solve({&record, 1}, {&result, 1}, arena);
  }

  void FollowStops(const Record& record, Result& result, Arena& arena) {
    const Query& query = record.query;
    if (HasFixedStops(query)) {
      stops_.assign(1, query.starts[0]);
      if (!query.levers.empty()) stops_.push_back(query.levers[0]);
      stops_.push_back(query.goals[0]);
    } else {
      stops_ = ChooseOctileStops(record.grid, query, options_.limits, queue_);
    }
    const bool by_queue = options_.kernel == "queue";
    result.kernel = index_.tree != nullptr      ? kTreeIndexKernel.name
                    : index_.corners != nullptr ? kCornerIndexKernel.name
                    : by_queue                  ? "queue"
                                                : kJumpKernel.name;
    steps_.clear();
    Cost total;
    bool found = !stops_.empty();
    for (size_t i = 1; i < stops_.size() && found; ++i) {
      const Cell from = stops_[i - 1];
      const Cell to = stops_[i];
      if (!index_ && i == 1 && (traced_ || !by_queue)) FindCorners(record);
      const std::optional<Cost> leg = index_.tree != nullptr      ? TreeLeg(from, to)
                                      : index_.corners != nullptr ? IndexLeg(from, to)
                                      : by_queue                  ? QueueLeg(record.grid, from, to)
                                                                  : JumpLeg(from, to);
      found = leg.has_value();
      if (found) total = {total.straight + leg->straight, total.diagonal + leg->diagonal};
    }

    result.status = found ? Status::kSolved : Status::kUnreachable;
    result.route = found ? Result::Route::kFound : Result::Route::kNone;
    if (!found) return;
    result.cost = total;
    result.start = stops_.front();
    result.goal = stops_.back();
    if (traced_) result.details = arena.New(Details{.path = arena.Copy<Step>(steps_)});
  }

  void FindCorners(const Record& record) {
    if (record.shared == nullptr) own_corners_.Assign(record.grid);
    corners_ =
        record.shared == nullptr ? &own_corners_ : &record.shared->CornersFor(Moves::kOctile);
  }

  // Each kind of leg appends its path to steps_, if that is wanted.
  std::optional<Cost> TreeLeg(Cell from, Cell to) {
    const int64_t length = index_.tree->Length(from, to);
    if (length < 0) return {};
    if (traced_) index_.tree->Trace(from, to, steps_);
    return Cost{length, 0};
  }

  std::optional<Cost> IndexLeg(Cell from, Cell to) {
    const CornerIndex& index = *index_.corners;
    const uint64_t cost = climber_.CostBetween(index, from, to);
    if (cost >= index.metric.far) return {};
    if (traced_) {
      const auto cost_from = [&](Cell cell) {
        return climber_.CostFrom(index.map->NumberOf(cell));
      };
      const Walk walk = {*index.map, index.metric, from, to, cost, cost_from};
      climber_.AimAt(index, to);
      index.metric.straight == 1 ? WalkInOrder(walk, options_.order, index.diagonals, steps_)
                                 : WalkByCorners(walk, steps_);
      climber_.Release();
    }
    return index.metric.Unpack(cost);
  }

  // Searches go backwards, so that they leave the costs to the goal.
  std::optional<Cost> JumpLeg(Cell from, Cell to) {
    const uint64_t cost = jumper_.Run(*corners_, to, from, traced_);
    return SearchedLeg(from, to, cost,
                       [&](Cell cell) { return jumper_.CostAt(corners_->NumberOf(cell)); });
  }

  std::optional<Cost> QueueLeg(const Grid& grid, Cell from, Cell to) {
    queue_.Run(grid, {&to, 1}, from);
    return SearchedLeg(from, to, queue_.CostAt(from),
                       [&](Cell cell) { return queue_.CostAt(cell); });
  }

  std::optional<Cost> SearchedLeg(Cell from, Cell to, uint64_t cost,
                                  absl::FunctionRef<uint64_t(Cell)> cost_from) {
    if (cost >= kWideOctile.far) return {};
    if (traced_) WalkByCorners({*corners_, kWideOctile, from, to, cost, cost_from}, steps_);
    return kWideOctile.Unpack(cost);
  }

  const SolveOptions& options_;
  bool is_auto_;
  bool traced_;

  // Of the record at hand.
  SharedMap::Index index_;
  const CornerMap* corners_ = nullptr;
  std::vector<Cell> stops_;
  std::vector<Step> steps_;

  CornerMap own_corners_;
  IndexSearch climber_;
  JumpSearch jumper_;
  OctileQueue queue_;
  std::unique_ptr<Solver> plain_;
};

MapSearch::MapSearch(const SolveOptions& options) : options_(options) {}
MapSearch::~MapSearch() = default;

bool MapSearch::Solve(const Record& record, Result& result, Arena& arena) {
  constexpr int64_t kHugeWords = int64_t{1} << 17;
  // The scratch is given back after an exception, and after a huge maze with only one query.
  std::unique_ptr<Impl> impl =
      impl_ != nullptr ? std::move(impl_) : std::make_unique<Impl>(options_);
  const bool answered = impl->Solve(record, result, arena);
  if (record.shared != nullptr || record.grid.word_count() <= kHugeWords) impl_ = std::move(impl);
  return answered;
}

}  // namespace bitmaze
