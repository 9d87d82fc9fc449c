// Finds the length of a shortest route under any rule but octile, and then says which states lie on
// one. The first path is a walk that takes the most preferred such step each time.
//
// For each subset that such a walk holds, one flood goes backwards from the marks that it lacks,
// each seeded at the depth that the tour has left from there.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/limits.h"
#include "engine/rules/flood.h"
#include "engine/rules/rulebook.h"
#include "engine/rules/tour.h"
#include "engine/search/task.h"

namespace bitmaze {

struct Route {
  Cell start;
  Cell goal;
  std::vector<Step> steps;
  friend bool operator==(const Route&, const Route&) = default;
};

// Any call may throw LimitReached.
class Guide {
 public:
  Guide(const Order& order, const Limits& limits) : order_(order), limits_(limits) {}
  Guide(const Guide&) = delete;
  Guide& operator=(const Guide&) = delete;

  // Raster steps, or kNoRoute. The query is not blocked. `will_walk` saves a search for the calls
  // below, which all need a route. `within` is as for Rulebook::Reset.
  int64_t Solve(const Grid& grid, const Query& query, bool will_walk,
                const uint64_t* within = nullptr);

  // The first shortest route if walls could be entered freely. True if the query's breaks allow it,
  // which makes it the first under the query too, at a cost that does not grow with the breaks.
  // The calls below need a Solve after it.
  bool FindRouteIgnoringWalls(const Grid& grid, const Query& query, Route& route);

  // Whether the route can finish in `left` steps. The state is at a start with `left` the length,
  // or one step on from a state for which the answer was yes with `left` + 1.
  bool Leads(const State& state, int64_t left) {
    if (left == 0) return rules_.Finished(state);
    if (!rules_.marks().empty() || rules_.breaks() > 0 || field_ == nullptr) {
      return LeadsUnderRules(state, left);
    }
    return HasResidue(*field_, state.cell, left);
  }

  void FirstRoute(Route& route);
  // The same into room for length() steps. Returns the start and the goal.
  std::pair<Cell, Cell> FirstRoute(Step* steps);
  // Gives back the memory that a walk with no marks and no breaks does not need.
  void ReleaseFlood() { flood_.Release(); }

  Work TakeWork() { return flood_.TakeWork(); }

  const Rulebook& rules() const { return rules_; }
  const Limits& limits() const { return limits_; }
  int64_t length() const { return length_; }

 private:
  // Steps left from each cell, while one subset is held.
  struct Field {
    uint64_t held = 0;
    int64_t reach = -1;  // Farther cells are left out.
    // Neighbours differ by at most one step, so the distance mod 3 tells them apart. These are two
    // interleaved planes that hold it plus one.
    std::vector<uint64_t> residues;
    // Broken walls void that bound; the fronts are then kept whole, each sorted by word.
    std::vector<Flood::Patch> patches;
    std::vector<size_t> front_ends;

    int64_t states() const { return static_cast<int64_t>(residues.size() + patches.size()); }
  };

  bool HasResidue(const Field& field, Cell cell, int64_t left) const {
    const uint64_t* const pair = &field.residues[2 * flood_.WordOf(cell)];
    const int64_t bit = cell.col & 63;
    const uint64_t stored = ((pair[0] >> bit) & 1) + 2 * ((pair[1] >> bit) & 1);
    return stored == static_cast<uint64_t>(left) % 3 + 1;
  }
  bool LeadsUnderRules(const State& state, int64_t left);
  bool InFront(const Field& field, const State& state, int64_t left) const;
  int64_t FloodToStart(bool keep);
  void SelectField(uint64_t held);
  void BeginField();
  void SeedFrom(uint64_t held);
  void KeepFront();

  Order order_;
  Limits limits_;
  Rulebook rules_;
  Flood flood_;
  Tour tour_;
  int64_t length_ = kNoRoute;
  std::vector<Field> fields_;  // Those past field_of_.size() only keep their memory.
  absl::flat_hash_map<uint64_t, size_t> field_of_;
  Field* field_ = nullptr;  // The one last used.
  int64_t field_states_ = 0;
};

}  // namespace bitmaze
