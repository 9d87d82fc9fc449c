// The multifrontal method. A front's matrix is put together from the links of its pivots and from
// what its children left over. Taking out the pivots gives their rows, and leaves the costs among
// the border for the parent. In postorder, those leftovers form a stack.
#include "engine/maps/corner_index.h"

#include <algorithm>
#include <span>

#include "engine/maps/corner_graph.h"
#include "engine/maps/elimination.h"

namespace bitmaze {
namespace {

template <class Weight>
class Factoriser {
 public:
  Factoriser(const CornerGraph& graph, const Elimination& order, CornerIndex& index)
      : graph_(graph),
        order_(order),
        index_(index),
        weights_(index.weights.emplace<CornerIndex::Weights<Weight>>()),
        far_(static_cast<Weight>(index.metric.far)),
        places_(graph.size(), kAbsent) {}

  // False if more than `most_leftovers` costs would wait for their fronts.
  bool Run(size_t most_leftovers) {
    weights_.math = MinPlus<Weight>::Best();
    weights_.rows.reserve(order_.links + 2 * kMinPlusSlack);
    weights_.rows.assign(kMinPlusSlack, far_);
    for (int32_t number = 0; number < std::ssize(index_.fronts); ++number) {
      size_t first_child = waiting_.size();
      while (first_child > 0 && index_.fronts[waiting_[first_child - 1]].parent == number) {
        --first_child;
      }
      CornerIndex::Front& front = index_.fronts[number];
      const std::span<const int32_t> children = std::span(waiting_).subspan(first_child);
      FindBorder(front, children);
      Assemble(front, children);
      weights_.math.eliminate(matrix_.data(), stride_, front.size, front.pivots);
      Store(front);
      if (leftover_count_ > most_leftovers) return false;
      waiting_.resize(first_child);
      waiting_.push_back(number);
    }
    weights_.rows.insert(weights_.rows.end(), kMinPlusSlack, far_);
    return true;
  }

 private:
  static constexpr int32_t kAbsent = -1;

  std::span<const int32_t> BorderOf(const CornerIndex::Front& front) const {
    return std::span(index_.borders).subspan(front.first_border, front.size - front.pivots);
  }

  void FindBorder(CornerIndex::Front& front, std::span<const int32_t> children) {
    const int32_t end = front.first_pivot + front.pivots;
    found_.clear();
    const auto meet = [&](int32_t rank) {
      if (rank < end || places_[rank] != kAbsent) return;
      places_[rank] = 0;
      found_.push_back(rank);
    };
    for (const int32_t child : children) {
      for (const int32_t rank : BorderOf(index_.fronts[child])) meet(rank);
    }
    for (int32_t rank = front.first_pivot; rank < end; ++rank) {
      places_[rank] = front.size++;
      for (const int32_t other : graph_.LinksOf(order_.corners[rank])) {
        meet(index_.seats[other].rank);
      }
    }
    std::sort(found_.begin(), found_.end());
    front.first_border = static_cast<int32_t>(index_.borders.size());
    for (const int32_t rank : found_) {
      places_[rank] = front.size++;
      index_.borders.push_back(rank);
    }
    index_.largest_front = std::max(index_.largest_front, front.size);
  }

  void Assemble(const CornerIndex::Front& front, std::span<const int32_t> children) {
    const size_t size = front.size;
    stride_ = (size + kMinPlusSlack - 1) / kMinPlusSlack * kMinPlusSlack;
    if (matrix_.size() < size * stride_) matrix_.resize(size * stride_);
    std::fill_n(matrix_.data(), size * stride_, far_);

    for (int32_t i = 0; i < front.pivots; ++i) {
      const int32_t corner = order_.corners[front.first_pivot + i];
      for (const int32_t other : graph_.LinksOf(corner)) {
        const int32_t rank = index_.seats[other].rank;
        if (rank <= front.first_pivot + i) continue;
        matrix_[i * stride_ + places_[rank]] =
            static_cast<Weight>(index_.metric.Between(graph_.CellOf(corner), graph_.CellOf(other)));
      }
    }

    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      found_.clear();
      for (const int32_t rank : BorderOf(index_.fronts[*child])) found_.push_back(places_[rank]);
      const size_t count = found_.size();
      leftover_count_ -= count * (count - 1) / 2;
      const Weight* left = leftovers_.data() + leftover_count_;
      for (size_t i = 0; i + 1 < count; ++i) {
        Weight* const row = matrix_.data() + found_[i] * stride_;
        for (size_t j = i + 1; j < count; ++j) row[found_[j]] = std::min(row[found_[j]], *left++);
      }
    }
  }

