// A bitset frontier on many narrow mazes at once: one round moves every frontier one step.
//
// A vector holds the same row of each maze, in slots of 16, 32 or 64 bits. The rooms of a lattice
// stay at every other bit, as in the grid, so two lattices share a slot. Highway includes this once
// for each SIMD target.
#if defined(BITMAZE_LEVEL_SEARCH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef BITMAZE_LEVEL_SEARCH_INL_H_
#undef BITMAZE_LEVEL_SEARCH_INL_H_
#else
#define BITMAZE_LEVEL_SEARCH_INL_H_
#endif

#include <cstdint>
#include <type_traits>

#include "engine/query.h"
#include "engine/search/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {

// Rows are kVectorWords apart, and each plane has an empty row before and after it. A round takes
// the planes by value, so that its stores cannot be taken to change them.
struct LevelPlanes {
  uint64_t* open;   // Cells; for rooms, unused.
  uint64_t* right;  // The nodes with a door to the right, and those with one down.
  uint64_t* down;
  uint64_t* reached;
  int64_t pitch;  // From one plane to the next.
  int64_t first;  // The words of the rows that a round may change.
  int64_t end;
  uint64_t edge;  // The first node of each maze's row.
};

// The nodes beside these, within their own mazes. Nodes are kAcross bits apart.
template <int kAcross>
HWY_INLINE Words Beside(Words nodes, Words edge) {
  return hn::Or(hn::AndNot(edge, hn::ShiftLeft<kAcross>(nodes)),
                hn::ShiftRight<kAcross>(hn::AndNot(edge, nodes)));
}

// The same for cells, with no mask: a shift of a whole lane stays in its slot, and the two mazes of
// a 32-bit lane have a wall between them.
template <class Lane>
HWY_INLINE Words BesideInLanes(Words cells, [[maybe_unused]] Words edge) {
#if HWY_TARGET == HWY_SCALAR
  return Beside<1>(cells, edge);
#else
  const auto lanes = hn::BitCast(hn::Repartition<Lane, WordTag>(), cells);
  return hn::BitCast(WordTag(), hn::Or(hn::Add(lanes, lanes), hn::ShiftRight<1>(lanes)));
#endif
}

// Each round returns the union of the bits that its rows gained, and toggles in `gray` what had
// been reached before.
HWY_INLINE Words GrowByDoors(const LevelPlanes planes, uint64_t* gray) {
  Words gained = NoWords(), from_above = gained, here = LoadWords(planes.reached + planes.first);
  HWY_UNROLL(2)
  for (int64_t i = planes.first; i < planes.end; i += kVectorWords) {
    const Words below = LoadWords(planes.reached + i + kVectorWords);
    const Words right = LoadWords(planes.right + i), down = LoadWords(planes.down + i);
    const Words across =
        hn::OrAnd(hn::ShiftLeft<2>(hn::And(here, right)), hn::ShiftRight<2>(here), right);
    const Words now = hn::Or3(here, across, hn::OrAnd(from_above, below, down));
    StoreWords(now, planes.reached + i);
    StoreWords(hn::Xor(LoadWords(gray + i), here), gray + i);
    gained = hn::Or(gained, hn::Xor(now, here));
    from_above = hn::And(here, down);
    here = below;
  }
  return gained;
}

// A strict diagonal is a step to an open side cell, and then one to a cell beside the other.
template <Moves kMoves, class Lane>
HWY_INLINE Words GrowByCells(const LevelPlanes planes, uint64_t* gray) {
  const Words edge = EachWord(planes.edge);
  Words gained = NoWords(), above = gained, here = LoadWords(planes.reached + planes.first);
  HWY_UNROLL(2)
  for (int64_t i = planes.first; i < planes.end; i += kVectorWords) {
    const Words below = LoadWords(planes.reached + i + kVectorWords);
    const Words open = LoadWords(planes.open + i);
    const Words column = hn::Or3(above, here, below);
    Words entered =
        hn::Or(column, BesideInLanes<Lane>(kMoves == Moves::kEight ? column : here, edge));
    if constexpr (kMoves == Moves::kEightStrict) {
      entered = hn::OrAnd(entered, BesideInLanes<Lane>(hn::And(above, open), edge),
                          LoadWords(planes.open + i - kVectorWords));
      entered = hn::OrAnd(entered, BesideInLanes<Lane>(hn::And(below, open), edge),
                          LoadWords(planes.open + i + kVectorWords));
    }
    const Words now = hn::And(entered, open);
    StoreWords(now, planes.reached + i);
    StoreWords(hn::Xor(LoadWords(gray + i), here), gray + i);
    gained = hn::Or(gained, hn::Xor(now, here));
    above = here;
    here = below;
  }
  return gained;
}

// Eight moves on a lattice. Three planes hold the rooms, the doors right of them and the doors
// under them. A turn goes from door to door in one move, and straight on takes two, by the room.
// Only the rooms' gains are returned; a search that goes on gains some in every second round.
HWY_INLINE Words GrowByDoorways(const LevelPlanes planes) {
  uint64_t* const rooms = planes.reached;
  uint64_t* const easts = rooms + planes.pitch;
  uint64_t* const souths = easts + planes.pitch;
  const auto in_row = [&](int64_t i) HWY_ATTR {
    const Words east = LoadWords(easts + i);
    return hn::Or3(LoadWords(rooms + i), east, hn::ShiftLeft<2>(east));
  };
  Words gained = NoWords(), north = gained, across = in_row(planes.first);
  HWY_UNROLL(2)
  for (int64_t i = planes.first; i < planes.end; i += kVectorWords) {
    const Words room = LoadWords(rooms + i), south = LoadWords(souths + i);
    const Words upright = hn::Or3(room, north, south);
    const Words across_below = in_row(i + kVectorWords);
    const Words now = hn::Or(upright, across);
    StoreWords(now, rooms + i);
    StoreWords(hn::And(hn::Or(upright, hn::ShiftRight<2>(upright)), LoadWords(planes.right + i)),
               easts + i);
    StoreWords(hn::And(hn::Or(across, across_below), LoadWords(planes.down + i)), souths + i);
    gained = hn::Or(gained, hn::Xor(now, room));
    north = south;
    across = across_below;
  }
  return gained;
}

