#include "engine/generate/end_chooser.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {

EndChooser::EndChooser(Moves moves)
    : question_{.jobs = kFieldJob, .moves = moves == Moves::kOctile ? Moves::kEightStrict : moves} {
}

void EndChooser::Measure(const Grid& grid, Cell source) {
  field_.resize(grid.cells());
  cols_ = grid.cols;
  Leg leg = {grid, source, source, FindLattice(grid), field_.data()};
  Leg* const asked = &leg;
  arena_.Reset();
  runner_.Answer(question_, {&asked, 1}, arena_);
  if (!leg.limit.empty()) throw UsageError(Cat("the ends cannot be chosen: ", leg.limit));
  field_[source.row * cols_ + source.col] = kNoDistance;
}

// A random cell of a maze with scattered walls may lie in a pocket, so a few are tried.
void EndChooser::MeasureLargestPart(const Grid& grid, Cell first_try, MazeRandom& random) {
  constexpr int kMostTries = 8;
  int64_t open = 0;
  for (int64_t word = 0; word < grid.word_count(); ++word) open += std::popcount(grid.words[word]);
  Cell best = first_try;
  int64_t most_reached = 0;
  Cell cell = first_try;
  for (int tries = 0; tries < kMostTries; ++tries) {
    Measure(grid, cell);
    const int64_t reached = 1 + std::ssize(field_) - std::ranges::count(field_, kNoDistance);
    if (2 * reached >= open) return;
    if (reached > most_reached) best = cell;
    most_reached = std::max(most_reached, reached);
    do {
      const int64_t place = random.Below(grid.cells());
      cell = {place / grid.cols, place % grid.cols};
    } while (!grid.IsOpen(cell));
  }
  Measure(grid, best);
}

int32_t EndChooser::Farthest() const {
  int32_t farthest = kNoDistance;
  for (const int32_t distance : field_) farthest = std::max(farthest, distance);
  return farthest;
}

std::optional<EndChooser::Taken> EndChooser::Take(LengthRange distances, MazeRandom& random) {
  const int64_t least = std::max<int64_t>(distances.least, 1);
  const int64_t most = std::min<int64_t>(distances.most, INT32_MAX);
  if (least > most) return std::nullopt;
  // One unsigned comparison tests both bounds, with no branch to mispredict.
  const auto fits = [first = static_cast<uint32_t>(least),
                     width = static_cast<uint32_t>(most - least)](int32_t distance) {
    return static_cast<int64_t>(static_cast<uint32_t>(distance) - first <= width);
  };
  int64_t count = 0;
  for (const int32_t distance : field_) count += fits(distance);
  if (count == 0) return std::nullopt;
  int64_t place = -1;
  for (int64_t left = random.Below(count); left >= 0;) left -= fits(field_[++place]);
  return Taken{{place / cols_, place % cols_}, std::exchange(field_[place], kNoDistance)};
}

void EndChooser::MoveApart(const Grid& grid, std::span<Cell> marks, MazeRandom& random) {
  const auto move_far = [&](Cell& mark) {
    const int32_t distance = Farthest();
    const std::optional<Taken> taken = Take({distance, distance}, random);
    if (!taken) return;
    // A mark that lies there already takes this one's place.
    if (const auto other = std::ranges::find(marks, taken->cell); other != marks.end()) {
      *other = mark;
    }
    mark = taken->cell;
  };
  const bool has_lever = marks.size() > 2;
  Cell& pivot = marks[has_lever ? 2 : 0];
  MeasureLargestPart(grid, pivot, random);
  move_far(pivot);
  Measure(grid, pivot);
  if (has_lever) move_far(marks[0]);
  move_far(marks[1]);
}

// One field from the lever gives both legs. Without a lever it is from the start.
EndChooser::Aim EndChooser::AimAt(LengthRange wanted, const Grid& grid, std::span<Cell> marks,
                                  MazeRandom& random) {
  if (grid.cells() == 1) return {wanted.Holds(0), 0};
  const bool has_lever = marks.size() > 2;
  const int64_t legs = has_lever ? 2 : 1;
  Cell& pivot = marks[has_lever ? 2 : 0];
  Measure(grid, pivot);
  int64_t farthest = Farthest();
  if (farthest < 0) return {};
  if (legs * farthest < wanted.least) {  // The farthest cell sees at least as far.
    pivot = Take({farthest, farthest}, random)->cell;
    Measure(grid, pivot);
    farthest = Farthest();
  }
  const Aim miss = {false, legs * farthest};
  if (miss.length < wanted.least) return miss;
  int64_t first_leg = 0;
  if (has_lever) {
    const std::optional<Taken> start = Take({wanted.least - farthest, wanted.most - 1}, random);
    if (!start) return miss;
    marks[0] = start->cell;
    first_leg = start->distance;
  }
  const std::optional<Taken> goal =
      Take({wanted.least - first_leg, wanted.most - first_leg}, random);
  if (!goal) return miss;
  marks[1] = goal->cell;
  return {true, first_leg + goal->distance};
}

}  // namespace bitmaze
