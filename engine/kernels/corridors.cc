// Fills a maze's short dead ends, and then walks its corridors (see search/corridor_walk.h). This
// is exact where there is no loop. For a length, a loop hands the leg to the door-table queue.
//
// A tree has one path, so a whole walk settles the other jobs too: the count is 1, diagonals only
// cut that path's corners, and with one node more than doors, all of the maze is reachable.

#include <array>
#include <bit>
#include <utility>

#include "engine/routes/rooms.h"
#include "engine/routes/shape.h"
#include "engine/search/corridor_walk.h"
#include "engine/search/door_queue.h"
#include "engine/search/kernel.h"
#include "engine/search/path_tracer.h"
#include "engine/sweep/sweeps.h"

namespace bitmaze {
namespace {

// Whether two open cells touch at a corner and nowhere near it.
bool HasLoneDiagonal(const Grid& grid) {
  const int64_t stride = grid.stride();
  uint64_t found = 0;
  for (int64_t row = 0; row + 1 < grid.rows && found == 0; ++row) {
    const uint64_t* const upper = grid.Row(row);
    const uint64_t* const lower = upper + stride;
    for (int64_t i = 0; i < stride; ++i) {
      const uint64_t has_next = i + 1 < stride ? 1 : 0;
      const uint64_t upper_right = upper[i] >> 1 | (upper[i + 1] & has_next) << 63;
      const uint64_t lower_right = lower[i] >> 1 | (lower[i + 1] & has_next) << 63;
      found |= (upper[i] ^ lower[i]) & (upper[i] ^ upper_right) & (lower[i] ^ lower_right);
    }
  }
  return found != 0;
}

// Of two bends in a row only one can be cut. On a lattice they are never in a row.
int64_t CountCorners(std::span<const Step> path, bool is_lattice) {
  int64_t corners = 0;
  for (size_t first = 1; is_lattice && first < path.size(); first += 240) {
    uint8_t bends = 0;  // A byte lets the compiler take a vector of steps at a time.
    for (size_t i = first; i < std::min(path.size(), first + 240); ++i)
      bends += path[i] != path[i - 1] ? 1 : 0;
    corners += bends;
  }
  bool is_cut = false;
  for (size_t i = 1; !is_lattice && i < path.size(); ++i) {
    is_cut = path[i] != path[i - 1] && !is_cut;
    corners += is_cut ? 1 : 0;
  }
  return corners;
}

class CorridorSearch final : public LegSearch {
 public:
  int64_t Distance(const Grid& grid, Cell from, Cell to, Meter& meter) override {
    const Lattice lattice = FindLattice(grid);
    const std::optional<RoomLeg> leg = ToRooms(grid, lattice, from, to);
    if (!leg) return kNoRoute;
    planes_.Read(grid, lattice);
    planes_.FillDeadEnds(*leg, {.room = 2, .dead_end = 100}, meter);
    const int64_t moves = Begin<false>(grid, lattice, *leg).Run(meter);
    if (moves != kGaveUp || DoorPlaces(grid, lattice) > DoorQueue::kMostPlaces) {
      return leg->Length(moves);
    }
    return leg->Length(queue_.Moves(planes_, *leg, meter));
  }

  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    for (Leg* leg : legs) WalkTree(question, *leg, arena, meter);
  }