  void Store(CornerIndex::Front& front) {
    front.first_weight = static_cast<int32_t>(weights_.rows.size());
    const size_t border = front.size - front.pivots;
    const size_t needed = leftover_count_ + border * border / 2;
    if (leftovers_.size() < needed) leftovers_.resize(needed);
    for (int32_t i = 0; i + 1 < front.size; ++i) {
      const std::span<const Weight> row(&matrix_[i * stride_ + i + 1], front.size - i - 1);
      if (i < front.pivots) {
        weights_.rows.insert(weights_.rows.end(), row.begin(), row.end());
      } else {
        std::copy(row.begin(), row.end(), &leftovers_[leftover_count_]);
        leftover_count_ += row.size();
      }
    }
    for (const int32_t rank : BorderOf(front)) places_[rank] = kAbsent;
  }

  const CornerGraph& graph_;
  const Elimination& order_;
  CornerIndex& index_;
  CornerIndex::Weights<Weight>& weights_;
  Weight far_;

  std::vector<int32_t> places_;  // By rank: where a corner is in the current front.
  std::vector<int32_t> found_;
  std::vector<Weight> matrix_;
  size_t stride_ = 0;
  std::vector<int32_t> waiting_;  // Fronts whose parent is still to come.
  std::vector<Weight> leftovers_;
  size_t leftover_count_ = 0;
};

void SeatCorners(const Elimination& order, CornerIndex& index) {
  index.seats.resize(order.corners.size());
  index.fronts.reserve(order.groups.size());
  int32_t rank = 0;
  for (const Elimination::Group& group : order.groups) {
    const auto front = static_cast<int32_t>(index.fronts.size());
    index.fronts.push_back({.parent = group.parent, .first_pivot = rank, .pivots = group.size});
    for (int32_t i = 0; i < group.size; ++i, ++rank) {
      index.seats[order.corners[rank]] = {rank, front};
    }
  }
}

int64_t TypicalClimb(const CornerIndex& index) {
  std::vector<int32_t> climbs(index.fronts.size());
  int64_t total = 0;
  for (size_t i = index.fronts.size(); i-- > 0;) {
    const CornerIndex::Front& front = index.fronts[i];
    climbs[i] = front.pivots * (front.size - (front.pivots + 1) / 2);
    if (front.parent >= 0) climbs[i] += climbs[front.parent];
    total += int64_t{climbs[i]} * front.pivots;
  }
  return total / std::max<int64_t>(1, std::ssize(index.seats));
}

}  // namespace

int64_t CornerIndex::MostLinks(const CornerMap& map) {
  return std::clamp(48 * map.rows() * map.cols(), int64_t{1} << 20, int64_t{1} << 27);
}

std::unique_ptr<CornerIndex> CornerIndex::Build(const CornerMap& map, Moves moves, Budget& budget) {
  const bool diagonals = moves != Moves::kFour;
  const std::optional<CornerGraph> graph = CornerGraph::Of(map, diagonals, budget.links / 4);
  if (!graph) return nullptr;
  const std::optional<Elimination> order = Elimination::Of(*graph, budget.links);
  if (!order) return nullptr;
  if (order->work > budget.work) {
    budget.work = order->work;
    return nullptr;
  }

  // A route has fewer steps than the map has cells. Its two ends add a stretch within sight each.
  const auto fits = [&](int64_t steps, bool wide) {
    const Metric tried = MetricFor(moves, wide);
    return steps + 2 * (map.rows() + map.cols()) < static_cast<int64_t>(tried.far / tried.straight);
  };
  int64_t longest = map.rows() * map.cols();
  if (!fits(longest, false)) longest = graph->DiameterBound();
  if (!fits(longest, true)) return nullptr;
  const bool wide = !fits(longest, false);

  auto index = std::make_unique<CornerIndex>();
  index->map = &map;
  index->diagonals = diagonals;
  index->metric = MetricFor(moves, wide);
  SeatCorners(*order, *index);
  const bool finished = wide ? Factoriser<uint64_t>(*graph, *order, *index).Run(budget.links)
                             : Factoriser<uint32_t>(*graph, *order, *index).Run(budget.links);
  if (!finished) return nullptr;
  index->typical_climb = TypicalClimb(*index);
  return index;
}

}  // namespace bitmaze
