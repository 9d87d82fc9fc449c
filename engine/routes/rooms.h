// A leg as a search over rooms sees it, and the way back from that search's answers to the cells.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/arena.h"
#include "engine/search/lattice.h"
#include "engine/search/leg.h"

namespace bitmaze {

// The cells are side by side.
constexpr Step StepBetween(Cell from, Cell to) {
  if (from.row != to.row) return from.row < to.row ? Step::kDown : Step::kUp;
  return from.col < to.col ? Step::kRight : Step::kLeft;
}

constexpr bool Prefers(const Order& order, Step one, Step other) {
  return std::ranges::find(order, one) < std::ranges::find(order, other);
}

// The leg's source is `from`, and its target is `to`.
struct Rooms : RoomLeg {
  Lattice lattice;

  // The cells themselves, where the lattice does not reach an end.
  [[gnu::always_inline]] static Rooms Of(const Leg& leg, Lattice lattice) {
    if (lattice.shift == 1) {
      std::optional<RoomLeg> rooms = ToRooms(leg.grid, lattice, leg.source, leg.target);
      if (rooms && leg.source == leg.target) rooms->doorway_steps = 0;
      if (rooms) return {*rooms, lattice};
    }
    return {{.from = {leg.source, leg.source}, .to = {leg.target, leg.target}}, kEveryCell};
  }
  static Rooms Of(const Leg& leg) { return Of(leg, leg.lattice); }

  // The view in which breaking walls is exact. On a lattice a break is then a closed door: a route
  // through a post is matched by one through the room beside it, unless it touches no room at all.
  // Nothing if posts and the frame cannot be broken, and yet the rooms do not serve.
  static std::optional<Rooms> ForBreaks(const Leg& leg, int64_t breaks) {
    const Lattice lattice = leg.lattice;
    const bool has_rooms = lattice.shift == 1 && AllRoomsAreOpen(leg.grid, lattice);
    const int doorways =
        (lattice.IsRoom(leg.source) ? 0 : 1) + (lattice.IsRoom(leg.target) ? 0 : 1);
    if (leg.grid.scale == 2) {
      const bool fits = has_rooms && lattice.row == 1 && lattice.col == 1 && doorways == 0;
      return fits ? std::optional(Of(leg)) : std::nullopt;
    }
    const bool may_miss_rooms = doorways == 2 && Manhattan(leg.source, leg.target) <= 2 * breaks;
    return Of(leg, has_rooms && !may_miss_rooms ? lattice : kEveryCell);
  }

  bool has_two_sources() const { return from[0] != from[1]; }
  bool has_two_targets() const { return to[0] != to[1]; }

  // Which of a target's two rooms a path goes by, where their routes tie.
  int PreferredTarget(const Leg& leg, const Order& order) const {
    return Prefers(order, StepOutOfTarget(leg, to[1]), StepOutOfTarget(leg, to[0])) ? 1 : 0;
  }

  // Makes room for the leg's path, whose length is set, and for `slack` steps more. The moves from
  // the target's room `first` go where it returns; on a lattice each is two equal steps.
  Step* BeginPath(Leg& leg, Cell first, int64_t slack, Arena& arena) const {
    Step* const steps = arena.Allocate<Step>(leg.length + slack + 1);
    leg.path = {steps, static_cast<size_t>(leg.length)};
    steps[0] = StepOutOfTarget(leg, first);
    return lattice.IsRoom(leg.target) ? steps : steps + 1;
  }

  // After the moves have been written, which end in the source's room `last`.
  void EndPath(Leg& leg, Cell last) const {
    if (lattice.IsRoom(leg.source) || leg.path.empty()) return;
    leg.path.back() = StepBetween(lattice.CellOf(last), leg.source);
  }

 private:
  Step StepOutOfTarget(const Leg& leg, Cell room) const {
    return StepBetween(leg.target, lattice.CellOf(room));
  }
};

}  // namespace bitmaze
