#include "engine/maps/index_search.h"

#include <algorithm>
#include <utility>

#include "engine/maps/sight.h"

namespace bitmaze {

// The steps of a query, for one width of weights.
template <class Weight>
class IndexSearch::Pass {
 public:
  Pass(IndexSearch& search, const CornerIndex::Weights<Weight>& weights)
      : search_(search),
        index_(*search.index_),
        weights_(weights),
        scratch_(std::get<Scratch<Weight>>(search.scratch_)),
        far_(static_cast<Weight>(index_.metric.far)) {}

  void MakeRoom() {
    if (scratch_.from_goal.size() < index_.seats.size()) {
      scratch_.from_start.resize(index_.seats.size(), far_);
      scratch_.from_goal.resize(index_.seats.size(), far_);
    }
    const size_t room = index_.largest_front + kMinPlusSlack;
    if (scratch_.front.size() < room) scratch_.front.resize(room);
  }

  Weight Meet(Cell start, Cell goal) {
    Weight* const from_start = scratch_.from_start.data();
    Weight* const from_goal = scratch_.from_goal.data();
    Enter(start, kFromStart, from_start);
    Enter(goal, kFromGoal, from_goal);
    Weight best = far_;
    for (auto number = search_.marked_.rbegin(); number != search_.marked_.rend(); ++number) {
      const Front& front = index_.fronts[*number];
      const uint8_t marks = std::exchange(search_.marks_[*number], 0);
      if ((marks & kFromStart) != 0) Ascend(front, best, from_start);
      if ((marks & kFromGoal) != 0) Ascend(front, best, from_goal);
      for (int32_t rank = front.first_pivot; rank < front.first_pivot + front.pivots; ++rank) {
        best = std::min<Weight>(best, from_start[rank] + from_goal[rank]);
        from_start[rank] = from_goal[rank] = far_;
      }
    }
    search_.marked_.clear();
    return best;
  }

  void Aim(Cell goal) {
    Enter(goal, kFromGoal, scratch_.from_goal.data());
    for (auto number = search_.marked_.rbegin(); number != search_.marked_.rend(); ++number) {
      Ascend(index_.fronts[*number], far_, scratch_.from_goal.data());
    }
  }

  Weight CostFrom(CornerIndex::Seat seat) {
    std::vector<int32_t>& chain = search_.chain_;
    for (int32_t number = seat.front; number >= 0 && (search_.marks_[number] & kFinal) == 0;
         number = index_.fronts[number].parent) {
      if (search_.marks_[number] == 0) search_.marked_.push_back(number);
      search_.marks_[number] |= kFinal;
      chain.push_back(number);
    }
    for (; !chain.empty(); chain.pop_back()) Descend(index_.fronts[chain.back()]);
    return scratch_.from_goal[seat.rank];
  }

  void Clear() {
    for (const int32_t number : search_.marked_) {
      const Front& front = index_.fronts[number];
      std::fill_n(&scratch_.from_goal[front.first_pivot], front.pivots, far_);
      search_.marks_[number] = 0;
    }
    search_.marked_.clear();
  }

 private:
  using Front = CornerIndex::Front;

  // Up to this size, a front with one pivot is done in place, without vectors.
  static constexpr int32_t kTinyFront = 8;

  void Enter(Cell cell, Mark mark, Weight* costs) {
    const CornerMap& map = *index_.map;
    const auto reach = [&](Cell corner) {
      const CornerIndex::Seat seat = index_.seats[map.NumberOf(corner)];
      costs[seat.rank] = static_cast<Weight>(index_.metric.Between(cell, corner));
      search_.MarkAncestors(seat.front, mark);
    };
    map.IsStop(cell) ? reach(cell) : ForEachCornerInSight(map, cell, index_.diagonals, reach);
  }

  void Ascend(const Front& front, Weight bound, Weight* costs) {
    const int32_t* const border = index_.borders.data() + front.first_border;
    const Weight* const rows = weights_.rows.data() + front.first_weight;
    Weight* const pivots = costs + front.first_pivot;
    const int32_t count = front.size - front.pivots;
    if (front.pivots == 1 && front.size <= kTinyFront) {
      const Weight here = *pivots;
      for (int32_t i = 0; i < count; ++i) {
        costs[border[i]] = std::min<Weight>(costs[border[i]], here + rows[i]);
      }
      return;
    }
    Weight* const local = scratch_.front.data();
    Weight* const local_border = std::copy_n(pivots, front.pivots, local);
    for (int32_t i = 0; i < count; ++i) local_border[i] = costs[border[i]];
    weights_.math.ascend(rows, front.size, front.pivots, bound, local, pivots);
    for (int32_t i = 0; i < count; ++i) costs[border[i]] = local_border[i];
  }

  void Descend(const Front& front) {
    const int32_t* const border = index_.borders.data() + front.first_border;
    const Weight* const rows = weights_.rows.data() + front.first_weight;
    Weight* const costs = scratch_.from_goal.data();
    Weight* const pivots = costs + front.first_pivot;
    const int32_t count = front.size - front.pivots;
    if (front.pivots == 1 && front.size <= kTinyFront) {
      for (int32_t i = 0; i < count; ++i) {
        *pivots = std::min<Weight>(*pivots, costs[border[i]] + rows[i]);
      }
      return;
    }
    Weight* const local = scratch_.front.data();
    Weight* const local_border = std::fill_n(local, front.pivots, far_);
    for (int32_t i = 0; i < count; ++i) local_border[i] = costs[border[i]];
    std::fill_n(local_border + count, kMinPlusSlack, far_);
    weights_.math.descend(rows, front.size, front.pivots, local, pivots);
  }

  IndexSearch& search_;
  const CornerIndex& index_;
  const CornerIndex::Weights<Weight>& weights_;
  Scratch<Weight>& scratch_;
  Weight far_;
};

template <class Action>
auto IndexSearch::WithPass(Action action) {
  return std::visit(
      [&]<class Weight>(const CornerIndex::Weights<Weight>& weights) {
        return action(Pass<Weight>(*this, weights));
      },
      index_->weights);
}

uint64_t IndexSearch::CostBetween(const CornerIndex& index, Cell start, Cell goal) {
  if (HasDirectRoute(*index.map, start, goal, index.diagonals)) {
    return index.metric.Between(start, goal);
  }
  Begin(index);
  return WithPass([&](auto pass) -> uint64_t { return pass.Meet(start, goal); });
}

void IndexSearch::AimAt(const CornerIndex& index, Cell goal) {
  Begin(index);
  WithPass([&](auto pass) { pass.Aim(goal); });
}

uint64_t IndexSearch::CostFrom(int64_t corner) {
  return WithPass([&](auto pass) -> uint64_t { return pass.CostFrom(index_->seats[corner]); });
}

void IndexSearch::Release() {
  WithPass([](auto pass) { pass.Clear(); });
}

void IndexSearch::Begin(const CornerIndex& index) {
  index_ = &index;
  if (marks_.size() < index.fronts.size()) marks_.resize(index.fronts.size());
  WithPass([](auto pass) { pass.MakeRoom(); });
}

void IndexSearch::MarkAncestors(int32_t front, Mark mark) {
  const auto known = std::ssize(marked_);
  for (; front >= 0 && (marks_[front] & mark) == 0; front = index_->fronts[front].parent) {
    if (marks_[front] == 0) marked_.push_back(front);
    marks_[front] |= mark;
  }
  std::reverse(marked_.begin() + known, marked_.end());
}

}  // namespace bitmaze