// Plane j holds what j breaks reach: it grows by open ways, and by any way from plane j - 1. All
// beyond a maze counts as wall, since a route that is pressed into the maze gets no worse.
template <bool kRooms>
HWY_INLINE Words GrowByBreaks(const LevelPlanes planes, int64_t breaks) {
  constexpr int kAcross = kRooms ? 2 : 1;
  const Words edge = EachWord(planes.edge);
  Words gained = NoWords();
  const auto grow = [&](uint64_t* reached, auto has_fewer) HWY_ATTR {
    const uint64_t* const fewer = reached - planes.pitch;
    Words from_above = NoWords(), here = LoadWords(reached + planes.first);
    for (int64_t i = planes.first; i < planes.end; i += kVectorWords) {
      const Words below = LoadWords(reached + i + kVectorWords);
      Words entered = from_above;
      if constexpr (kRooms) {
        const Words right = LoadWords(planes.right + i), down = LoadWords(planes.down + i);
        entered = hn::OrAnd(hn::OrAnd(entered, below, down), hn::ShiftRight<2>(here), right);
        entered = hn::Or(entered, hn::ShiftLeft<2>(hn::And(here, right)));
        from_above = hn::And(here, down);
      } else {
        entered =
            hn::And(hn::Or3(entered, below, Beside<1>(here, edge)), LoadWords(planes.open + i));
        from_above = here;
      }
      if constexpr (has_fewer) {
        entered = hn::Or3(hn::Or(entered, Beside<kAcross>(LoadWords(fewer + i), edge)),
                          LoadWords(fewer + i - kVectorWords), LoadWords(fewer + i + kVectorWords));
      }
      StoreWords(hn::Or(here, entered), reached + i);
      gained = hn::Or(gained, hn::AndNot(here, entered));
      here = below;
    }
  };
  for (int64_t j = breaks; j > 0; --j) grow(planes.reached + j * planes.pitch, std::true_type());
  grow(planes.reached, std::false_type());
  return gained;
}

// Writes a byte for each node, 256 to a row: the steps to its neighbours of the level before.
// `low` and `high` hold the levels modulo 4, which is enough as neighbours differ by at most one.
// Returns the columns in which a node may have a choice of steps.
template <int kAcross>
HWY_INLINE Words WriteNearerSteps(const LevelPlanes planes, Moves moves, const uint64_t* low,
                                  const uint64_t* high, uint8_t* table) {
  const Words edge = EachWord(planes.edge);
  Words choices = moves == Moves::kFour ? NoWords() : EachWord(UINT64_MAX);
  for (int64_t i = planes.first; i < planes.end; i += kVectorWords) {
    const Words reached = LoadWords(planes.reached + i);
    const Words own_low = LoadWords(low + i);
    const Words high_before = hn::Xor(LoadWords(high + i), hn::Not(own_low));
    // The nodes whose neighbour in row `at`, moved by `shift`, is a level nearer.
    const auto nearer = [&](int64_t at, auto shift) HWY_ATTR {
      const Words differs = hn::Xor(shift(LoadWords(low + at)), own_low);
      const Words wrong = hn::Xor(shift(LoadWords(high + at)), high_before);
      return hn::And(hn::AndNot(wrong, differs),
                     hn::And(shift(LoadWords(planes.reached + at)), reached));
    };
    const auto same = [](Words bits) HWY_ATTR { return bits; };
    const auto west = [&](Words bits)
                          HWY_ATTR { return hn::AndNot(edge, hn::ShiftLeft<kAcross>(bits)); };
    const auto east = [&](Words bits)
                          HWY_ATTR { return hn::ShiftRight<kAcross>(hn::AndNot(edge, bits)); };
    const int64_t above = i - kVectorWords, below = i + kVectorWords;
    const Words down = LoadWords(planes.down + i), up = LoadWords(planes.down + above);
    const Words right = LoadWords(planes.right + i), left = hn::ShiftLeft<kAcross>(right);
    EightPlanes steps;
    StoreWords(hn::And(down, nearer(below, same)), steps[0]);
    StoreWords(hn::And(left, nearer(i, west)), steps[1]);
    StoreWords(hn::And(right, nearer(i, east)), steps[2]);
    StoreWords(hn::And(up, nearer(above, same)), steps[3]);
    if (moves == Moves::kFour) {
      for (int step = 4; step < 8; ++step) StoreWords(NoWords(), steps[step]);
    } else {
      const Words loose = EachWord(moves == Moves::kEight ? UINT64_MAX : 0);
      StoreWords(hn::And(hn::OrAnd(loose, down, left), nearer(below, west)), steps[4]);
      StoreWords(hn::And(hn::OrAnd(loose, down, right), nearer(below, east)), steps[5]);
      StoreWords(hn::And(hn::OrAnd(loose, up, left), nearer(above, west)), steps[6]);
      StoreWords(hn::And(hn::OrAnd(loose, up, right), nearer(above, east)), steps[7]);
    }
    PlanesToBytes(steps, table + 64 * i);
    Words any = LoadWords(steps[0]);
    for (int step = 1; step < 4; ++step) {
      choices = hn::OrAnd(choices, any, LoadWords(steps[step]));
      any = hn::Or(any, LoadWords(steps[step]));
    }
  }
  return choices;
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
