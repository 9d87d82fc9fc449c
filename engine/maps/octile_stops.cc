// One search from each mark gives the legs, and a table over the subsets of marks joins them
// (Held and Karp). Of equal routes, the one whose stops come first in reading order wins.
#include "engine/maps/octile_stops.h"

#include <algorithm>
#include <span>

#include "engine/maps/metric.h"
#include "engine/rules/state_limit.h"

namespace bitmaze {
namespace {

class StopChooser {
 public:
  StopChooser(const Grid& grid, const Query& query, OctileQueue& queue)
      : grid_(grid), query_(query), queue_(queue) {
    marks_.assign(query.levers.begin(), query.levers.end());
    if (query.rules.all_goals) marks_.insert(marks_.end(), query.goals.begin(), query.goals.end());
  }

  std::vector<Cell> Choose(const Limits& limits) {
    const size_t count = marks_.size();
    CheckStates(count > 40 ? INT64_MAX : static_cast<int64_t>(count << count), limits,
                "the best order of the marks");
    MeasureLegs();
    FillTable();

    // The queue still holds the costs to the goals.
    Choice best;
    for (size_t start = 0; start < query_.starts.size(); ++start) {
      best.Offer(start, count == 0 ? queue_.CostAt(query_.starts[start])
                                   : BestNext(LegsOf(count + start), 0).cost);
    }
    if (best.cost == kWideOctile.far) return {};
    std::vector<Cell> stops = {query_.starts[best.place]};
    for (size_t held = 0, at = count + best.place; held != Everything();) {
      at = BestNext(LegsOf(at), held).place;
      held |= size_t{1} << at;
      stops.push_back(marks_[at]);
    }
    if (query_.rules.all_goals && query_.levers.empty()) return stops;
    queue_.Run(grid_, std::span(&stops.back(), 1));
    const auto by_cost = [&](Cell goal) { return queue_.CostAt(goal); };
    stops.push_back(*std::ranges::min_element(query_.goals, {}, by_cost));
    return stops;
  }

 private:
  struct Choice {
    void Offer(size_t other, uint64_t other_cost) {
      if (other_cost < cost) *this = {other, other_cost};
    }
    size_t place = 0;
    uint64_t cost = kWideOctile.far;
  };

  size_t Everything() const { return (size_t{1} << marks_.size()) - 1; }
  // From a mark, or from a start numbered after the marks, to each mark.
  const uint64_t* LegsOf(size_t from) const { return &legs_[from * marks_.size()]; }

  void MeasureLegs() {
    const size_t count = marks_.size();
    legs_.resize((count + query_.starts.size()) * count);
    for (size_t to = 0; to < count; ++to) {
      queue_.Run(grid_, std::span(&marks_[to], 1));
      for (size_t from = 0; from < count + query_.starts.size(); ++from) {
        legs_[from * count + to] =
            queue_.CostAt(from < count ? marks_[from] : query_.starts[from - count]);
      }
    }
    queue_.Run(grid_, query_.goals);
  }

  void FillTable() {
    const size_t count = marks_.size();
    left_.resize(count << count);
    for (size_t held = Everything(); held > 0; --held) {
      for (size_t at = 0; at < count; ++at) {
        if ((held >> at & 1) == 0) continue;
        left_[held * count + at] =
            held == Everything() ? queue_.CostAt(marks_[at]) : BestNext(LegsOf(at), held).cost;
      }
    }
  }

  Choice BestNext(const uint64_t* legs, size_t held) const {
    Choice best;
    for (size_t next = 0; next < marks_.size(); ++next) {
      if ((held >> next & 1) != 0) continue;
      const uint64_t rest = left_[(held | size_t{1} << next) * marks_.size() + next];
      if (std::max(legs[next], rest) == kWideOctile.far) continue;
      best.Offer(next, kWideOctile.Checked(legs[next] + rest));
    }
    return best;
  }

  const Grid& grid_;
  const Query& query_;
  OctileQueue& queue_;
  std::vector<Cell> marks_;
  std::vector<uint64_t> legs_;
  std::vector<uint64_t> left_;  // The cost to the end, by the marks held and the last of them.
};

}  // namespace

std::vector<Cell> ChooseOctileStops(const Grid& grid, const Query& query, const Limits& limits,
                                    OctileQueue& queue) {
  return StopChooser(grid, query, queue).Choose(limits);
}

}  // namespace bitmaze