 private:
  void WalkTree(const Question& question, Leg& leg, Arena& arena, Meter& meter) {
    static constexpr mp_limb_t kOne = 1;
    const Grid& grid = leg.grid;
    const Rooms rooms = Rooms::Of(leg);
    const Lattice lattice = rooms.lattice;
    const bool cuts_corners = question.moves == Moves::kEight;
    if (!DoorPlanes::CanWriteCodes(grid, lattice)) return;
    if (cuts_corners && !(rooms.shift == 1 && AllRoomsAreOpen(grid, lattice)) &&
        HasLoneDiagonal(grid)) {
      return;
    }
    planes_.Read(grid, lattice);
    if (question.Wants(kShapeJob)) {
      const int64_t nodes = rooms.shift == 1 ? lattice.Rows(grid) * lattice.Cols(grid)
                                             : CountBits(grid.words, grid.word_count());
      if (planes_.CountDoors() != nodes - 1) return;
    }
    planes_.FillDeadEnds(rooms, {.room = 3, .dead_end = 200}, meter);
    CorridorWalk<true> walk = Begin<true>(grid, lattice, rooms);
    const int64_t moves = walk.Run(meter);
    if (moves == kGaveUp) return;
    if (question.Wants(kShapeJob)) {
      // Filling removes no loop, so a door that was not walked may lie on one.
      const int64_t doorways =
          (rooms.has_two_sources() ? 1 : 0) + (rooms.has_two_targets() ? 1 : 0);
      if (walk.doors_walked() + doorways != planes_.CountDoors()) return;
      leg.shape = ShapeOfCells(grid, grid.words, Moves::kFour);
    }
    leg.length = rooms.Length(moves);
    leg.count = {&kOne, 1};
    if (moves < 0 || !(question.Wants(kPathJob) || cuts_corners)) return;

    const PathTracer tracer(walk, table_, pitch_, moves);
    const int64_t slack = rooms.shift == 0 ? moves : 0;
    Step* const steps = rooms.BeginPath(
        leg, rooms.to[tracer.first_place() == Place(rooms.to[0]) ? 0 : 1], slack, arena);
    tracer.Write(rooms.shift, steps);
    rooms.EndPath(leg, rooms.from[tracer.last_place() == Place(rooms.from[0]) ? 0 : 1]);
    if (!cuts_corners) return;
    const std::span<Step> path = std::exchange(leg.path, {});
    leg.length -= CountCorners(path, rooms.shift == 1);
    arena.Resize(path.data(), path.size() + slack + 1, 0);
  }

  int64_t Place(Cell room) const { return room.row * pitch_ + room.col; }

  template <bool kWhole>
  CorridorWalk<kWhole> Begin(const Grid& grid, Lattice lattice, const RoomLeg& leg) {
    const int64_t pitch = DoorStride(grid, lattice) + 1;
    if (pitch != pitch_) SetPitch(pitch);
    table_ = reinterpret_cast<int16_t*>(queue_.Borrow(2 * lattice.Rows(grid) * pitch));
    planes_.WriteCodes(codes_, table_, pitch);
    const DoorBits& bits = planes_.bits();
    for (const Cell room : {leg.from[0], leg.from[1], leg.to[0], leg.to[1]}) {
      table_[Place(room)] = ForkCode(bits.DoorsAt(bits.Place(room)));
    }
    CorridorWalk<kWhole> walk(table_, pitch, forks_);
    for (const uint8_t end : {0, 1}) {
      const auto [room, twin] = end == 0 ? leg.from : leg.to;
      walk.Start(end, Place(room), Place(twin));
      if (twin != room) walk.Start(end, Place(twin), Place(room));
    }
    return walk;
  }

  void SetPitch(int64_t pitch) {
    for (unsigned doors = 0; doors < 16; ++doors) {
      const auto has = [&](Door door) { return (doors & door) != 0 ? 1 : 0; };
      const int64_t sum =
          has(kRightDoor) - has(kLeftDoor) + (has(kDownDoor) - has(kUpDoor)) * pitch;
      codes_[doors] = std::popcount(doors) == 2 ? static_cast<int16_t>(sum) : ForkCode(doors);
    }
    pitch_ = pitch;
  }

  DoorPlanes planes_;
  DoorQueue queue_;
  Scratch<Fork> forks_;
  std::array<int16_t, 16> codes_{};  // By a room's doors.
  int16_t* table_ = nullptr;
  int64_t pitch_ = 0;
};

}  // namespace

Kernel CorridorsKernel() {
  return {.name = "corridors",
          .summary = "fills dead ends, then walks four corridors at a time with no queue",
          .skills = {.four = kRouteJobs | kShapeJob, .eight = kLengthJob},
          .accepts_text =
              "up to 2^30 rooms or cells, and 32,704 in a row; no loops, except for a "
              "four-move length",
          .accepts =
              [](const Task& task) {
                return DoorPlanes::CanWriteCodes(task.grid, FindLattice(task.grid));
              },
          .scratch_bytes =
              [](const Task& task) { return 3 * DoorPlaces(task.grid, FindLattice(task.grid)); },
          .make = MakeSearch<CorridorSearch>};
}

}  // namespace bitmaze
