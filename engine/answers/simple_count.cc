// Counts simple paths without listing them, in the manner of Knuth's SIMPATH.
//
// The edges are decided one at a time. The frontier is the junctions with both decided and
// undecided edges. What the rest of the graph needs to know of the edges chosen so far is only how
// their pieces of path pair up those junctions, so choices that agree on that are counted together.
#include "engine/answers/simple_count.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/numeric/int128.h"
#include "engine/answers/route_graph.h"
#include "engine/routes/counts.h"
#include "engine/rules/state_limit.h"

namespace bitmaze {
namespace {

constexpr int kFrontierSlots = 25;
constexpr int64_t kStatesPerPairing = 8;  // Its memory, in states of the other searches.

// Five bits for each slot of the frontier.
class Pairing {
 public:
  static constexpr int kUnused = 0;
  static constexpr int kPassed = 1;    // The path goes through it.
  static constexpr int kAnchored = 2;  // A piece ends here that began at the start or the goal.
  static constexpr int kMate = 3;      // Plus the slot of the piece's other end.

  int Get(int slot) const { return static_cast<int>(absl::Uint128Low64(bits_ >> (5 * slot)) & 31); }
  void Set(int slot, int value) { bits_ ^= absl::uint128(Get(slot) ^ value) << (5 * slot); }
  bool HasLooseEnd() const {
    for (int slot = 0; slot < kFrontierSlots; ++slot) {
      if (Get(slot) > kPassed) return true;
    }
    return false;
  }

  friend bool operator==(const Pairing&, const Pairing&) = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Pairing& pairing) {
    return Hash::combine(std::move(hash), pairing.bits_);
  }

 private:
  absl::uint128 bits_ = 0;
};

using JunctionOrder = std::vector<int32_t>;

// Takes junctions into the frontier, and lets each go once its neighbours have all been taken.
class FrontierWidth {
 public:
  explicit FrontierWidth(const RouteGraph& graph) : graph_(graph), taken_(graph.junctions.size()) {
    for (const auto& junction : graph.junctions) waiting_.push_back(junction.neighbours.size());
  }

  // By how much taking this junction would widen the frontier.
  int64_t Growth(int32_t junction) const {
    const std::vector<int32_t>& around = graph_.junctions[junction].neighbours;
    int64_t growth = waiting_[junction] > 0 ? 1 : 0;
    for (auto it = around.begin(); it != around.end(); ++it) {
      // Of several edges to one neighbour, only the first can match.
      if (taken_[*it] && std::cmp_equal(std::count(it, around.end(), *it), waiting_[*it])) --growth;
    }
    return growth;
  }

  void Take(int32_t junction) {
    width_ += Growth(junction);
    taken_[junction] = true;
    for (const int32_t neighbour : graph_.junctions[junction].neighbours) --waiting_[neighbour];
  }

  int64_t width() const { return width_; }

 private:
  const RouteGraph& graph_;
  std::vector<bool> taken_;
  std::vector<size_t> waiting_;  // Edges to junctions that have not been taken.
  int64_t width_ = 0;
};

// Grows from the start, each time by the junction that widens the frontier least. Empty if the
// frontier outgrows its slots.
JunctionOrder GreedyOrder(const RouteGraph& graph) {
  FrontierWidth frontier(graph);
  JunctionOrder order;
  std::vector<int32_t> candidates = {RouteGraph::kStart};
  std::vector<bool> met(graph.junctions.size());
  met[RouteGraph::kStart] = true;
  while (!candidates.empty()) {
    const auto best = std::min_element(candidates.begin(), candidates.end(), [&](int a, int b) {
      return frontier.Growth(a) < frontier.Growth(b);
    });
    order.push_back(*best);
    candidates.erase(best);
    frontier.Take(order.back());
    if (frontier.width() >= kFrontierSlots) return {};
    for (const int32_t neighbour : graph.junctions[order.back()].neighbours) {
      if (!met[neighbour]) candidates.push_back(neighbour);
      met[neighbour] = true;
    }
  }
  return order;
}

JunctionOrder ScanOrder(const RouteGraph& graph, bool by_columns) {
  JunctionOrder order(graph.junctions.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int32_t first, int32_t second) {
    const Cell a = graph.junctions[first].cell;
    const Cell b = graph.junctions[second].cell;
    return by_columns ? std::tie(a.col, a.row) < std::tie(b.col, b.row) : ReadsBefore(a, b);
  });
  return order;
}

// The order with the fewest pairings, taking each slot of the frontier to double them.
JunctionOrder ChooseOrder(const RouteGraph& graph) {
  JunctionOrder best;
  int64_t least = INT64_MAX;
  for (const JunctionOrder& order :
       {ScanOrder(graph, false), ScanOrder(graph, true), GreedyOrder(graph)}) {
    FrontierWidth frontier(graph);
    int64_t work = order.empty() ? INT64_MAX : 0;
    for (size_t i = 0; i < order.size() && work < least; ++i) {
      frontier.Take(order[i]);
      work =
          frontier.width() >= kFrontierSlots ? INT64_MAX : work + (int64_t{1} << frontier.width());
    }
    if (work < least) std::tie(least, best) = std::tie(work, order);
  }
  if (best.empty()) {
    throw LimitReached(Cat("counting simple paths needs too many states: the maze is more than ",
                           kFrontierSlots - 1, " passages wide, which no --max-states allows"));
  }
  return best;
}

class PairingSweep {
 public:
  // Adds the paths of each graph to total[0].
  PairingSweep(const Limits& limits, Counts& total) : limits_(limits), total_(total) {}

  void Run(const RouteGraph& graph) {
    if (graph.junctions[RouteGraph::kStart].neighbours.empty()) return;
    pairings_.assign(1, {});
    ways_.Reset(1);
    ways_.SetOne(0);
    std::vector<int> slots(graph.junctions.size(), -1);
    std::vector<size_t> undecided;
    for (const auto& junction : graph.junctions) undecided.push_back(junction.neighbours.size());
    uint32_t busy = 0;
    for (const int32_t junction : ChooseOrder(graph)) {
      const int slot = slots[junction] = std::countr_one(busy);
      busy |= 1U << slot;
      if (junction <= RouteGraph::kEnd) {
        for (Pairing& pairing : pairings_) pairing.Set(slot, Pairing::kAnchored);
      }
      // Edges that free a slot come first, which keeps the pairings fewer.
      std::vector<int32_t> around = graph.junctions[junction].neighbours;
      std::partition(around.begin(), around.end(),
                     [&](int other) { return undecided[other] == 1; });
      for (const int32_t other : around) {
        if (slots[other] < 0) continue;
        leaving_ = (--undecided[junction] == 0 ? 1U << slot : 0) |
                   (--undecided[other] == 0 ? 1U << slots[other] : 0);
        Decide(slot, slots[other]);
        busy &= ~leaving_;
      }
    }
  }

 private:
  void Decide(int a, int b) {
    places_.clear();
    places_.reserve(pairings_.size());
    next_pairings_.clear();
    next_ways_.Reset(0, ways_.width());
    for (size_t i = 0; i < pairings_.size(); ++i) {
      Keep(pairings_[i], i);
      Join(pairings_[i], a, b, i);
    }
    pairings_.swap(next_pairings_);
    std::swap(ways_, next_ways_);
  }

  void Join(Pairing pairing, int a, int b, size_t source) {
    const int at_a = pairing.Get(a);
    const int at_b = pairing.Get(b);
    if (at_a == Pairing::kPassed || at_b == Pairing::kPassed || at_a == Pairing::kMate + b) return;
    // The two ends of the piece that this edge makes.
    const int far_a = at_a == Pairing::kUnused ? Pairing::kMate + a : at_a;
    const int far_b = at_b == Pairing::kUnused ? Pairing::kMate + b : at_b;
    pairing.Set(a, Pairing::kPassed);
    pairing.Set(b, Pairing::kPassed);
    if (far_a != Pairing::kAnchored) pairing.Set(far_a - Pairing::kMate, far_b);
    if (far_b != Pairing::kAnchored) pairing.Set(far_b - Pairing::kMate, far_a);
    if (far_a != Pairing::kAnchored || far_b != Pairing::kAnchored) {
      Keep(pairing, source);
    } else if (!pairing.HasLooseEnd()) {
      total_.Add(0, ways_, source);
    }
  }

  void Keep(Pairing pairing, size_t source) {
    for (uint32_t rest = leaving_; rest != 0; rest &= rest - 1) {
      const int slot = std::countr_zero(rest);
      if (pairing.Get(slot) > Pairing::kPassed) return;
      pairing.Set(slot, Pairing::kUnused);
    }
    const auto [entry, is_new] = places_.try_emplace(pairing, next_pairings_.size());
    if (is_new) {
      const int64_t each = kStatesPerPairing + static_cast<int64_t>(ways_.width()) - 1;
      CheckStates(each * std::ssize(next_pairings_), limits_, "counting simple paths");
      next_pairings_.push_back(pairing);
      next_ways_.AppendZero();
    }
    next_ways_.Add(entry->second, ways_, source);
  }

  Limits limits_;
  Counts& total_;
  uint32_t leaving_ = 0;  // Slots whose last edge is being decided.
  std::vector<Pairing> pairings_, next_pairings_;
  Counts ways_, next_ways_;
  absl::flat_hash_map<Pairing, size_t> places_;
};

Counts CountLeg(const Grid& grid, const Query& leg, const Limits& limits) {
  Rulebook rules;
  rules.Reset(grid, leg, kDefaultOrder);
  Counts one;
  one.Reset(1);
  one.SetOne(0);
  Counts total;
  total.Reset(1);
  PairingSweep sweep(limits, total);
  for (const Cell start : rules.starts()) {
    if (rules.IsGoal(start)) {
      total.Add(0, one, 0);
    } else {
      sweep.Run(BuildRouteGraph(rules, start));
    }
  }
  return total;
}

}  // namespace

std::string CountSimplePaths(const Grid& grid, const Query& query, const Limits& limits) {
  const auto count = [&](std::span<const Cell> from, std::span<const Cell> to) {
    return CountLeg(grid, {.starts = from, .goals = to, .rules = {query.rules.moves}}, limits);
  };
  std::string digits;
  if (query.levers.empty()) {
    ToDecimal(count(query.starts, query.goals)[0], digits);
  } else {
    ToDecimal(Product(count(query.starts, query.levers)[0], count(query.levers, query.goals)[0]),
              digits);
  }
  return digits;
}

}  // namespace bitmaze
